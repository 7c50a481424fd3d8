package dev.swapload.target.database.publish;

import dev.swapload.report.Event;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.SwapOutcome;
import dev.swapload.util.Backoff;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Repeats a step that gave way to the application, until it succeeds or the time is up.
 *
 * @param onRetry takes a warning before each further attempt
 */
public record LockAttempts(Duration lockBudget, Deadline deadline, Consumer<String> onRetry) {
  private static final Duration LONGEST_FIRST_PAUSE = Duration.ofSeconds(7);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(7_500);

  private record Attempt(int number, Optional<String> blockers, boolean isLast) {}

  LockAttempts(RunContext context, Deadline deadline) {
    this(
        context.plan().publish().lockBudget(),
        deadline,
        warning -> {
          context.report(Event.Level.WARNING, warning);
          context.runRow().noteProgress();
        });
  }

  /** Returns empty on success, or else a clause that names the blockers of the last attempt. */
  public Optional<String> repeat(String step, Supplier<Optional<SwapOutcome.Blocked>> work) {
    // Even after the shortest pause, the application has run for as long as it had to wait.
    Duration pause = lockBudget.multipliedBy(3).dividedBy(2);
    AtomicInteger attempts = new AtomicInteger();
    Attempt last =
        new Backoff(ObjectUtils.min(pause, LONGEST_FIRST_PAUSE), LONGEST_PAUSE)
            .repeat(() -> attempt(step, attempts.incrementAndGet(), work), Attempt::isLast);
    return last.blockers()
        .map(
            who ->
                who
                    + " kept the tables locked through "
                    + Spelling.counted(last.number(), "attempt"));
  }

  private Attempt attempt(String step, int number, Supplier<Optional<SwapOutcome.Blocked>> work) {
    Optional<String> blockers =
        work.get()
            .map(SwapOutcome.Blocked::blockers)
            .map(names -> names.isEmpty() ? "another connection" : String.join(", ", names));
    boolean isLast = blockers.isEmpty() || deadline.hasPassed();
    if (!isLast) {
      onRetry.accept(step + " is blocked by " + blockers.get() + "; trying again");
    }
    return new Attempt(number, blockers, isLast);
  }
}
