package dev.swapload.wiring;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.report.DatabaseStatus;
import dev.swapload.report.Event;
import dev.swapload.report.Rejects;
import dev.swapload.report.Reporter;
import dev.swapload.run.Limits;
import dev.swapload.run.Runner;
import dev.swapload.run.task.TaskLimits;
import dev.swapload.run.task.TaskTarget;
import dev.swapload.source.DeferredSource;
import dev.swapload.source.Source;
import dev.swapload.sql.Connector;
import dev.swapload.store.Store;
import dev.swapload.store.Stores;
import dev.swapload.target.batch.BatchServices;
import dev.swapload.target.batch.BatchTarget;
import dev.swapload.target.batch.BatchWriter;
import dev.swapload.target.database.DatabaseTarget;
import dev.swapload.target.database.StallWatch;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.Database;
import dev.swapload.util.Lazy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Puts together what a job works with. A cloud's client is made only when a job first needs it, and
 * then serves all later jobs.
 */
public final class Wiring {
  /** This variable names the AWS role to take by web identity. A job's {@code aws.role} sets it. */
  public static final String AWS_ROLE_VARIABLE = "SWAPLOAD_AWS_ROLE";

  private final Map<String, Wiring> byAwsRole = new ConcurrentHashMap<>();
  private final Map<String, String> environment;
  private final Store store;
  private final Map<Class<?>, Object> clients = new ConcurrentHashMap<>();

  public Wiring(Map<String, String> environment) {
    this.environment = environment;
    store = new Stores(environment);
  }

  public Map<String, String> environment() {
    return environment;
  }

  public Store store() {
    return store;
  }

  /** Returns the wiring whose store and clients log in as the job says. */
  public Wiring loggedInFor(Job job) {
    String role = job.awsRole();
    return role == null || role.equals(environment.get(AWS_ROLE_VARIABLE))
        ? this
        : byAwsRole.computeIfAbsent(role, this::withAwsRole);
  }

  private Wiring withAwsRole(String role) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put(AWS_ROLE_VARIABLE, role);
    return new Wiring(variables);
  }

  /** Returns the one client of this type, which is made from the environment on the first call. */
  public <T> T client(Class<T> type, Function<Map<String, String>, T> connect) {
    return type.cast(clients.computeIfAbsent(type, unused -> connect.apply(environment)));
  }

  /**
   * Returns the connector for Cloud SQL, which loads nothing until a connection takes that route.
   */
  public Connector cloudSql() {
    return (socketFactory, route, login) ->
        client(Connector.class, ConnectorProvider.registered()::connector)
            .connect(socketFactory, route, login);
  }

  /** Returns a runner that runs the job in this process, whatever its target is. */
  public Runner runner(Job job, Reporter reporter) {
    return TaskTarget.around(
        TargetProvider.of(job.target()).runner(job, loggedInFor(job), reporter),
        TaskLimits.DEFAULTS);
  }

  /** Returns the runner for a target that keeps a journal, and publishes through this writer. */
  public Runner batchRunner(Job job, BatchWriter writer, Reporter reporter) {
    BatchServices services =
        new BatchServices(writer, loggedInFor(job).store, sourceOf(job, reporter), reporter);
    return new BatchTarget(services, job).runner();
  }

  /** Returns what the stages need for a job whose target is a database. */
  public Services forJob(Job job, Reporter reporter) {
    Map<String, Database> replicas = new LinkedHashMap<>();
    job.replicas().forEach(replica -> replicas.put(replica.route().address(), database(replica)));
    Database target =
        new StallWatch(
            database(job.database()),
            job.database().schemas(),
            StallWatch.INTERVAL,
            warning -> reporter.report(Event.Level.WARNING, job.name(), null, warning));
    return new Services(
        target,
        replicas,
        loggedInFor(job).store,
        sourceOf(job, reporter),
        reporter,
        Limits.DEFAULTS);
  }

  /** Returns the status of every job in the database. */
  public DatabaseStatus statusOf(DatabaseSpec server, Reporter reporter) {
    return DatabaseTarget.statusOfAll(forLedger(server, reporter), server);
  }

  public Rejects rejectsOf(
      DatabaseSpec server, String job, Rejects.Query query, Reporter reporter) {
    return DatabaseTarget.rejects(forLedger(server, reporter), job, server.schemas().live(), query);
  }

  private Services forLedger(DatabaseSpec server, Reporter reporter) {
    Source none =
        new DeferredSource(
            () -> {
              throw new IllegalStateException("This command reads only the ledger.");
            });
    return new Services(database(server), Map.of(), store, none, reporter, Limits.DEFAULTS);
  }

  public Source sourceOf(Job job, Reporter reporter) {
    return new DeferredSource(new Lazy<>(() -> open(job, reporter)));
  }

  private Source open(Job job, Reporter reporter) {
    SourceSpec source = job.source();
    if (source == null) {
      throw ErrorCode.INVALID_JOB.exception(
          "The run began with a source, and the job file has none now. Restore the source in the"
              + " job file, or start a new run.");
    }
    return SourceProvider.of(source).open(job, loggedInFor(job), reporter);
  }

  private Database database(DatabaseSpec server) {
    return EngineProvider.of(server).database(server, cloudSql());
  }
}
