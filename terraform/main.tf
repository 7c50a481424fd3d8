module "jobs" {
  source = "./modules/jobs"

  paths          = var.job_files
  environment    = var.environment
  secret_names   = keys(var.secrets)
  staging_bucket = local.staging_bucket
  has_vpc        = var.vpc != null
}

locals {
  jobs = values(module.jobs.jobs)

  apis = concat(
    [
      "artifactregistry", "bigquery", "cloudbuild", "cloudfunctions", "cloudresourcemanager", "cloudscheduler", "iam",
      "logging", "monitoring", "pubsub", "run", "storage", "workflowexecutions", "workflows",
    ],
    length(local.cloud_sql_jobs) > 0 ? ["sqladmin"] : [],
    length(local.impersonated) > 0 ? ["iamcredentials"] : [],
    length(var.secrets) > 0 ? ["secretmanager"] : [],
    var.vpc != null ? ["compute"] : [],
  )
}

resource "google_project_service" "api" {
  for_each = toset(local.apis)

  project            = var.project
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = false
}

data "google_project" "this" {
  project_id = var.project
  depends_on = [google_project_service.api]
}
