output "workflow" {
  description = "projects/PROJECT/locations/REGION/workflows/NAME, for a job's `workflow`."
  value       = local.workflow
  depends_on  = [google_workflows_workflow.reload]
}

output "staging_bucket" {
  description = "The name of the bucket that each job's `staging` lies in."
  value       = google_storage_bucket.staging.name
}

output "events_topic" {
  description = "The topic for the notifications of scheduled queries."
  value       = google_pubsub_topic.events.id
}

output "service_accounts" {
  description = "The e-mail address of each role's account."
  value       = { for role, account in google_service_account.role : role => account.email }
}

output "database_users" {
  description = "The IAM login's user name on `postgresql` and on `mysql`. Null when no job uses it."
  value = local.has_db_account ? {
    postgresql = trimsuffix(google_service_account.role["db"].email, ".gserviceaccount.com")
    mysql      = google_service_account.role["db"].account_id
  } : null
}
