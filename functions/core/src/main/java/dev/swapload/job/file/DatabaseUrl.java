package dev.swapload.job.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Engine;
import dev.swapload.job.Route;
import dev.swapload.job.Schemas;
import dev.swapload.util.Pem;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A database URL. No message quotes it: in a malformed one, any part could be the password. */
public final class DatabaseUrl {
  // java.net.URI finds no host in a name with an underscore, as containers often have.
  private static final Pattern AFTER_SCHEME =
      Pattern.compile(
          "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?:(?<host>[\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::(?<port>\\d{1,5}))?)?"
              + "(?:/(?<database>[^/?#@\\s]*))?(?:\\?(?<query>.*))?");
  private static final List<String> PARAMETERS = List.of("sslmode", "sslrootcert");
  private static final List<String> SSL_MODES =
      List.of("disable", "prefer", "require", "verify-ca", "verify-full");

  private final Engine engine;
  private final @Nullable String host;
  private final int port;
  private final String database;
  private final String user;
  private final @Nullable String password;
  private final Map<String, String> parameters;

  DatabaseUrl(String url) {
    String[] halves = url.strip().split("://", 2);
    engine =
        Engine.ofScheme(halves.length == 2 ? halves[0] : "")
            .orElseThrow(() -> refusal("must start with " + Engine.prefixes() + "."));
    Matcher parts = AFTER_SCHEME.matcher(halves[1]);
    if (!parts.matches()) {
      throw refusal(
          "must have the form SCHEME://USER@HOST:PORT/DATABASE, with any space, / ? or % in a name"
              + " or password percent-encoded.");
    }
    user = requiredPart(parts.group("user"), "user");
    database = requiredPart(parts.group("database"), "database");
    password = parts.group("password") == null ? null : decode(parts.group("password"));
    host = parts.group("host");
    port = NumberUtils.toInt(parts.group("port"), engine.usualPort());
    if (port < 1 || port > 65_535) {
      throw refusal("must have a port from 1 to 65535.");
    }
    parameters = parametersOf(parts.group("query"));
  }

  /**
   * Reads a URL from the command line. A relative {@code sslrootcert} is in the working directory.
   *
   * @param password is used when the URL holds none
   * @param schema PostgreSQL's live schema, or null for {@code public}
   */
  public static DatabaseSpec parse(String url, @Nullable String password, @Nullable String schema) {
    DatabaseUrl parsed = new DatabaseUrl(url);
    return new DatabaseSpec(
        parsed.engine,
        parsed.route(""),
        parsed.database,
        parsed.user,
        parsed.password != null ? parsed.password : password,
        SqlNames.checked(parsed.engine, Schemas.around(parsed.liveSchema(schema))));
  }

  Engine engine() {
    return engine;
  }

  String database() {
    return database;
  }

  String user() {
    return user;
  }

  @Nullable String password() {
    return password;
  }

  boolean hasParameters() {
    return !parameters.isEmpty();
  }

  String liveSchema(@Nullable String schema) {
    if (engine.hasSchemas()) {
      return requireNonNullElse(schema, "public");
    }
    if (schema != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "A schema cannot be set for %s://, whose live tables are in the URL's database.",
          engine.schemes().get(0));
    }
    return database;
  }

  /** A relative {@code sslrootcert} is in the folder {@code base}. */
  Route.Direct route(String base) {
    if (host == null) {
      throw refusal("names no host. A host may be left out only in a job file, next to cloud_sql.");
    }
    Route.Direct route =
        new Route.Direct(
            host, port, parameters.getOrDefault("sslmode", Route.Direct.SSL_MODE_NOT_GIVEN), null);
    String file = parameters.get("sslrootcert");
    if (file == null) {
      return route;
    }
    if (!route.verifiesServer()) {
      throw refusal("has sslrootcert, which needs sslmode=verify-full or sslmode=verify-ca.");
    }
    return new Route.Direct(host, port, route.sslMode(), readCertificates(base, file));
  }

  private static String readCertificates(String base, String file) {
    String pem;
    try {
      pem = Files.readString(Path.of(base).resolve(file));
    } catch (IOException | InvalidPathException e) {
      throw refusal(
          "has an sslrootcert that cannot be read as text (%s). Where there are no files, as in a function, give the text in the key root_certificates."
              .formatted(e.getClass().getSimpleName()));
    }
    if (!Pem.holdsCertificates(pem)) {
      throw refusal("has an sslrootcert that is not a file of PEM certificates.");
    }
    return pem;
  }

  private static Map<String, String> parametersOf(@Nullable String query) {
    if (query == null || query.isEmpty()) {
      return Map.of();
    }
    Map<String, String> parameters = new HashMap<>();
    for (String parameter : query.split("&", -1)) {
      String[] halves = parameter.split("=", 2);
      if (halves.length < 2
          || !PARAMETERS.contains(halves[0])
          || parameters.put(halves[0], decode(halves[1])) != null) {
        throw refusal("takes only the parameters sslmode and sslrootcert, once each.");
      }
    }
    if (!SSL_MODES.contains(parameters.getOrDefault("sslmode", "prefer"))) {
      throw refusal("has an unknown sslmode. Use one of " + String.join(", ", SSL_MODES) + ".");
    }
    return parameters;
  }

  private static String requiredPart(@Nullable String encoded, String what) {
    if (encoded == null || encoded.isEmpty()) {
      throw refusal("names no " + what + ". Write it as SCHEME://USER@HOST:PORT/DATABASE.");
    }
    return decode(encoded);
  }

  private static String decode(String encoded) {
    try {
      // Only in a form does + stand for a space.
      return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw refusal("has a % without two hex digits after it. Write %25 for a percent sign.");
    }
  }

  private static SwaploadException refusal(String predicate) {
    return ErrorCode.INVALID_ARGUMENT.exception("The database URL " + predicate);
  }
}
