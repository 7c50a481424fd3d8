variable "project" {
  description = "The project that holds the dataset `mart` and the instance."
  type        = string
}

variable "region" {
  description = "The region of both."
  type        = string
}

variable "instance" {
  description = "The name of the Cloud SQL instance, which has the database `shop`."
  type        = string
}

variable "vpc" {
  description = "The instance's network, and a subnetwork of it in the region."
  type        = object({ network = string, subnetwork = string })
}

variable "jar" {
  description = "The path of swapload-functions.jar, from the release's page or from terraform/build."
  type        = string
}

variable "email" {
  description = "The person who gets the alerts, and may use `--cloud`."
  type        = string
}
