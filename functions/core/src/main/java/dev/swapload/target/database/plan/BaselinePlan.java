package dev.swapload.target.database.plan;

import dev.swapload.source.ChangeQuery;
import org.jspecify.annotations.Nullable;

/**
 * Says how a sync with {@code work_dataset} is compared. It has the queries for each kind of
 * comparison that the run may fall back on.
 *
 * @param options as in {@link Baseline.Origin}, and so is {@code source}
 * @param previous the live table's baseline; null unless the run begins by comparing with it
 * @param changes compares with {@code previous}
 * @param full exports every row and leaves a baseline; null if the table cannot have one
 * @param reason why the run does not begin with {@code changes}
 */
public record BaselinePlan(
    String options,
    String source,
    @Nullable Baseline previous,
    @Nullable ChangeQuery changes,
    @Nullable ChangeQuery full,
    @Nullable String reason) {

  /** Returns the plan of a table that cannot have a baseline. */
  public static BaselinePlan none(String reason) {
    return new BaselinePlan("", "", null, null, null, reason);
  }

  /** Returns the comparison that the run begins with. */
  public Comparison first() {
    if (changes != null) {
      return Comparison.start(Comparison.Kind.CHANGES, null);
    }
    return Comparison.start(full != null ? Comparison.Kind.FULL : Comparison.Kind.DIRECT, reason);
  }

  /** Returns null if the comparison does without the work dataset. */
  public @Nullable ChangeQuery queryOf(Comparison comparison) {
    return switch (comparison.kind()) {
      case CHANGES -> changes;
      case FULL -> full;
      case DIRECT -> null;
    };
  }
}
