package dev.swapload.source;

import dev.swapload.job.Split;
import dev.swapload.value.SourceColumn;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to export, in terms that only its source reads. */
public sealed interface ExportQuery {
  /** Returns false if the source may give newer rows than the run's instant. */
  boolean readsSnapshot();

  @Nullable Long maxBytesBilled();

  /** Returns whether the export and its snapshot are lost when the process that began it ends. */
  boolean endsWithProcess();

  /**
   * Returns a digest that is equal whenever a table reads the same finished export, or null for any
   * other source.
   */
  default @Nullable String origin() {
    return null;
  }

  /**
   * Says, for a message, where the job can cast a column of this source. A query is the default,
   * because it works in every mode and a transform does not.
   */
  default String castIn() {
    return "a query";
  }

  record Bound(String type, String value) {}

  /**
   * What to export of the table in which BigQuery keeps a query's result.
   *
   * @param where starts with a space, unless it is empty
   */
  record FromResult(String selectList, String where) {
    public static final FromResult WHOLE = new FromResult("*", "");
  }

  /**
   * An export that runs as a BigQuery job.
   *
   * @param sql selects the rows, or only counts them if they are extracted
   * @param rowsSql selects them in either case
   * @param bounds the parameters that limit the rows, by name
   * @param extractedTable null unless the rows are written by an extract of this table
   * @param generated whether swapload wrote the SQL, which may then be edited, unlike a user's
   *     query
   * @param fromResult null unless {@code sql} runs by itself, and its result table is then exported
   */
  record Billed(
      String project,
      @Nullable String location,
      String sql,
      String rowsSql,
      Map<String, Bound> bounds,
      @Nullable String extractedTable,
      boolean readsSnapshot,
      @Nullable Long maxBytesBilled,
      Map<String, String> labels,
      boolean generated,
      @Nullable FromResult fromResult)
      implements ExportQuery {
    @Override
    public boolean endsWithProcess() {
      return false;
    }
  }

  /**
   * A query of a database, which this process reads.
   *
   * @param table the quoted name; null for a user's query
   * @param from a table or a subquery, with the alias {@code q}
   * @param condition selects the rows to export
   * @param expressions one for each column, which prints its value exactly
   */
  record Cursor(
      @Nullable String table,
      String from,
      String condition,
      Map<String, Bound> bounds,
      List<SourceColumn> columns,
      List<String> expressions,
      @Nullable Split split)
      implements ExportQuery {
    @Override
    public boolean readsSnapshot() {
      return true;
    }

    @Override
    public @Nullable Long maxBytesBilled() {
      return null;
    }

    @Override
    public boolean endsWithProcess() {
      return true;
    }
  }

  /**
   * The rows whose column is from one moment on and before another. For an instant, both are in
   * UTC.
   */
  record Days(String column, LocalDateTime from, LocalDateTime end) {}

  /**
   * The Parquet files of one table of a finished export, which this process copies into shards.
   *
   * @param version a digest of the folder's listing, which stands for the files so that a plan
   *     stays small
   * @param namedByJob false if the run has started the export's task
   * @param rows the count that the files' footers give
   * @param originalTypes the database's name for the type of each column
   * @param days null if all rows are taken
   */
  record Copy(
      String folder,
      String version,
      String origin,
      boolean namedByJob,
      long rows,
      List<SourceColumn> columns,
      List<String> originalTypes,
      @Nullable Days days)
      implements ExportQuery {
    @Override
    public boolean readsSnapshot() {
      return true;
    }

    @Override
    public @Nullable Long maxBytesBilled() {
      return null;
    }

    @Override
    public String castIn() {
      return "a transform";
    }

    /**
     * The copy ends with the process, but another can read the same instant from the same files.
     */
    @Override
    public boolean endsWithProcess() {
      return false;
    }
  }
}
