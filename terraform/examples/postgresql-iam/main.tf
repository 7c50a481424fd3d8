# A nightly reload of a Cloud SQL for PostgreSQL instance, over its private IP and with IAM login.
# The instance exists, and has the flag cloudsql.iam_authentication.

module "swapload" {
  source = "../.."

  project     = var.project
  region      = var.region
  job_files   = ["${path.module}/mart.yaml"]
  environment = { PROJECT = var.project, REGION = var.region, INSTANCE = var.instance }
  vpc         = var.vpc

  jar                   = var.jar
  operators             = ["user:${var.email}"]
  notification_channels = [google_monitoring_notification_channel.email.name]
}

resource "google_monitoring_notification_channel" "email" {
  project      = var.project
  display_name = "swapload"
  type         = "email"
  labels       = { email_address = var.email }
}

# It starts with no rights: see docs/concepts.md for the grants.
resource "google_sql_user" "swapload" {
  project  = var.project
  instance = var.instance
  name     = module.swapload.database_users.postgresql
  type     = "CLOUD_IAM_SERVICE_ACCOUNT"

  # PostgreSQL cannot drop a user that owns tables.
  deletion_policy = "ABANDON"
}
