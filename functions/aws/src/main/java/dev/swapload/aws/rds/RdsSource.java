package dev.swapload.aws.rds;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Job;
import dev.swapload.job.RunParameters;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.report.Reporter;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.ExportTask;
import dev.swapload.source.ExportTasks;
import dev.swapload.source.Exports;
import dev.swapload.source.Source;
import dev.swapload.source.SourceDefinition;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.source.rds.ExportLocation;
import dev.swapload.source.rds.ExportSettings;
import dev.swapload.source.rds.ExportedDatabase;
import dev.swapload.source.rds.FinishedExport;
import dev.swapload.source.rds.FinishedExportSource;
import dev.swapload.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Aurora or RDS as a source: it has RDS export a run's tables, and then reads the finished export.
 */
final class RdsSource implements Source, ExportTasks {
  private static final Set<String> MYSQL_ENGINES =
      Set.of("aurora", "aurora-mysql", "mysql", "mariadb");
  private static final Set<String> POSTGRES_ENGINES = Set.of("aurora-postgresql", "postgres");

  private static final int LONGEST_ID = 60;

  private final Job job;
  private final RdsSpec spec;
  private final Supplier<RdsCalls> rds;
  private final Store store;
  private final FinishedExportSource finished;
  private volatile @Nullable ExportLocation location;

  RdsSource(Job job, RdsSpec spec, Supplier<RdsCalls> rds, Store store, Reporter reporter) {
    this.job = job;
    this.spec = spec;
    this.rds = rds;
    this.store = store;
    finished =
        new FinishedExportSource(store, job, reporter, spec.settings(), parameters -> location());
  }

  @Override
  public List<Listed> tables(SourceSpec source, RunParameters parameters) {
    return finished.tables(source, parameters);
  }

  @Override
  public SourceDefinition definition(SourceRequest request) {
    return finished.definition(request);
  }

  @Override
  public SourceTable describe(SourceRequest request) {
    return finished.describe(request);
  }

  @Override
  public Exports open(List<ExportQuery> queries) {
    return finished.open(queries);
  }

  @Override
  public Optional<ExportTasks> tasks() {
    return Optional.of(this);
  }

  @Override
  public void requireExportable() {
    exportableEngine();
  }

  @Override
  public ExportTask plan(String run, int attempt, List<TableSpec> tables) {
    String engine = exportableEngine();
    if (MYSQL_ENGINES.contains(engine) && spec.settings().schema() != null) {
      throw ErrorCode.INVALID_JOB.exception(
          "%s has the engine %s, which has no schemas. Remove source.schema.", spec.arn(), engine);
    }
    spec.requireRoleAndKeyOfSource();
    String id = taskId(job.name(), run, attempt);
    return new ExportTask(
        id, spec.arn().text(), engine, exportOnly(engine).of(tables), spec.taskFolder() + id + "/");
  }

  private String exportableEngine() {
    String engine = rds.get().engine();
    if (!MYSQL_ENGINES.contains(engine) && !POSTGRES_ENGINES.contains(engine)) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "%s has the engine %s. RDS exports only MySQL, MariaDB and PostgreSQL, so read it through"
              + " JDBC.",
          spec.arn(), engine);
    }
    if (spec.arn().type() == RdsArn.Type.CLUSTER && !engine.startsWith("aurora")) {
      throw ErrorCode.SOURCE_ERROR.exception(
          "%s is a Multi-AZ DB cluster, and RDS exports only Aurora's clusters. Name one of its"
              + " snapshots, or read it as a database.",
          spec.arn());
    }
    return engine;
  }

  private ExportOnly exportOnly(String engine) {
    return new ExportOnly(spec.settings(), POSTGRES_ENGINES.contains(engine));
  }

  /**
   * An identifier has letters, digits and single hyphens. It is in lower case, so that the export's
   * folder has the same name even if RDS changes its case. A long job name is cut so that the run's
   * id fits.
   */
  static String taskId(String job, String run, int attempt) {
    String end = "-" + run + (attempt == 1 ? "" : "-" + attempt);
    return (StringUtils.left("swapload-" + job, LONGEST_ID - end.length()) + end)
        .replaceAll("[^A-Za-z0-9]+", "-")
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean covers(ExportTask task, List<TableSpec> tables) {
    return task.source().equals(spec.arn().text())
        && exportOnly(task.engine()).covers(task.parts(), tables);
  }

  @Override
  public Optional<String> start(ExportTask task) {
    return rds.get().start(task);
  }

  @Override
  public Status status(ExportTask task, boolean started) {
    return rds.get().status(task, started);
  }

  @Override
  public void cancel(ExportTask task) {
    rds.get().cancel(task);
  }

  @Override
  public void readFrom(ExportTask task, @Nullable String warning) {
    location = ExportLocation.ofTask(task.folder(), warning);
  }

  @Override
  public List<Failure> faults(List<TableSpec> tables) {
    ExportSettings settings = spec.settings();
    ExportedDatabase database =
        new ExportedDatabase(
            FinishedExport.read(store, location()), settings.database(), settings.schema());
    return tables.stream()
        .flatMap(
            table ->
                database
                    .fault(requireNonNull(table.from()))
                    .map(fault -> ErrorCode.EXPORT_FAILED.failure(fault).inTable(table.name()))
                    .stream())
        .toList();
  }

  @Override
  public Duration queueTimeout() {
    return spec.export().queueTimeout();
  }

  @Override
  public boolean keepsExports() {
    return spec.export().keep();
  }

  private ExportLocation location() {
    return Optional.ofNullable(location)
        .orElseThrow(
            () ->
                ErrorCode.NO_FILES.exception(
                    "%s no longer has the run's whole export. Start a new one with `swapload run`.",
                    spec.taskFolder()));
  }
}
