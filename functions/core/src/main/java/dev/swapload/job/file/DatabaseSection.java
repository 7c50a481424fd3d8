package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.UNREAD;
import static dev.swapload.job.yaml.ValueType.parsed;

import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Engine;
import dev.swapload.job.Route;
import dev.swapload.job.Schemas;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.util.Pem;
import dev.swapload.util.Registry;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a {@code source} or {@code target} that is the database of one of the engines. */
public final class DatabaseSection {
  private static final Pattern ADDRESS =
      Pattern.compile("([\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::(\\d{1,5}))?");

  /** A source and a target both have these keys. */
  public static final Keys CONNECTION = new Keys();

  private static final Key<DatabaseUrl> URL =
      CONNECTION
          .required("url", parsed(DatabaseUrl::new))
          .means(
              "The database: `postgresql://USER@HOST[:5432]/DATABASE` or"
                  + " `mysql://USER@HOST[:3306]/DATABASE`. `postgres://` works too.");
  private static final Key<String> PASSWORD =
      CONNECTION
          .optional("password", TEXT)
          .means("The user's password. Give it either here or in the URL, as `USER:PASSWORD@`.");
  private static final Key<String> ROOTS =
      CONNECTION
          .optional("root_certificates", TEXT)
          .means(
              "The certificate authorities to trust for [TLS](connections.md#tls), as PEM text.");
  private static final Key<Section> CLOUD_SQL =
      CONNECTION
          .optional("cloud_sql", CloudSqlSection.KEYS.type())
          .means(
              "Connects to a [Cloud SQL](connections.md#cloud-sql) instance through Google's"
                  + " connector.");
  private static final Key<String> SCHEMA =
      CONNECTION
          .optional("schema", TEXT)
          .means(
              "The schema of the tables, for PostgreSQL only. MySQL uses the URL's database."
                  + " Default: `public`.");

  public static final Keys TARGET = new Keys(CONNECTION);
  private static final Key<List<YamlValue>> REPLICAS =
      TARGET
          .optional("replicas", UNREAD.list())
          .means(
              "The [read replicas](../guides/replicas.md) that a swap waits for and"
                  + " `max_replica_lag` watches. Each is `HOST[:PORT]`, or a connection name with"
                  + " `cloud_sql`.");
  private static final Key<String> IMPORT_SCHEMA =
      TARGET
          .optional("import_schema", TEXT)
          .means(
              "The schema in which a run loads its tables before it publishes them. Default:"
                  + " `<schema>_import`.");
  private static final Key<String> OLD_SCHEMA =
      TARGET
          .optional("old_schema", TEXT)
          .means(
              "The schema that keeps the old tables, which the last publish displaced. Default:"
                  + " `<schema>_old`.");
  private static final Key<String> LEDGER_SCHEMA =
      TARGET
          .optional("ledger_schema", TEXT, Schemas.DEFAULT_LEDGER)
          .means("The schema of the ledger, in which swapload records its runs.");

  private DatabaseSection() {}

  /** Returns the form of each engine's URL. */
  public static List<String> urls() {
    return Registry.of(Engine.class).stream()
        .map(engine -> engine.schemes().get(0) + "://USER@HOST/DATABASE")
        .toList();
  }

  public static DatabaseSpec read(Section section) {
    DatabaseUrl url = section.get(URL);
    section.refuseIf(
        PASSWORD, url.password() != null, "is set, and so is one in the URL. Keep only one.");
    String password = section.find(PASSWORD).orElse(url.password());
    Route route = section.has(CLOUD_SQL) ? cloudSql(section, url) : direct(section, url);
    String user = url.user();
    if (route instanceof Route.CloudSql cloudSql && cloudSql.iamAuth()) {
      section.refuseIf(
          section.has(PASSWORD) ? PASSWORD : URL,
          password != null,
          "gives a password, but iam_auth logs in without one. Keep only one of the two.");
      user = CloudSqlSection.iamUser(url.engine(), user, cloudSql, section.at(URL));
    }
    return new DatabaseSpec(
        url.engine(), route, url.database(), user, password, schemas(section, url));
  }

  /** Returns the target's replicas. Each is reached as the target is, at another address. */
  static List<DatabaseSpec> replicas(YamlValue section, TargetSpec target) {
    return target instanceof DatabaseSpec primary
        ? REPLICAS.in(YamlMapping.ofNames(section)).orElse(List.of()).stream()
            .map(address -> primary.at(replicaRoute(address, primary.route())))
            .toList()
        : List.of();
  }

  private static Route replicaRoute(YamlValue value, Route primary) {
    if (primary instanceof Route.CloudSql cloudSql) {
      return new Route.CloudSql(
          CloudSqlSection.INSTANCE.type().read(value),
          cloudSql.iamAuth(),
          cloudSql.ip(),
          cloudSql.impersonate());
    }
    Route.Direct direct = (Route.Direct) primary;
    Matcher address = ADDRESS.matcher(value.text());
    int port = address.matches() ? NumberUtils.toInt(address.group(2), direct.port()) : 0;
    if (port < 1 || port > 65_535) {
      throw value.mustBe("HOST or HOST:PORT. The user and the database are those of target.url");
    }
    return new Route.Direct(address.group(1), port, direct.sslMode(), direct.rootCertificates());
  }

  private static Route cloudSql(Section section, DatabaseUrl url) {
    String reason = "but with cloud_sql the connector encrypts and verifies the connection itself.";
    section.refuseIf(
        URL, url.hasParameters(), "has sslmode or sslrootcert, " + reason + " Leave them out.");
    section.refuseIf(ROOTS, true, "is set, " + reason + " Leave it out.");
    return CloudSqlSection.read(section.get(CLOUD_SQL));
  }

  private static Route direct(Section section, DatabaseUrl url) {
    Route.Direct route = section.at(URL).locate(() -> url.route(section.place().document().base()));
    String pem = section.orNull(ROOTS);
    if (pem == null) {
      return route;
    }
    section.refuseIf(
        ROOTS,
        route.rootCertificates() != null,
        "is set, and so is sslrootcert in the URL. Keep only one.");
    section.refuseIf(
        ROOTS,
        !route.verifiesServer(),
        "needs sslmode=verify-full or sslmode=verify-ca in the URL.");
    section.refuseIf(
        ROOTS,
        !Pem.holdsCertificates(pem),
        "must be the text of PEM certificates, from -----BEGIN CERTIFICATE----- on.");
    return new Route.Direct(route.host(), route.port(), route.sslMode(), pem);
  }

  private static Schemas schemas(Section section, DatabaseUrl url) {
    YamlValue place = section.has(SCHEMA) ? section.at(SCHEMA) : section.place();
    Schemas usual = Schemas.around(place.locate(() -> url.liveSchema(section.orNull(SCHEMA))));
    Schemas schemas =
        new Schemas(
            usual.live(),
            section.find(IMPORT_SCHEMA).orElse(usual.importing()),
            section.find(OLD_SCHEMA).orElse(usual.old()),
            section.get(LEDGER_SCHEMA));
    return section.place().locate(() -> SqlNames.checked(url.engine(), schemas));
  }
}
