package dev.swapload.postgres.load;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.error.SwaploadException;
import dev.swapload.postgres.session.PostgresErrors;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.Chunk;
import dev.swapload.target.database.engine.RefusedRow;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.ServerErrorMessage;

/** Tells which failures of a COPY are about one row, and words them without the row's values. */
final class CopyRefusals {

  /**
   * Finds the line and the column in an error's context. A translated message does not match, which
   * only slows the search for the row and leaves its column unnamed.
   */
  private static final Pattern PLACE =
      Pattern.compile("^COPY .*?, line (\\d{1,18})(?:, column ([^:\\n]+))?", Pattern.MULTILINE);

  /**
   * Some types, such as tsvector, hstore and PostGIS's, refuse a text with a syntax error or an
   * internal one.
   */
  private static final Pattern OF_INPUT_FUNCTION = Pattern.compile("42(?!501)...|XX000");

  /** These starts of the server's messages name only a type. */
  private static final Pattern ONLY_A_TYPE =
      Pattern.compile("invalid input syntax for type [a-z0-9 ]+(?=: |$)|malformed \\w+ literal");

  /**
   * Matches the table's name, which is removed from a cause. It may be a partition's or a helper
   * table's, and rejects of one cause would then be counted apart.
   */
  private static final Pattern RELATION = Pattern.compile(" (?:for|of) relation \"[^\"]*\"");

  private static final Map<String, String> CAUSES =
      Map.of(
          "22003", "a number is out of range",
          "22P05", "the value has a character that the database's encoding lacks");

  private CopyRefusals() {}

  /** Returns the failure itself unless it is the refusal of a row. */
  static SwaploadException of(SqlFailure failure, List<String> columns, Chunk chunk) {
    ServerErrorMessage server = PostgresErrors.serverMessage(failure.getCause());
    if (server == null) {
      return failure;
    }
    Matcher place = PLACE.matcher(requireNonNullElse(server.getWhere(), ""));
    boolean located = place.find();
    String named = located && place.group(2) != null ? place.group(2) : server.getColumn();
    String column = named != null && columns.contains(named) ? named : null;
    String state = failure.sqlState();
    if (failure.code() != ErrorCode.VALUE_REJECTED
        && !(column != null && OF_INPUT_FUNCTION.matcher(state).matches())) {
      return failure;
    }
    String cause = RELATION.matcher(failure.getMessage()).replaceFirst("");
    if (!RowValues.withhold(failure.getMessage()).equals(failure.getMessage())) {
      Matcher type = ONLY_A_TYPE.matcher(String.valueOf(server.getMessage()));
      cause =
          (type.lookingAt()
                  ? type.group()
                  : CAUSES.getOrDefault(state, "the server refuses the value"))
              + " (SQLSTATE "
              + state
              + ")";
    }
    return new RefusedRow(
        column, cause, located ? chunk.rowInShard(Long.parseLong(place.group(1))) : 0);
  }
}
