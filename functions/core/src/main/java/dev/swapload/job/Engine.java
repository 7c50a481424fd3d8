package dev.swapload.job;

import static java.util.stream.Collectors.joining;

import dev.swapload.util.Registry;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What the job's parser must know of a kind of database. To add one, implement EngineProvider and
 * list it in META-INF/services/dev.swapload.job.Engine.
 */
public interface Engine {
  /** Returns the schemes that its URLs may have, with the usual one first. */
  List<String> schemes();

  int usualPort();

  /** Returns whether a database contains schemas. If not, each schema is a database. */
  boolean hasSchemas();

  /**
   * If the name is too long, says so in words that complete a sentence starting with "The name".
   */
  Optional<String> faultOfLength(String name);

  /** Returns the same text for two schema names that a server may treat as one. */
  String foldSchema(String name);

  /**
   * Returns the database's name for a Cloud SQL IAM account, or nothing if the text is no account.
   */
  Optional<String> iamUser(String account);

  static Optional<Engine> ofScheme(String scheme) {
    return Registry.of(Engine.class).stream()
        .filter(engine -> engine.schemes().contains(scheme.toLowerCase(Locale.ROOT)))
        .findFirst();
  }

  /** Returns text for a message, such as "postgresql:// or mysql://". */
  static String prefixes() {
    return Registry.of(Engine.class).stream()
        .map(engine -> engine.schemes().get(0) + "://")
        .collect(joining(" or "));
  }
}
