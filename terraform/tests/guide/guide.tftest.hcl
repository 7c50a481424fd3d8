# test/terraform runs this beside the main.tf and mart.yaml of docs/guides/deploy.md.

mock_provider "archive" {}
mock_provider "time" {}

mock_provider "google" {
  mock_data "google_bigquery_dataset" {
    defaults = { location = "US" }
  }
}

run "the_guide_plans" {
  command = plan

  assert {
    condition     = strcontains(file("mart.yaml"), "staging: gs://${module.swapload.staging_bucket}\nworkflow: ${module.swapload.workflow}\n")
    error_message = "The guide's job must name the bucket and the workflow that the module creates."
  }
}
