package dev.swapload.target.batch;

import dev.swapload.job.TableSpec;
import dev.swapload.run.SqlChecks;
import dev.swapload.store.StoredObject;
import dev.swapload.value.LossCount;
import dev.swapload.value.SourceColumn;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes to a target that cannot hold swapload's ledger. Any process can repeat any call. A
 * transient failure of {@link #publish} or {@link #undo} leaves their outcome unknown.
 */
public interface BatchWriter {
  /**
   * A table that waits to be published.
   *
   * @param losses counts the values that are changed because their columns allow it
   */
  record Staged(Counts counts, Columns columns, List<LossCount> losses, Instant at) {
    /** Describes rows that the target takes as they are. */
    public static Staged of(long rows) {
      return new Staged(
          new Counts(rows, null, null, rows, 0), Columns.NONE, List.of(), Instant.now());
    }

    Staged withLosses(List<LossCount> more) {
      return new Staged(
          counts,
          columns,
          LossCount.sum(Stream.concat(losses.stream(), more.stream()).toList()),
          at);
    }
  }

  /**
   * The numbers of rows that the checks judge.
   *
   * @param readRows the rows that went into a transform or {@code latest_by}, if there is one
   * @param before the live rows that the publish stands to lose; null if the target cannot count
   *     them
   * @param after the rows that take their place
   * @param lateRows the keys of the source that neither the live table nor this export has
   */
  record Counts(
      long rows, @Nullable Long readRows, @Nullable Long before, long after, long lateRows) {}

  /**
   * What the publish does with a table's columns.
   *
   * @param created whether it creates the table
   * @param defaulted the columns that take their default, although the job does not skip them
   */
  record Columns(boolean created, List<String> loaded, List<String> defaulted, List<String> added) {
    static final Columns NONE = new Columns(false, List.of(), List.of(), List.of());
  }

  /** Throws if the target cannot take these tables, before anything is exported. */
  void check(List<TableSpec> tables, SqlChecks checks);

  /** Throws what staging would throw for the columns and the SQL of a preview's only table. */
  default Columns preview(ExportedRun run) {
    return Columns.NONE;
  }

  /** Returns the live table's number of rows, or nothing if the target has no such table. */
  default Optional<Long> liveRows(String table) {
    return Optional.empty();
  }

  /** Returns the names of the live table's columns, or none if the target has no such table. */
  default List<String> liveColumns(String table) {
    return List.of();
  }

  /** Returns a text that changes whenever the live table does, if the target has one. */
  default Optional<String> liveVersion(String table) {
    return Optional.empty();
  }

  /** Throws if the target cannot read these files of a user's, by their names and number. */
  default void requireLoadable(List<StoredObject> files) {}

  /** Returns the source's columns with the names and types that they get in the exported files. */
  List<SourceColumn> exportedColumns(TableSpec table, List<SourceColumn> columns);

  /**
   * Returns the pattern of an export's files. It has one {@code *}, in a folder that no other
   * export uses.
   */
  String patternOf(String run, String table, boolean keys);

  /** Verifies the rows where nobody reads them yet, and returns the tables in the run's order. */
  List<Staged> stage(ExportedRun run);

  /**
   * Returns a test of whether a query finds a row in the tables as the publish would leave them.
   * For a preview, the test only throws if the query could not run.
   */
  Predicate<String> findsRows(ExportedRun run);

  /**
   * Returns the source's names for the staged columns that hold BigQuery's JSON type, which does
   * not keep every document as it is.
   *
   * @param table its position in the run
   */
  default Set<String> jsonColumns(ExportedRun run, int table) {
    return Set.of();
  }

  /** Makes all tables live at once, or none. */
  void publish(ExportedRun run);

  /** Throws NO_ROLLBACK if undoing this publish would also undo something else. */
  default void requireUndoable(ExportedRun published) {}

  void undo(ExportedRun published, String run);

  /** Removes what the run staged and no longer needs. */
  void tidy(ExportedRun run, boolean published);

  /** Removes what an earlier publish left, since no rollback will ask for it. */
  default void retire(ExportedRun published) {}
}
