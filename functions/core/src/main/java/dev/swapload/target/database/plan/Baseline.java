package dev.swapload.target.database.plan;

/**
 * The ledger's record of a baseline, which is the source's table of the keys and fingerprints of
 * the rows that one publish made live.
 *
 * @param version tells whether anything has written to that table since
 * @param sums those of the live table, as the publish left it
 */
public record Baseline(String name, String version, Origin origin, TableSums sums) {
  /**
   * The conditions under which a baseline is valid. If any of them changes, the same source row may
   * give a different live row.
   *
   * @param options a digest of the job's options for the table
   * @param source a digest of the source's columns
   * @param columns a digest of the table's compared columns
   */
  public record Origin(String options, String source, String columns) {}

  public Baseline withSums(TableSums others) {
    return new Baseline(name, version, origin, others);
  }
}
