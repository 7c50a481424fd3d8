variable "project" {
  description = "The id of the project to deploy into."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,28}[a-z0-9]$", var.project))
    error_message = "project must be a project's id, such as my-project. A project number or a domain-scoped id is not accepted."
  }
}

variable "region" {
  description = "The region of the functions, the workflow and the schedules. Choose the database's region."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z]+-[a-z]+[0-9]+$", var.region))
    error_message = "region must be a region, such as us-central1."
  }
}

variable "job_files" {
  description = "The paths of the job files."
  type        = list(string)
  nullable    = false

  validation {
    condition = length(var.job_files) > 0 && alltrue([
      for path in var.job_files : can(regex("\\.ya?ml$", path)) && try(fileexists(path), false)
    ])
    error_message = "job_files must name at least one file. Each must exist, and end in .yaml or .yml."
  }

  validation {
    condition     = length(distinct([for path in var.job_files : basename(path)])) == length(var.job_files)
    error_message = "The files in job_files are uploaded into one folder, so their file names must differ."
  }
}

variable "name" {
  description = "The workflow's name, and the prefix of the other resources' names."
  type        = string
  default     = "swapload"
  nullable    = false

  validation {
    # A service account's id has 6 to 30 characters.
    condition     = can(regex("^[a-z][a-z0-9-]{1,18}[a-z0-9]$", var.name))
    error_message = "name must have 3 to 20 lower-case letters, digits and hyphens. It must start with a letter, and must not end with a hyphen."
  }
}

variable "environment" {
  description = "Plain values for $${NAME} in the job files. They must be known at plan time, and Terraform stores them in its state."
  type        = map(string)
  default     = {}
  nullable    = false

  validation {
    condition = alltrue([
      for name in keys(var.environment) : can(regex("^[A-Za-z_]\\w*$", name)) && !can(regex(local.reserved_variables, name))
    ])
    error_message = "Each name in environment must consist of letters, digits and underscores. It must not start with a digit, be PORT, or start with SWAPLOAD_, FUNCTION_, K_, X_GOOGLE_ or CLOUD_RUN_."
  }

  validation {
    condition     = !anytrue([for value in values(var.environment) : can(regex("://[^:/]*:.*@", value))])
    error_message = "A value in environment is a URL with a password. Put it in Secret Manager, and name it in secrets."
  }

  validation {
    condition     = length(setintersection(keys(var.environment), ["AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"])) == 0
    error_message = "environment holds an AWS credential. Put it in Secret Manager, and name it in secrets."
  }
}

variable "secrets" {
  description = "Secret Manager secrets for $${NAME} in the job files, each as projects/PROJECT/secrets/SECRET[/versions/VERSION]."
  type        = map(string)
  default     = {}
  nullable    = false

  validation {
    condition = alltrue([
      for name in keys(var.secrets) :
      can(regex("^[A-Za-z_]\\w*$", name)) && !can(regex(local.reserved_variables, name)) && !contains(keys(var.environment), name)
    ])
    error_message = "Each name in secrets must consist of letters, digits and underscores, and must not also be in environment. It must not start with a digit, be PORT, or start with SWAPLOAD_, FUNCTION_, K_, X_GOOGLE_ or CLOUD_RUN_."
  }

  validation {
    condition     = alltrue([for secret in values(var.secrets) : can(regex(local.secret_pattern, secret))])
    error_message = "Each value in secrets must name a secret, as projects/PROJECT/secrets/SECRET with an optional /versions/VERSION. Do not put the secret's value there."
  }
}

variable "staging_bucket" {
  description = "The name of the bucket to create for exports. Default: PROJECT-NAME-staging."
  type        = string
  default     = null

  validation {
    condition     = var.staging_bucket == null || can(regex("^[a-z0-9][a-z0-9_-]{1,61}[a-z0-9]$", var.staging_bucket))
    error_message = "staging_bucket must be 3 to 63 lower-case letters, digits, hyphens and underscores, without gs://."
  }
}

variable "staging_location" {
  description = "The staging bucket's location. Choose the datasets' region, or us-central1 for datasets in US and europe-west4 for datasets in EU. Default: the value of region."
  type        = string
  default     = null

  validation {
    condition     = var.staging_location == null || can(regex("^(?i)(us|eu|[a-z]+-[a-z]+[0-9]+)$", var.staging_location))
    error_message = "staging_location must be US, EU or a region."
  }
}

variable "extra_datasets" {
  description = "Datasets that a job reads only through a query or a view, each as PROJECT.DATASET. Every job that uses BigQuery may read them."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for dataset in var.extra_datasets : can(regex("^[a-z0-9.:-]+\\.\\w+$", dataset))])
    error_message = "Each entry of extra_datasets must be PROJECT.DATASET."
  }
}

