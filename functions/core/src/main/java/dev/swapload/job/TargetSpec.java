package dev.swapload.job;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A database and the way to log in to it.
 *
 * @param sslMode in libpq's words: disable, prefer, require, verify-ca or verify-full
 */
public record TargetSpec(
    Engine engine,
    String host,
    int port,
    String database,
    String user,
    @Nullable String password,
    String sslMode,
    Schemas schemas) {

  public enum Engine {
    POSTGRESQL,
    MYSQL
  }

  /** Leaves the password out, so that a spec is safe in any message. */
  @Override
  public String toString() {
    return "%s://%s@%s:%d/%s"
        .formatted(engine.name().toLowerCase(Locale.ROOT), user, host, port, database);
  }
}
