variable "project" {
  description = "The project that holds the dataset `raw`."
  type        = string
}

variable "region" {
  description = "The region of that dataset."
  type        = string
}

variable "cluster" {
  description = "The ARN of the Aurora cluster, which has the database `shop`."
  type        = string

  validation {
    condition     = can(regex("^arn:aws[a-z-]*:rds:[a-z0-9-]+:\\d{12}:cluster:[A-Za-z][A-Za-z0-9-]*$", var.cluster))
    error_message = "cluster must be arn:aws:rds:REGION:ACCOUNT:cluster:NAME."
  }
}

variable "bucket" {
  description = "The name of an S3 bucket for the exports, in the cluster's region."
  type        = string
}

variable "jar" {
  description = "The path of swapload-functions.jar, from the release's page or from terraform/build."
  type        = string
}

variable "image" {
  description = "The CLI's container image in Artifact Registry."
  type        = string
}

variable "email" {
  description = "The person who gets the alerts, and may use `--cloud`."
  type        = string
}
