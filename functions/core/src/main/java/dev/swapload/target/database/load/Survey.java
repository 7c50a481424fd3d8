package dev.swapload.target.database.load;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.util.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the rest of a shard to count its bad rows, and loads none. */
record Survey(CarefulReader reader, RowSender sender, RejectTally tally) {

  /**
   * Each row that the server refuses costs several round trips, so a survey stops sending rows
   * after this many refusals.
   */
  static final long MOST_REFUSALS = 10_000;

  private static final Duration PAUSE_EVERY = Duration.ofSeconds(1);

  /**
   * Returns why some rows were not judged, or null if all were.
   *
   * @param goesOn is called between two transactions, about once a second
   */
  @Nullable Failure run(long mostRefusals, BooleanSupplier goesOn) {
    long left = mostRefusals;
    Deadline pause = Deadline.after(PAUSE_EVERY);
    while (reader.hasNext()) {
      if (pause.hasPassed()) {
        if (!goesOn.getAsBoolean()) {
          return ErrorCode.FUNCTION_TIME_LIMIT.failure("its loader had to stop before the end.");
        }
        pause = Deadline.after(PAUSE_EVERY);
      }
      List<ReadRow> batch = reader.nextBatch();
      long most = left;
      left -= sender.session().transaction(() -> sender.judge(batch, most));
      tally.add(batch, reader);
    }
    return left > 0
        ? null
        : ErrorCode.VALUE_REJECTED.failure(
            "the server refused so many rows that it was not asked about the rest.");
  }
}
