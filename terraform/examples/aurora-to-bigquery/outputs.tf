output "aws_policies" {
  description = "Each policy of the folder `policies`, as JSON. docs/reference/terraform.md has the commands that apply them."
  value = {
    for file in fileset("${path.module}/policies", "*.json") : trimsuffix(file, ".json") => templatefile("${path.module}/policies/${file}", {
      account     = "${local.iam}:root"
      region      = local.aws.region
      source      = var.cluster
      bucket      = "arn:${local.aws.partition}:s3:::${var.bucket}"
      folder      = "shop"
      export_role = local.export_role
      login_role  = local.login_role
      google_id   = module.swapload.job_account_ids.shop
    })
  }
}
