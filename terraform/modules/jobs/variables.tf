variable "paths" {
  description = "The job files."
  type        = list(string)
}

variable "environment" {
  description = "The plain variables that job files may use."
  type        = map(string)
}

variable "secret_names" {
  description = "The variables that job files may use and whose values Terraform never sees."
  type        = set(string)
}

variable "staging_bucket" {
  description = "The bucket that exports must go to."
  type        = string
}

variable "has_vpc" {
  description = "Whether the functions can reach a private address."
  type        = bool
}
