package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.matching;

import dev.swapload.job.Engine;
import dev.swapload.job.Route;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlValue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the {@code cloud_sql} section of a source or a target. */
final class CloudSqlSection {
  static final String ACCOUNT_VARIABLE = "SWAPLOAD_DB_ACCOUNT";
  private static final String ACCOUNT = "[\\w.-]+@[\\w.-]+\\.gserviceaccount\\.com";
  private static final String ACCOUNT_RULE = "the e-mail address of a service account";

  static final Keys KEYS = new Keys();
  // A project that belongs to a domain has a colon of its own.
  static final Key<String> INSTANCE =
      KEYS.required(
              "instance",
              matching(
                  "([a-z0-9.-]+:)?([a-z0-9-]+:){2}[a-z0-9-]+",
                  "a connection name, PROJECT:REGION:INSTANCE"))
          .means("The instance's connection name, `PROJECT:REGION:INSTANCE`.");
  private static final Key<Boolean> IAM_AUTH =
      KEYS.optional("iam_auth", FLAG, "false")
          .means("`true` logs in as a Google account through IAM, with no password.");
  private static final Key<Route.CloudSql.Ip> IP =
      KEYS.optional("ip", choice(Route.CloudSql.Ip.values()))
          .means(
              "Which of the instance's addresses to connect to. Default: Public if there is one, or"
                  + " else private.");
  private static final Key<String> IMPERSONATE =
      KEYS.optional("impersonate", matching(ACCOUNT, ACCOUNT_RULE))
          .means("The email address of a service account to impersonate for the connection.");

  private CloudSqlSection() {}

  static Route.CloudSql read(Section cloudSql) {
    boolean iamAuth = cloudSql.get(IAM_AUTH);
    return new Route.CloudSql(
        cloudSql.get(INSTANCE),
        iamAuth,
        cloudSql.orNull(IP),
        iamAuth && !cloudSql.has(IMPERSONATE)
            ? accountOfDeployment(cloudSql)
            : cloudSql.orNull(IMPERSONATE));
  }

  /**
   * Returns the database's name for the IAM user. The URL may have the e-mail address or that name.
   */
  static String iamUser(Engine engine, String user, Route.CloudSql route, YamlValue url) {
    String name = engine.iamUser(user).orElse(null);
    if (name == null) {
      throw url.fault(
          "must name an e-mail address as its user, since iam_auth is true. Write it as %s://NAME@PROJECT.iam@/DATABASE."
              .formatted(engine.schemes().get(0)));
    }
    String account = route.impersonate();
    if (account != null && !Optional.of(name).equals(engine.iamUser(account))) {
      throw url.fault(
          "names a user other than %s, the account that cloud_sql.impersonate or %s logs in as."
              .formatted(account, ACCOUNT_VARIABLE));
    }
    return name;
  }

  private static @Nullable String accountOfDeployment(Section cloudSql) {
    String account = cloudSql.place().document().variable(ACCOUNT_VARIABLE).orElse("");
    cloudSql.refuseIf(
        !account.isEmpty() && !account.matches(ACCOUNT),
        "reads " + ACCOUNT_VARIABLE + ", which must be " + ACCOUNT_RULE + ".");
    return account.isEmpty() ? null : account;
  }
}
