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

variable "password_secret" {
  description = "The name of the secret that holds the password of the MySQL user `loader`."
  type        = string
}

variable "jar" {
  description = "The path of swapload-functions.jar, from the release's page or from terraform/build."
  type        = string
}

variable "email" {
  description = "The person who gets the alerts, and may use `--cloud`."
  type        = string
}
