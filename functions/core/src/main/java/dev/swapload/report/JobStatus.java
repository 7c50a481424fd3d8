package dev.swapload.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code status} shows. The first four fields are those of the newest run.
 *
 * @param state "none" when the job has never run
 * @param runs newest first
 * @param warnings says how far an export task is, or that the workflow has shortened the answer
 */
public record JobStatus(
    @Nullable String run,
    RunResult.State state,
    List<RunResult.Table> tables,
    @Nullable Failure error,
    String job,
    List<RunResult> runs,
    List<Live> live,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {
  public JobStatus {
    warnings = requireNonNullElse(warnings, List.of());
  }

  public static JobStatus of(String job, List<RunResult> runs, List<Live> live) {
    if (runs.isEmpty()) {
      return new JobStatus(null, RunResult.State.NONE, List.of(), null, job, runs, live, List.of());
    }
    RunResult newest = runs.get(0);
    return new JobStatus(
        newest.run(), newest.state(), newest.tables(), newest.error(), job, runs, live, List.of());
  }

  /**
   * A table of the job. The other fields are null if swapload has never published it.
   *
   * @param checkedAt the later of its publish and the last run that found its source unchanged
   */
  public record Live(
      String name,
      @Nullable String run,
      @Nullable Instant publishedAt,
      @Nullable Instant checkedAt,
      @Nullable Long rows) {
    public static Live never(String name) {
      return new Live(name, null, null, null, null);
    }
  }

  /** Fails if a table is older than this, or has never been published. */
  public Optional<Failure> staleness(Duration maxAge) {
    Instant oldest = Instant.now().minus(maxAge);
    String stale =
        live.stream()
            .filter(table -> table.checkedAt() == null || table.checkedAt().isBefore(oldest))
            .map(Live::name)
            .collect(joining(", "));
    // A job of only a wildcard has no table until it has published one.
    if (stale.isEmpty() && !live.isEmpty()) {
      return Optional.empty();
    }
    boolean wholeHours = maxAge.equals(Duration.ofHours(maxAge.toHours()));
    String hours = maxAge.toHours() == 1 ? "hour" : maxAge.toHours() + " hours";
    String age = wholeHours ? hours : "%,d s".formatted(maxAge.toSeconds());
    String names = live.isEmpty() ? "any table" : stale;
    return Optional.of(
        ErrorCode.STALE_DATA.failure("Not reloaded in the last %s: %s.", age, names));
  }

  public JobStatus withWarning(String warning) {
    List<String> all = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
    return new JobStatus(run, state, tables, error, job, runs, live, all);
  }

  public JobStatus withError(Failure failure) {
    return new JobStatus(run, state, tables, failure, job, runs, live, warnings);
  }

  /** Returns the error if it is about the tables' age, and not that of the newest run. */
  public Optional<Failure> staleError() {
    return Optional.ofNullable(error).filter(failure -> failure.code() == ErrorCode.STALE_DATA);
  }
}
