locals {
  roles = merge(
    {
      exporter = "exports, verifies and publishes"
      loader   = "loads shards"
      trigger  = "starts the workflow"
      workflow = "calls the exporter and the finalizer"
      push     = "delivers shards to the loader"
      events   = "delivers schedules and events to the trigger"
      builder  = "builds the functions"
    },
    local.has_db_account ? { db = "logs in to Cloud SQL" } : {},
  )

  members        = { for role, account in google_service_account.role : role => "serviceAccount:${account.email}" }
  function_roles = ["exporter", "loader", "trigger"]

  read_datasets = toset(concat(
    [for dataset in flatten(local.jobs[*].read_datasets) : "${dataset.project}.${dataset.dataset}"],
    tolist(var.extra_datasets),
  ))
}

resource "google_service_account" "role" {
  for_each = local.roles

  project      = var.project
  account_id   = "${var.name}-${each.key}"
  display_name = "${var.name}: ${each.value}"

  depends_on = [google_project_service.api]
}

resource "google_project_iam_member" "bigquery_user" {
  for_each = toset(compact([for job in local.jobs : job.source_project if length(job.read_datasets) > 0]))

  project = each.key
  role    = "roles/bigquery.jobUser"
  member  = local.members.exporter
}

# google_bigquery_dataset_iam_member would remove the dataset's authorized views.
resource "google_bigquery_dataset_access" "reader" {
  for_each = { for dataset in local.read_datasets : dataset => regex("^(.+)\\.(\\w+)$", dataset) }

  project       = each.value[0]
  dataset_id    = each.value[1]
  role          = "roles/bigquery.dataViewer"
  user_by_email = google_service_account.role["exporter"].email
}

resource "google_storage_bucket_iam_member" "staging" {
  for_each = { exporter = "roles/storage.objectUser", loader = "roles/storage.objectViewer" }

  bucket = google_storage_bucket.staging.name
  role   = each.value
  member = local.members[each.key]
}

resource "google_storage_bucket_iam_member" "job_reader" {
  for_each = toset(local.function_roles)

  bucket = google_storage_bucket.deploy.name
  role   = "roles/storage.objectViewer"
  member = local.members[each.key]
}

resource "google_storage_bucket_iam_member" "file_reader" {
  for_each = {
    for pair in setproduct(toset(flatten(local.jobs[*].file_buckets)), ["exporter", "loader"]) : join(" ", pair) => pair
  }

  bucket = each.value[0]
  role   = "roles/storage.objectViewer"
  member = local.members[each.value[1]]
}

resource "google_secret_manager_secret_iam_member" "reader" {
  for_each = { for pair in setproduct(keys(var.secrets), local.function_roles) : join(" ", pair) => pair }

  project   = local.secrets[each.value[0]].project
  secret_id = local.secrets[each.value[0]].secret
  role      = "roles/secretmanager.secretAccessor"
  member    = local.members[each.value[1]]
}

# A workflow has no IAM policy of its own.
resource "google_project_iam_member" "workflow_starter" {
  project = var.project
  role    = "roles/workflows.invoker"
  member  = local.members.trigger
}

resource "google_project_iam_member" "builder" {
  for_each = toset(["roles/artifactregistry.writer", "roles/logging.logWriter"])

  project = var.project
  role    = each.key
  member  = local.members.builder
}

# Google copies the source into a bucket that does not exist before the first build.
resource "google_project_iam_member" "builder_source" {
  project = var.project
  role    = "roles/storage.objectViewer"
  member  = local.members.builder

  condition {
    title = "Function sources"
    expression = join(" || ", [
      for bucket in ["gcf-v2-sources-", "gcf-v2-uploads-", "run-sources-"] :
      "resource.name.startsWith(\"projects/_/buckets/${bucket}\")"
    ])
  }
}
