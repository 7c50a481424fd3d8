package dev.swapload.aws;

import dev.swapload.error.SwaploadException;
import dev.swapload.wiring.IdentityTokenProvider;
import java.io.IOException;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.InstanceProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleWithWebIdentityCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleWithWebIdentityRequest;

/** Makes the providers of a job's AWS credentials. None calls a service until it is first asked. */
final class AwsLogin {
  /** A role's trust policy finds this in {@code accounts.google.com:oaud}. */
  static final String AUDIENCE = "sts.amazonaws.com";

  /**
   * A request could not be signed. {@link AwsErrors} gives it the code of the service that was
   * called.
   */
  static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final boolean isTransient;

    Failed(String message, boolean isTransient, Throwable cause) {
      super(message, cause);
      this.isTransient = isTransient;
    }
  }

  private AwsLogin() {}

  /**
   * Each renewal of the session fetches a new token, since a token lasts no longer than a session.
   */
  static AwsCredentialsProvider byWebIdentity(
      String role, StsClient sts, IdentityTokenProvider google) {
    AwsCredentialsProvider sessions =
        StsAssumeRoleWithWebIdentityCredentialsProvider.builder()
            .stsClient(sts)
            .refreshRequest(
                () ->
                    AssumeRoleWithWebIdentityRequest.builder()
                        .roleArn(role)
                        .roleSessionName("swapload")
                        .webIdentityToken(token(google))
                        .build())
            .build();
    return () -> {
      try {
        return sessions.resolveCredentials();
      } catch (SdkException e) {
        boolean isTransient = AwsErrors.isTransient(e);
        throw new Failed(
            "The role %s could not be assumed. %s%s"
                .formatted(
                    role,
                    AwsErrors.reason(e),
                    isTransient
                        ? ""
                        : " Its trust policy must name this Google service account, and the"
                            + " audience "
                            + AUDIENCE
                            + "."),
            isTransient,
            e);
      }
    };
  }

  private static String token(IdentityTokenProvider google) {
    try {
      return google.token(AUDIENCE);
    } catch (IOException e) {
      throw new Failed("Google gave no ID token for aws.role: " + e.getMessage(), true, e);
    } catch (SwaploadException e) {
      throw new Failed(
          "aws.role needs a Google ID token. "
              + e.getMessage()
              + " Or leave the role out, to use AWS's usual credentials.",
          false,
          e);
    }
  }

  /** Looks where the SDK's default chain does, and in the same order. */
  static AwsCredentialsProvider usual(AwsSettings settings) {
    String id = settings.variable("AWS_ACCESS_KEY_ID").orElse(null);
    String secret = settings.variable("AWS_SECRET_ACCESS_KEY").orElse(null);
    if (id != null && secret != null) {
      String token = settings.variable("AWS_SESSION_TOKEN").orElse(null);
      return StaticCredentialsProvider.create(
          token == null
              ? AwsBasicCredentials.create(id, secret)
              : AwsSessionCredentials.create(id, secret, token));
    }
    AwsCredentialsProvider profile =
        ProfileCredentialsProvider.builder()
            .profileFile(settings.profiles())
            .profileName(settings.profileName())
            .build();
    // If a profile that was asked for fails, the job must not go on as the machine's role.
    if (settings.variable("AWS_PROFILE").isPresent()) {
      return explained(
          profile,
          "The profile that AWS_PROFILE names gives no credentials. If it uses single sign-on, set"
              + " the variables that `aws configure export-credentials --format env` prints.");
    }
    AwsCredentialsProviderChain.Builder chain =
        AwsCredentialsProviderChain.builder()
            .credentialsProviders(
                WebIdentityTokenFileCredentialsProvider.create(),
                profile,
                ContainerCredentialsProvider.builder().build());
    if (!settings.isTrue("AWS_EC2_METADATA_DISABLED")) {
      chain.addCredentialsProvider(InstanceProfileCredentialsProvider.create());
    }
    return explained(
        chain.build(),
        "There are no AWS credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
            + " AWS_PROFILE. On Google Cloud, give the job aws.role.");
  }

  private static AwsCredentialsProvider explained(AwsCredentialsProvider provider, String advice) {
    return () -> {
      try {
        return provider.resolveCredentials();
      } catch (RuntimeException e) {
        throw new Failed(advice, false, e);
      }
    };
  }
}
