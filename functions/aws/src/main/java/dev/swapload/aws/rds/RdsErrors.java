package dev.swapload.aws.rds;

import dev.swapload.aws.AwsErrors;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;

/** Gives RDS's errors a code, and adds the fix to each that has a known one. */
final class RdsErrors {
  private RdsErrors() {}

  static SwaploadException explain(String action, RuntimeException e) {
    SwaploadException failure =
        AwsErrors.translate(action, e, ErrorCode.SOURCE_ERROR, ErrorCode.SOURCE_UNAVAILABLE);
    String fix = fix(code(e));
    return fix.isEmpty()
        ? failure
        : new SwaploadException(failure.code(), failure.getMessage() + " " + fix, e);
  }

  /** Returns the error's code without the suffix "Fault", which RDS gives to only some of them. */
  static String code(RuntimeException e) {
    return AwsErrors.code(e).replaceFirst("Fault$", "");
  }

  private static String fix(String code) {
    return switch (code) {
      case "DBClusterNotFound", "DBClusterSnapshotNotFound", "DBSnapshotNotFound" ->
          "Check the name and the region in source.url, and that the AWS credentials belong to that"
              + " account.";
      case "IamRoleNotFound" ->
          "Check source.export.role, which must be a role in the source's account.";
      case "IamRoleMissingPermissions" ->
          "source.export.role must trust export.rds.amazonaws.com, and needs s3:PutObject*,"
              + " s3:GetObject*, s3:DeleteObject*, s3:ListBucket and s3:GetBucketLocation for"
              + " source.export.to.";
      case "InvalidExportOnly" -> "Check source.database, source.schema and the tables' names.";
      case "InvalidExportSourceState" ->
          "Wait until the source is available, or start it if it is stopped.";
      case "InvalidS3Bucket" ->
          "The bucket of source.export.to must exist, and be in the source's region.";
      case "KMSKeyNotAccessible" ->
          "source.export.kms_key must be an enabled symmetric key of your own in the source's"
              + " region, on which the caller has kms:CreateGrant and kms:DescribeKey.";
      case "AccessDenied" ->
          "Allow that action in the caller's IAM policy. Starting a task also needs iam:PassRole on"
              + " source.export.role.";
      default -> "";
    };
  }
}
