# Reloads a Cloud SQL for MySQL instance whenever the mart has been rebuilt. The instance, its user
# and the secret exist, so the password never passes through Terraform. Build the jar first:
# `mvn -DskipTests package`.

module "swapload" {
  source = "../.."

  project     = var.project
  region      = var.region
  job_files   = ["${path.module}/mart.yaml"]
  environment = { PROJECT = var.project, REGION = var.region, INSTANCE = var.instance }
  secrets     = { DB_PASSWORD = "projects/${var.project}/secrets/${var.password_secret}" }
}
