# A nightly reload of a Cloud SQL for PostgreSQL instance, over its private IP and with IAM login.
# The instance exists, and has the flag cloudsql.iam_authentication. Build the jar first:
# `mvn -DskipTests package`.

module "swapload" {
  source = "../.."

  project       = var.project
  region        = var.region
  job_files     = ["${path.module}/mart.yaml"]
  environment   = { PROJECT = var.project, REGION = var.region, INSTANCE = var.instance }
  vpc           = var.vpc
  max_age_hours = { mart = 26 }
}

# It starts with no rights: see docs/swap.md for the grants.
resource "google_sql_user" "swapload" {
  project  = var.project
  instance = var.instance
  name     = module.swapload.database_users.postgresql
  type     = "CLOUD_IAM_SERVICE_ACCOUNT"

  # PostgreSQL cannot drop a user that owns tables.
  deletion_policy = "ABANDON"
}
