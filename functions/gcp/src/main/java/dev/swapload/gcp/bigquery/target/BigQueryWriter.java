package dev.swapload.gcp.bigquery.target;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.JobConfiguration;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.gcp.bigquery.BigQueryCalls;
import dev.swapload.gcp.bigquery.BigQueryColumns;
import dev.swapload.gcp.bigquery.BigQueryTable;
import dev.swapload.job.TableSpec;
import dev.swapload.run.SimilarTables;
import dev.swapload.run.SqlChecks;
import dev.swapload.source.ExportQuery;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.target.batch.BatchWriter;
import dev.swapload.target.batch.ExportedRun;
import dev.swapload.target.batch.ExportedTable;
import dev.swapload.target.batch.StagedCopies;
import dev.swapload.util.Digest;
import dev.swapload.util.Lazy;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** BigQuery as the target. Load jobs fill scratch tables, and one transaction applies them all. */
public final class BigQueryWriter implements BatchWriter {
  /** BigQuery's limit for one transaction. */
  private static final int MOST_TABLES = 100;

  private final DatasetClient dataset;
  private final Store store;
  private final String staging;

  /** The staging folder is the job's own, and ends in a slash. */
  public BigQueryWriter(
      Map<String, String> environment, DatasetTarget target, Store store, String staging) {
    dataset =
        new DatasetClient(BigQueryCalls.connect(environment, ErrorCode.DATABASE_ERROR), target);
    this.store = store;
    this.staging = staging;
  }

  static String jobName(ExportedRun run, String step) {
    return "swapload_%s_%d_%s".formatted(run.id(), run.attempt(), step);
  }

