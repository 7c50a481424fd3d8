package dev.swapload.run;

import static java.util.Objects.requireNonNull;

import dev.swapload.job.Job;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.RunParameters;
import dev.swapload.job.TableSpec;
import dev.swapload.source.OpenTransactions;
import dev.swapload.source.SourceTable;
import dev.swapload.source.Watermark;
import dev.swapload.source.WatermarkReading;
import dev.swapload.stored.Digests;
import dev.swapload.value.SourceType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of {@code since}: when a table's watermark is used, and how far it moves. */
public final class Watermarks {
  private Watermarks() {}

  /**
   * Returns whether the table's export may start at this watermark, if the table still has rows.
   */
  public static boolean holdsFor(
      Watermark watermark, Job job, TableSpec table, RunParameters parameters) {
    return table.mode().since() != null
        && watermark.origin().equals(Digests.watermarkOrigin(job, table, parameters));
  }

  /** Says why a table gets no watermark when the source has keys that no export brought. */
  public static String lateRowsWarning(String table, long rows) {
    return "Table %s lacks %,d %s of its source, which the export missed for being older than the watermark. The next run exports all rows."
        .formatted(table, rows, rows == 1 ? "row" : "rows");
  }

  /**
   * Returns the watermark after an export of a database. It moves to the greatest value read only
   * if no open transaction could commit a lower one. Otherwise that value is kept for a later run.
   *
   * @param previous the watermark that the export started from, if any
   */
  public static Watermark after(
      String origin,
      @Nullable Watermark previous,
      SourceTable source,
      ModeSpec.Since since,
      @Nullable LocalDateTime limit) {
    WatermarkReading watermark = requireNonNull(source.watermark());
    // An overlap covers the transactions that the source does not show, so they are ignored.
    OpenTransactions open =
        since.overlap().isZero() ? watermark.open() : watermark.open().withoutHidden();
    String reached = watermark.value() == null ? null : limited(watermark.value(), limit);
    if (reached != null && open.isEmpty()) {
      return new Watermark(origin, reached, null);
    }
    long now = source.describedAt().getEpochSecond();
    String value = previous == null ? null : previous.value();
    Watermark.Pending pending = previous == null ? null : previous.pending();
    if (pending != null
        && open.excludes(pending.fingerprint(), pending.nextId())
        && (!open.hidden()
            || now - pending.epochSecond() >= OpenTransactions.HIDDEN_ALLOWANCE.toSeconds())) {
      value = pending.value();
      pending = null;
    }
    if (pending == null && reached != null) {
      pending = new Watermark.Pending(reached, now, open.fingerprint(), open.nextId());
    }
    return new Watermark(origin, value, pending);
  }

  /** Returns the greatest value as a watermark, which is never later than the limit. */
  public static String limited(String greatest, @Nullable LocalDateTime limit) {
    return limit == null
        ? greatest
        : Collections.min(List.of(PrintedValues.moment(greatest), limit)).toString();
  }

  /** Returns the latest watermark that a column of this kind may get, or null for an integer. */
  public static @Nullable LocalDateTime limit(SourceType.Kind kind, Instant now, ZoneId zone) {

    return switch (kind) {
      case INT64 -> null;
      case TIMESTAMP -> LocalDateTime.ofInstant(now, ZoneOffset.UTC);
      // A value with no zone may be in UTC or in the job's zone, and a watermark that is too early
      // loses nothing.
      default -> WatermarkReading.earliestLocalTime(now, zone);
    };
  }
}
