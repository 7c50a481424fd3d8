package dev.swapload.run;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.job.Backfill;
import dev.swapload.job.RunOptions;
import dev.swapload.job.RunParameters;
import dev.swapload.report.RunResult;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every target knows of a run, whether it keeps a ledger or a journal. */
public record RunRecord(String id, String job, Kind kind, Request request, Status status) {
  /** Says where the run's rows come from. One exported table makes it an export. */
  public enum Kind {
    EXPORT,
    FILES,
    ROLLBACK
  }

  /** What the run was asked for. */
  public record Request(String digest, RunParameters parameters, List<String> tables) {
    /** Returns the rest of the backfill, if this is a slice of one and not its last. */
    Optional<RunOptions> laterSlices() {
      return Optional.ofNullable(parameters.backfill()).flatMap(Backfill::rest).map(this::options);
    }

    /** Returns the rest of the backfill with this slice, if the backfill has steps. */
    Optional<RunOptions> thisAndLaterSlices(boolean force) {
      return Optional.ofNullable(parameters.backfill())
          .filter(own -> own.stepDays() != null)
          .map(own -> options(new Backfill(own.days(), own.stepDays(), own.sliceStart(), force)));
    }

    /**
     * The rest of a backfill counts as resumed, so that it reads the export of the earlier slices.
     */
    private RunOptions options(Backfill rest) {
      return new RunOptions(tables, null, parameters.params(), false, rest.forced(), true, rest);
    }
  }

  /**
   * Where the run stands.
   *
   * @param hold whether it stops before its publish
   * @param endedAt null while it is active
   * @param tidied whether its clean-up is done: nothing is staged, and no statement of {@code
   *     after_publish} is left
   * @param hasStatementsLeft whether it has published, and a statement of {@code after_publish} is
   *     yet to succeed
   */
  public record Status(
      RunState state,
      @Nullable Failure failure,
      boolean hold,
      boolean forced,
      @Nullable Instant endedAt,
      boolean tidied,
      boolean hasStatementsLeft) {}

  /** Returns the rest of its backfill, if it has published a slice that is not the last. */
  public Optional<RunOptions> laterSlices() {
    return publishedState() == RunResult.State.PUBLISHED && status.state() == RunState.PUBLISHED
        ? request.laterSlices()
        : Optional.empty();
  }

  /**
   * Returns whether {@code resume} has work left to do, even if only the steps after the publish.
   */
  public boolean isResumable() {
    return !status.tidied() && (status.state() == RunState.PUBLISHED || !status.state().isFinal());
  }

  public RunResult result(Instant startedAt, List<RunResult.Table> tables, List<String> warnings) {
    RunResult.State state =
        switch (status.state()) {
          case RUNNING, PUBLISHING -> RunResult.State.RUNNING;
          case PUBLISHED -> publishedState();
          case HELD -> RunResult.State.HELD;
          case FAILED -> RunResult.State.FAILED;
          case ABORTED -> RunResult.State.ABORTED;
          case SUPERSEDED -> RunResult.State.SUPERSEDED;
        };
    Failure failure = status.failure();
    if (failure == null && status.state().isFinal() && status.state() != RunState.PUBLISHED) {
      failure = ErrorCode.RUN_ENDED.failure("Run %s was %s before it published.", id, state);
    }
    return withEarlierSlices(
        new RunResult(id, job, state, startedAt, status.endedAt(), tables, warnings, failure),
        kind == Kind.ROLLBACK ? null : request.parameters().backfill());
  }

  /**
   * Adds a warning to a failed slice, since its error says that no table changed and earlier slices
   * have.
   */
  public static RunResult withEarlierSlices(RunResult result, @Nullable Backfill backfill) {
    return result.error() == null
            || backfill == null
            || backfill.sliceStart().equals(backfill.days().from())
        ? result
        : result.withWarning(
            "Earlier runs of this backfill have published the days before %s."
                .formatted(backfill.sliceStart()));
  }

  private RunResult.State publishedState() {
    return RunResult.State.afterPublish(kind == Kind.ROLLBACK);
  }
}