  @Override
  public void check(List<TableSpec> tables, SqlChecks checks) {
    if (tables.size() > MOST_TABLES) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(
          "A BigQuery transaction can change at most %d tables. Split the job.", MOST_TABLES);
    }
    dataset.location();
    List<String> obstacles = new ArrayList<>();
    Supplier<SimilarTables> similar =
        new Lazy<>(
            () ->
                new SimilarTables(
                    dataset.tableNames(), tables.stream().map(TableSpec::name).toList()));
    for (TableSpec table : tables) {
      BigQueryTable live = dataset.table(table.name());
      if (live == null) {
        SwaploadException.inTable(
            table.name(),
            () -> {
              similar.get().requireNone(table);
              return true;
            });
      } else {
        obstacle(live, table)
            .ifPresent(
                obstacle -> obstacles.add("Table %s: %s.".formatted(table.name(), obstacle)));
      }
    }
    if (!obstacles.isEmpty()) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(String.join("\n", obstacles));
    }
    // Every view is refused, since only running one shows which tables it reads.
    checks.refuseViews(dataset::views, dataset.datasetId().getDataset());
  }

  @Override
  public Columns preview(ExportedRun run) {
    TableStatements table = new TableStaging(dataset, run, 0).statements();
    dataset.dryRun(table.counting(), table.bounds());
    return table.columns();
  }

  @Override
  public Optional<Long> liveRows(String table) {
    return Optional.ofNullable(dataset.table(table))
        .map(live -> live.metadata().getNumRows().longValue());
  }

  @Override
  public List<String> liveColumns(String table) {
    BigQueryTable live = dataset.table(table);
    return live == null ? List.of() : live.fields().stream().map(Field::getName).toList();
  }

  @Override
  public Optional<String> liveVersion(String table) {
    return Optional.ofNullable(dataset.table(table)).map(BigQueryTable::version);
  }

  @Override
  public void requireLoadable(List<StoredObject> files) {
    ScratchTable.formatOf(files.stream().map(StoredObject::uri).toList());
  }

  @Override
  public Set<String> jsonColumns(ExportedRun run, int number) {
    TableStaging staging = new TableStaging(dataset, run, number);
    return SwaploadException.inTable(staging.table().name(), staging::jsonColumns);
  }

  /**
   * A decimal of no stated scale is written as its live column holds it, since BigQuery would round
   * it.
   */
  @Override
  public List<SourceColumn> exportedColumns(TableSpec table, List<SourceColumn> columns) {
    if (columns.stream().noneMatch(column -> column.type().notation() == Notation.DECIMAL)) {
      return columns;
    }
    BigQueryTable live = table.transform() == null ? dataset.table(table.name()) : null;
    List<Field> fields = live == null ? List.of() : live.fields();
    List<String> names = fields.stream().map(Field::getName).toList();
    List<SourceColumn> exported = new ArrayList<>();
    for (SourceColumn column : columns) {
      int position = ColumnNames.position(table.columns().nameOf(column.name()), names);
      exported.add(
          column.type().notation() == Notation.DECIMAL
              ? BigQueryColumns.decimalFor(column, position < 0 ? null : fields.get(position))
              : column);
    }
    return exported;
  }

  @Override
  public String patternOf(String run, String table, boolean keys) {
    return staging + run + "/" + table + (keys ? "/keys" : "/rows") + "/shard-*.avro";
  }

  @Override
  public List<Staged> stage(ExportedRun run) {
    // BigQuery runs the loads of all tables at once, and only from Cloud Storage.
    forEachLoaded(
        new StagedCopies(store, staging + run.id() + "/").of(run), TableStaging::startLoads);
    Iterator<Staged> staged = forEachLoaded(run, TableStaging::finish).iterator();
    return run.tables().stream()
        .map(table -> table.loads() ? staged.next() : Staged.of(0))
        .toList();
  }

  @Override
  public Predicate<String> findsRows(ExportedRun run) {
    return query -> {
      List<TableStatements> tables = forEachLoaded(run, TableStaging::statements);
      String with =
          tables.stream().map(TableStatements::afterPublish).collect(joining(",\n", "WITH ", "\n"));
      String sql = (tables.isEmpty() ? "" : with) + "SELECT IF(EXISTS (\n" + query + "\n), 1, 0)";
      if (run.isPreview()) {
        dataset.dryRun(sql, bounds(tables));
        return false;
      }
      return dataset.numbers(jobName(run, "sql_" + Digest.hex(query)), sql, bounds(tables)).get(0)
          > 0;
    };
  }

  @Override
  public void publish(ExportedRun run) {
    commit(
        run, jobName(run, "publish"), () -> script(forEachLoaded(run, TableStaging::statements)));
  }

  private JobConfiguration script(List<TableStatements> tables) {
    return dataset.transaction(
        tables.stream().flatMap(table -> table.definitions().stream()).toList(),
        tables.stream().flatMap(table -> table.changes().stream()).toList(),
        bounds(tables));
  }

  @Override
  public void requireUndoable(ExportedRun published) {
    new TimeTravel(dataset, published).requireUndoable();
  }

  @Override
  public void undo(ExportedRun published, String run) {
    commit(published, "swapload_" + run + "_rollback", new TimeTravel(dataset, published)::script);
  }

  @Override
  public void tidy(ExportedRun run, boolean published) {
    tables(run).forEach(TableStaging::deleteScratchTables);
    store.deleteFolder(staging + run.id() + "/");
  }

  /** Runs the script once, however often it is asked for. A run that loads no table needs none. */
  private void commit(ExportedRun run, String name, Supplier<JobConfiguration> script) {
    if (run.tables().stream().anyMatch(ExportedTable::loads)) {
      dataset.start(name, script);
      dataset.await(name);
    }
  }

  private static Optional<String> obstacle(BigQueryTable live, TableSpec table) {
    if (!live.isOrdinary()) {
      return Optional.of("it is a " + live.kind());
    }
    if (live.hasStreamingBuffer()) {
      return Optional.of("rows are being streamed into it, which the publish could miss");
    }
    return Boolean.TRUE.equals(live.metadata().getRequirePartitionFilter())
            && table.mode().window() == null
        ? Optional.of("it requires a partition filter, which only mode: window provides")
        : Optional.empty();
  }

  private static Map<String, ExportQuery.Bound> bounds(List<TableStatements> tables) {
    Map<String, ExportQuery.Bound> bounds = new TreeMap<>();
    tables.forEach(table -> bounds.putAll(table.bounds()));
    return bounds;
  }

  private Stream<TableStaging> tables(ExportedRun run) {
    return IntStream.range(0, run.tables().size())
        .mapToObj(number -> new TableStaging(dataset, run, number));
  }

  private <T> List<T> forEachLoaded(ExportedRun run, Function<TableStaging, T> work) {
    return tables(run)
        .filter(each -> each.table().loads())
        .map(each -> SwaploadException.inTable(each.table().name(), () -> work.apply(each)))
        .toList();
  }
}
