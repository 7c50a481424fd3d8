output "jobs" {
  description = "What each job needs of Google Cloud, by the file's name."
  value       = local.jobs
}

output "faults" {
  description = "One sentence for each reason that a job cannot be deployed."
  value       = local.faults
}
