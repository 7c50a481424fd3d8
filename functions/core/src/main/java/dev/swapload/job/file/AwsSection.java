package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.matching;

import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;

/** Reads the {@code aws} section of a job file. */
final class AwsSection {
  static final Keys KEYS = new Keys();

  private static final Key<String> ROLE =
      KEYS.required(
              "role",
              matching(
                  "arn:aws[a-z-]*:iam::[0-9]{12}:role/[A-Za-z0-9_+=,.@/-]+",
                  "a role's ARN, arn:aws:iam::ACCOUNT:role/NAME"))
          .means(
              "The ARN of the IAM role to assume. The role must trust the job's Google service"
                  + " account.");

  private AwsSection() {}

  static String role(Section aws) {
    return aws.get(ROLE);
  }
}