variable "vpc" {
  description = "The network and subnetwork through which the functions and Cloud Run jobs reach private addresses."
  type        = object({ network = string, subnetwork = string })
  default     = null

  validation {
    condition     = var.vpc == null || can([for name in values(var.vpc) : regex("^[a-z][a-z0-9/-]*$", name)])
    error_message = "vpc.network and vpc.subnetwork must each be a name or an id, and not a URL."
  }
}

variable "max_age_hours" {
  description = "For each job's name, how many hours old a live table may be before the stale data alert fires. 0 turns the alert off. Default: derived from the job's schedule."
  type        = map(number)
  default     = {}
  nullable    = false

  validation {
    condition     = alltrue([for hours in values(var.max_age_hours) : can(regex("^[0-9]{1,5}$", hours))])
    error_message = "Each value of max_age_hours must be a whole number from 0 to 99999."
  }

  validation {
    condition     = length(setsubtract(keys(var.max_age_hours), local.jobs[*].name)) == 0
    error_message = "Each key of max_age_hours must be a job's name: ${join(", ", local.jobs[*].name)}."
  }
}

variable "notification_channels" {
  description = "The Cloud Monitoring channels that receive the alerts, each as projects/PROJECT/notificationChannels/ID. With [\"none\"], alerts show only in the console."
  type        = list(string)
  nullable    = false

  validation {
    condition = join(",", var.notification_channels) == "none" || (length(var.notification_channels) > 0 && alltrue([
      for channel in var.notification_channels : can(regex("^projects/[^/]+/notificationChannels/[^/]+$", channel))
    ]))
    error_message = "notification_channels must hold at least one projects/PROJECT/notificationChannels/ID. To notify nobody when a run fails, set it to [\"none\"]."
  }
}

variable "operators" {
  description = "The IAM principals that may run commands with `--cloud`, such as user:ann@example.com or group:data@example.com."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for member in var.operators : can(regex("^(user|group|serviceAccount|principal|principalSet):\\S+$", member))])
    error_message = "Each entry of operators must start with user:, group:, serviceAccount:, principal: or principalSet:."
  }
}

variable "jar" {
  description = "The path of swapload-functions.jar, from the same release as this module. If the module is in a checkout, the default is the jar that was built there."
  type        = string
  default     = null

  validation {
    condition     = fileexists(coalesce(var.jar, local.own_jar))
    error_message = "The functions' jar is missing. Download swapload-functions.jar from the release's page, or build it with terraform/build in a checkout, and set jar to its path."
  }
}

variable "image" {
  description = "The CLI's container image in Artifact Registry, from the same release as this module. Only jobs that run as Cloud Run jobs need it."
  type        = string
  default     = null

  validation {
    condition     = var.image != null || length(local.runner_jobs) == 0
    error_message = "These jobs run as Cloud Run jobs, which need an image: ${join(", ", keys(local.runner_jobs))}. Push the release's image to Artifact Registry, or run `terraform/build IMAGE` in a checkout, and set image to the pushed image's name."
  }
}

variable "resources" {
  description = "CPUs and memory, under the keys exporter, loader, finalizer, trigger and job. The key job applies to every Cloud Run job."
  type        = map(object({ cpu = string, memory = string }))
  default     = {}
  nullable    = false

  validation {
    condition = alltrue([
      for name, size in var.resources :
      contains(["exporter", "loader", "finalizer", "trigger", "job"], name) &&
      contains(["1", "2", "4", "6", "8"], size.cpu) && can(regex("^[1-9][0-9]*[MG]i$", size.memory))
    ])
    error_message = "Each key of resources must be exporter, loader, finalizer, trigger or job. Its cpu must be 1, 2, 4, 6 or 8, and its memory must be a size such as 512Mi or 4Gi."
  }
}

variable "job_timeout_hours" {
  description = "How many hours a Cloud Run job may run."
  type        = number
  default     = 24
  nullable    = false

  validation {
    condition     = contains(range(1, 169), var.job_timeout_hours)
    error_message = "job_timeout_hours must be a whole number from 1 to 168."
  }
}

variable "grant_wait_seconds" {
  description = "How many seconds an apply waits for new IAM grants to propagate before it builds or deploys."
  type        = number
  default     = 420
  nullable    = false

  validation {
    condition     = can(regex("^[0-9]{1,4}$", var.grant_wait_seconds))
    error_message = "grant_wait_seconds must be a whole number from 0 to 9999."
  }
}

variable "prerequisites" {
  description = "Resources that Terraform must create before the module's own. Use this in place of depends_on, which would keep the plan from reading the job files."
  type        = any
  default     = []
}
