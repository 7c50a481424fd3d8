package dev.swapload.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.TargetSpec.Engine;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The rules for names in the target. PostgreSQL would cut a long name short without an error. */
final class SqlNames {
  private SqlNames() {}

  /** Returns the name if the engine can hold it. {@code what} starts the message if it cannot. */
  static String checked(Engine engine, String what, String name) {
    if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
      throw refusal(what + " is empty or holds a control character.");
    }
    if (engine == Engine.POSTGRESQL && name.getBytes(UTF_8).length > 63) {
      throw refusal(what + " is longer than the 63 bytes that PostgreSQL allows.");
    }
    if (engine == Engine.MYSQL && name.codePointCount(0, name.length()) > 64) {
      throw refusal(what + " is longer than the 64 characters that MySQL allows.");
    }
    return name;
  }

  static Schemas checked(Engine engine, Schemas schemas) {
    Map<String, String> roles = new HashMap<>();
    claim(engine, roles, "the live schema", schemas.live());
    claim(engine, roles, "import_schema", schemas.importing());
    claim(engine, roles, "old_schema", schemas.old());
    claim(engine, roles, "ledger_schema", schemas.ledger());
    return schemas;
  }

  private static void claim(Engine engine, Map<String, String> roles, String role, String name) {
    checked(engine, "The name of " + role, name);
    // Whether MySQL tells databases apart by case depends on the server.
    String folded = engine == Engine.MYSQL ? name.toLowerCase(Locale.ROOT) : name;
    String earlier = roles.putIfAbsent(folded, role);
    if (earlier != null) {
      throw refusal(
          "Both %s and %s are \"%s\". Give %s another name in the job file's target."
              .formatted(earlier, role, name, role));
    }
  }

  private static SwaploadException refusal(String message) {
    return new SwaploadException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
