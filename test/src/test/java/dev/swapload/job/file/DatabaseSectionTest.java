package dev.swapload.job.file;

import static dev.swapload.job.file.Refusals.messageOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Route;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseSectionTest {
  private static final String ACCOUNT = "db@p.iam.gserviceaccount.com";

  @ParameterizedTest
  @CsvSource({
    "postgresql://db@p.iam.gserviceaccount.com@/shop, db@p.iam",
    "postgresql://db%40p.iam@unused/shop, db@p.iam",
    "postgresql://ann@example.com@/shop, ann@example.com",
    "mysql://db@p.iam.gserviceaccount.com@/shop, db",
    "mysql://db@/shop, db",
  })
  void shortensAnIamUserAsItsEngineDoes(String url, String user) {
    assertThat(
            read("{url: '" + url + "', cloud_sql: {instance: 'p:r:i', iam_auth: true}}", Map.of())
                .user())
        .isEqualTo(user);
  }

  @Test
  void prefersTheJobsAccountToTheDeployments() {
    Map<String, String> deployed = Map.of("SWAPLOAD_DB_ACCOUNT", "other@p.iam.gserviceaccount.com");
    String target =
        "{url: mysql://db@/d, cloud_sql: {instance: 'example.com:p:r:i', iam_auth: true, ip: psc,"
            + " %s}}";

    assertThat(read(target.formatted("impersonate: " + ACCOUNT), deployed).route())
        .isEqualTo(new Route.CloudSql("example.com:p:r:i", true, Route.CloudSql.Ip.PSC, ACCOUNT));
    assertThat(messageOf(ErrorCode.INVALID_JOB, () -> read(target.formatted(""), deployed)))
        .contains("a user other than other@");
    assertThat(
            messageOf(
                ErrorCode.INVALID_JOB,
                () -> read(target.formatted(""), Map.of("SWAPLOAD_DB_ACCOUNT", "db"))))
        .contains("SWAPLOAD_DB_ACCOUNT, which must be");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          {url: mysql://a@/d} => names no host
          {url: mysql://a@/d, cloud_sql: {instance: shop}} => PROJECT:REGION:INSTANCE
          {url: mysql://a@/d, cloud_sql: {instance: "p:r:i", ip: inner}} => public, private or psc
          {url: mysql://a@/d, cloud_sql: {instance: "p:r:i", impersonate: a}} => service account
          {url: mysql://a:hunter2@/d, cloud_sql: {instance: "p:r:i", iam_auth: true}} => target.url gives a password
          {url: mysql://a@/d, password: hunter2, cloud_sql: {instance: "p:r:i", iam_auth: true}} => target.password gives
          {url: postgres://a@p.iam/d, cloud_sql: {instance: "p:r:i", iam_auth: true}} => NAME@PROJECT.iam@/
          {url: "mysql://a@/d?sslmode=prefer", cloud_sql: {instance: "p:r:i"}} => has sslmode
          {url: mysql://a@/d, root_certificates: x, cloud_sql: {instance: "p:r:i"}} => Leave it out
          {url: mysql://a@h/d, root_certificates: x} => needs sslmode=verify-full
          {url: "mysql://a@h/d?sslmode=verify-ca", root_certificates: hunter2} => text of PEM certificates
          {url: "mysql://a@h/d?sslmode=require&sslrootcert=ca.pem"} => needs sslmode=verify-full
          {url: "mysql://a@h/d?sslmode=verify-ca&sslrootcert=ca.pem"} => give the text in the key root_certificates
          """)
  void refusesAContradiction(String target, String cause) {
    assertThat(messageOf(ErrorCode.INVALID_JOB, () -> read(target, Map.of())))
        .startsWith("mart.yaml, line 1: ")
        .contains(cause)
        .doesNotContain("hunter2");
  }

  private static DatabaseSpec read(String target, Map<String, String> environment) {
    String yaml = "target: " + target + "\ntables: {t: {files: t.csv}}";
    return JobFile.parse(yaml, "mart.yaml", "gs://config/jobs/", environment).database();
  }
}
