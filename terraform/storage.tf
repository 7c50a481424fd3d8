locals {
  staging_bucket = coalesce(var.staging_bucket, "${var.project}-${var.name}-staging")
  jobs_folder    = "jobs"
}

resource "google_storage_bucket" "staging" {
  project                     = var.project
  name                        = local.staging_bucket
  location                    = upper(coalesce(var.staging_location, var.region))
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  force_destroy               = true

  # Every shard is deleted within hours, and soft delete would bill a week for it.
  soft_delete_policy {
    retention_duration_seconds = 0
  }

  # A failed run keeps its shards for `resume`. A week is also the longest that time travel reaches.
  lifecycle_rule {
    condition {
      age = 7
    }
    action {
      type = "Delete"
    }
  }

  depends_on = [google_project_service.api]
}

# The job files and the jar, out of reach of that lifecycle rule and of every account that writes.
resource "google_storage_bucket" "deploy" {
  project                     = var.project
  name                        = "${var.project}-${var.name}-deploy"
  location                    = upper(var.region)
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"

  depends_on = [google_project_service.api]

  lifecycle {
    precondition {
      condition     = length(module.jobs.faults) == 0
      error_message = join("\n", module.jobs.faults)
    }
  }
}

resource "google_storage_bucket_object" "job" {
  for_each = { for path in var.job_files : basename(path) => path }

  bucket         = google_storage_bucket.deploy.name
  name           = "${local.jobs_folder}/${each.key}"
  source         = each.value
  source_md5hash = filemd5(each.value)
  content_type   = "application/yaml"
}
