package dev.swapload.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.TargetSpec.Engine;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database URL. No message quotes it: in a malformed one, any part could be the password. */
public final class TargetUrl {
  // java.net.URI finds no host in a name with an underscore, as containers often have.
  private static final Pattern AFTER_SCHEME =
      Pattern.compile(
          "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<host>[\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::(?<port>\\d{1,5}))?"
              + "(?:/(?<database>[^/?#@\\s]*))?(?:\\?(?<query>.*))?");
  private static final List<String> SSL_MODES =
      List.of("disable", "prefer", "require", "verify-ca", "verify-full");

  private final Engine engine;
  private final String host;
  private final int port;
  private final String database;
  private final String user;
  private final @Nullable String password;
  private final String sslMode;

  TargetUrl(String url) {
    String[] halves = url.strip().split("://", 2);
    engine = engineOf(halves.length == 2 ? halves[0] : "");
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
    port = portOf(parts.group("port"), engine);
    sslMode = sslModeOf(parts.group("query"));
  }

  /**
   * Reads a target. An IPv6 host keeps its brackets.
   *
   * @param password used when the URL holds none
   * @param schema PostgreSQL's live schema, or null for {@code public}
   */
  public static TargetSpec parse(String url, @Nullable String password, @Nullable String schema) {
    TargetUrl parsed = new TargetUrl(url);
    return parsed.toSpec(password, Schemas.around(parsed.liveSchema(schema)));
  }

  boolean hasPassword() {
    return password != null;
  }

  String liveSchema(@Nullable String schema) {
    if (engine == Engine.POSTGRESQL) {
      return requireNonNullElse(schema, "public");
    }
    if (schema != null) {
      throw new SwaploadException(
          ErrorCode.INVALID_ARGUMENT,
          "A schema is for PostgreSQL only. On MySQL the live tables are in the URL's database.");
    }
    return database;
  }

  TargetSpec toSpec(@Nullable String separatePassword, Schemas schemas) {
    return new TargetSpec(
        engine,
        host,
        port,
        database,
        user,
        hasPassword() ? password : separatePassword,
        sslMode,
        SqlNames.checked(engine, schemas));
  }

  private static Engine engineOf(String scheme) {
    return switch (scheme.toLowerCase(Locale.ROOT)) {
      case "postgresql", "postgres" -> Engine.POSTGRESQL;
      case "mysql" -> Engine.MYSQL;
      default -> throw refusal("must start with postgresql:// or mysql://.");
    };
  }

  private static int portOf(@Nullable String digits, Engine engine) {
    if (digits == null) {
      return engine == Engine.POSTGRESQL ? 5432 : 3306;
    }
    int port = Integer.parseInt(digits);
    if (port < 1 || port > 65_535) {
      throw refusal("must have a port from 1 to 65535.");
    }
    return port;
  }

  private static String sslModeOf(@Nullable String query) {
    if (query == null || query.isEmpty()) {
      return "prefer";
    }
    if (!query.startsWith("sslmode=") || query.contains("&")) {
      throw refusal("takes only one parameter, sslmode.");
    }
    String mode = query.substring("sslmode=".length());
    if (!SSL_MODES.contains(mode)) {
      throw refusal("has an unknown sslmode. Use one of " + String.join(", ", SSL_MODES) + ".");
    }
    return mode;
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
    return new SwaploadException(ErrorCode.INVALID_ARGUMENT, "The database URL " + predicate);
  }
}
