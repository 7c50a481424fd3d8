package dev.swapload.target.database.load;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.report.Rejects;
import dev.swapload.target.database.ledger.RejectRows;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.util.Spelling;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Describes a table's bad rows without their values: the counts by cause, and the first places.
 *
 * @param gaps the reason for each shard whose rows were not all checked
 */
record RejectReport(
    long rows, List<RejectRows.Count> counts, List<Rejects.Row> places, List<String> gaps) {

  private static final int MOST_COUNTS = 20;
  private static final int MOST_GAPS = 3;

  /** Returns the failure of a table that has more bad rows than it may. */
  Failure overLimit(Plan plan, int table, long allowed) {
    MaxRejects limit = plan.maxRejects(table);
    String wayOut =
        plan.cannotSpareRejects(table)
            ? "A sync without a key would mistake a rejected row for a deleted one. To use"
                + " max_rejects, give the table a primary key, or use mode: replace."
            : "To publish without bad rows, set max_rejects.";
    String text =
        limit == null
            ? describe(".") + "\n" + wayOut
            : describe(
                limit.percent()
                    ? ", and max_rejects of %s allows %,d.".formatted(limit, allowed)
                    : ", and max_rejects is " + limit + ".");
    boolean malformed =
        !counts.isEmpty()
            && counts.stream().allMatch(count -> count.code() == ErrorCode.SHARD_CORRUPT);
    return (malformed ? ErrorCode.SHARD_CORRUPT : ErrorCode.VALUE_REJECTED).failure(text);
  }

  /** The ending completes the first sentence. */
  String describe(String ending) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        (gaps.isEmpty() ? "" : "at least ")
            + Spelling.counted(rows, "row")
            + (rows == 1 ? " is bad" : " are bad")
            + ending);
    Map<String, Long> byKind = new TreeMap<>();
    counts.forEach(count -> byKind.merge(count.kind(), count.rows(), Long::sum));
    // A single bad row needs no counts by cause.
    if (rows > 1) {
      byKind.entrySet().stream()
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .limit(MOST_COUNTS)
          .forEach(
              kind ->
                  lines.add(
                      "  " + Spelling.counted(kind.getValue(), "row") + ": " + kind.getKey()));
      if (byKind.size() > MOST_COUNTS) {
        lines.add("  and " + Spelling.counted(byKind.size() - MOST_COUNTS, "rarer cause") + ".");
      }
      lines.add(places.size() < rows ? "The first " + places.size() + " are:" : "They are:");
    }
    String shard = "";
    for (Rejects.Row place : places) {
      if (!place.shard().equals(shard)) {
        shard = place.shard();
        lines.add("  shard " + shard);
      }
      lines.add("    row " + place.row() + ": " + place.cause());
    }
    gaps.stream().limit(MOST_GAPS).forEach(gap -> lines.add("Not all rows were checked in " + gap));
    return lines.toString();
  }

  static String gap(String uri, Failure cause) {
    return "shard " + uri + ": " + cause.message();
  }
}
