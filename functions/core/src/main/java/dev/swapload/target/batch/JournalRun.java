package dev.swapload.target.batch;

import static java.util.Objects.requireNonNullElseGet;

import dev.swapload.error.Failure;
import dev.swapload.run.RunState;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run in the journal.
 *
 * @param request a digest that is equal for runs that were asked for the same rows
 * @param undoes the publish that this run rolls back, if it is a rollback
 * @param before the live tables as they were before its publish, which a rollback restores
 */
public record JournalRun(
    ExportedRun exported,
    String request,
    @Nullable ExportedRun undoes,
    Instant startedAt,
    Progress progress,
    List<BatchWriter.Staged> staged,
    List<String> warnings,
    Map<String, JobState.Live> before) {
  /**
   * Where the run stands.
   *
   * @param hold whether it stops before the publish
   */
  public record Progress(
      RunState state,
      boolean hold,
      boolean forced,
      @Nullable Instant endedAt,
      @Nullable Failure failure) {}

  public static JournalRun begun(
      ExportedRun exported,
      String request,
      @Nullable ExportedRun undoes,
      boolean hold,
      boolean forced) {
    RunState state = undoes == null ? RunState.RUNNING : RunState.PUBLISHING;
    Progress progress = new Progress(state, hold, forced, null, null);
    return new JournalRun(
        exported, request, undoes, Instant.now(), progress, List.of(), List.of(), Map.of());
  }

  public RunState state() {
    return progress.state();
  }

  public JournalRun in(RunState state, @Nullable Failure failure) {
    // A failed run would otherwise seem to have lasted until the next night's run superseded it.
    Instant earlier = state == RunState.SUPERSEDED ? progress.endedAt() : null;
    Instant endedAt = state.isActive() ? null : requireNonNullElseGet(earlier, Instant::now);
    return with(new Progress(state, progress.hold(), progress.forced(), endedAt, failure));
  }

  public JournalRun resumed(boolean hold, boolean force) {
    return with(new Progress(RunState.RUNNING, hold, force, null, null));
  }

  public JournalRun with(ExportedRun other) {
    return new JournalRun(other, request, undoes, startedAt, progress, staged, warnings, before);
  }

  public JournalRun withStaged(List<BatchWriter.Staged> tables) {
    return new JournalRun(exported, request, undoes, startedAt, progress, tables, warnings, before);
  }

  public JournalRun withWarnings(Collection<String> more) {
    List<String> all = Stream.concat(warnings.stream(), more.stream()).distinct().toList();
    return new JournalRun(exported, request, undoes, startedAt, progress, staged, all, before);
  }

  public JournalRun withBefore(Map<String, JobState.Live> live) {
    return new JournalRun(exported, request, undoes, startedAt, progress, staged, warnings, live);
  }

  private JournalRun with(Progress other) {
    return new JournalRun(exported, request, undoes, startedAt, other, staged, warnings, before);
  }
}
