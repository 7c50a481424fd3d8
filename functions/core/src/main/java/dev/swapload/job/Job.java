package dev.swapload.job;

import dev.swapload.job.yaml.TableEntries;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source, a target, and tables that are published together.
 *
 * @param name has only letters, digits, {@code -} and {@code _}, so it is safe in a path
 * @param source may be null when every table has {@code files}
 * @param staging a folder's path or URI, with no trailing slash. It is set if a table is exported
 * @param awsRole the role that the job takes by web identity, or null for AWS's usual credentials
 */
public record Job(
    String name,
    @Nullable SourceSpec source,
    TargetSpec target,
    @Nullable String staging,
    int workers,
    Pace pace,
    List<DatabaseSpec> replicas,
    ZoneId timezone,
    PublishPolicy publish,
    Map<String, String> assertions,
    Triggers triggers,
    RunnerKind runner,
    @Nullable String awsRole,
    List<TableSpec> tables,
    @Nullable Wildcard wildcard,
    TableEntries entries) {
  public static final int DEFAULT_WORKERS = 4;

  /**
   * The job of {@code swapload load} has a name that starts with this. No job file can have such a
   * name.
   */
  public static final String LOAD_PREFIX = "load:";

  public static final int MAX_WORKERS = 64;

  /** Returns the target, which must be a database. */
  public DatabaseSpec database() {
    return (DatabaseSpec) target;
  }

  /** Returns the job with {@code "*"} replaced by those of the source's tables that it matches. */
  public Job withTables(List<String> found) {
    return wildcard == null ? this : with(wildcard.among(found));
  }

  /**
   * Returns the job for a source that cannot list its tables yet. The wildcard gives the chosen
   * tables, or if none is chosen, one table named {@code "*"} that stands for all.
   */
  public Job withUnlistedTables(List<String> chosen) {
    return wildcard == null ? this : with(wildcard.unlisted(chosen));
  }

  private Job with(List<TableSpec> more) {
    return new Job(
        name,
        source,
        target,
        staging,
        workers,
        pace,
        replicas,
        timezone,
        publish,
        assertions,
        triggers,
        runner,
        awsRole,
        Stream.concat(tables.stream(), more.stream()).toList(),
        null,
        entries);
  }
}
