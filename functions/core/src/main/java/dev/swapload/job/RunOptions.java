package dev.swapload.job;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.util.Spelling;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the command line or the workflow's argument asks of one run.
 *
 * @param tables the job's tables to reload, or none for all of them
 * @param date the run date, or null for today in the job's time zone
 */
public record RunOptions(
    List<String> tables,
    @Nullable LocalDate date,
    Map<String, String> params,
    boolean noPublish,
    boolean force,
    boolean resume,
    @Nullable Backfill backfill) {

  public static final RunOptions DEFAULTS =
      new RunOptions(List.of(), null, Map.of(), false, false, false, null);

  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");
  private static final Set<String> RESERVED =
      Set.of("run_date", "run_time", "snapshot_time", "window_from", "window_to", "swapload_since");

  public static RunOptions forcing(boolean force) {
    return new RunOptions(List.of(), null, Map.of(), false, force, false, null);
  }

  /** Returns the chosen tables, in the job's order. */
  public List<TableSpec> select(Job job) {
    List<String> names = job.tables().stream().map(TableSpec::name).toList();
    for (String table : tables) {
      if (!names.contains(table)) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "Job %s has no table \"%s\". %s",
            job.name(),
            table,
            names.isEmpty()
                ? "The job's exclude leaves that one out."
                : "Did you mean \"" + Spelling.nearest(table, names) + "\"?");
      }
    }
    List<TableSpec> chosen =
        job.tables().stream()
            .filter(table -> tables.isEmpty() || tables.contains(table.name()))
            .toList();
    if (backfill != null) {
      checkBackfill(backfill, chosen);
    }
    return chosen;
  }

  private static boolean followsRunDate(TableSpec table) {
    String query = table.query();
    return query == null
        ? table.files().stream().anyMatch(path -> path.template().contains("{run_"))
        : !query.toLowerCase(Locale.ROOT).contains("@window_from")
            && query.toLowerCase(Locale.ROOT).contains("@run_");
  }

  private void checkBackfill(Backfill backfill, List<TableSpec> chosen) {
    List<String> others =
        chosen.stream()
            .filter(table -> table.mode().mode() != Mode.WINDOW)
            .map(TableSpec::name)
            .toList();
    if (others.size() == chosen.size()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "A backfill is for tables in mode window, and this run has none.");
    }
    for (TableSpec table : chosen) {
      ModeSpec.Window window = table.mode().window();
      if (window != null
          && (followsRunDate(table) || table.columns().followsTheRun(window.column()))
          && backfill.slice().from().plusDays(window.days()).isBefore(backfill.slice().end())) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "The source of %s depends on the run date, so one run would delete more days than it"
                + " loads. Give the backfill a step of %dd.",
            table.name(), window.days());
      }
    }
    if (date != null) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "The run date of a backfill is its last day, so it takes no date.");
    }
    if (backfill.stepDays() != null && noPublish) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "A backfill in steps publishes each slice, so it cannot be held with --no-publish.");
    }
    if (backfill.stepDays() != null && !others.isEmpty()) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "Each step would load %s again. Choose only tables in mode window.",
          String.join(", ", others));
    }
  }

  public RunParameters parameters(Job job, Instant now) {
    checkParamNames();
    // BigQuery and both databases keep microseconds, so the time survives a trip through them.
    return new RunParameters(
        now.truncatedTo(ChronoUnit.MICROS),
        backfill != null
            ? backfill.slice().to()
            : requireNonNullElse(date, LocalDate.ofInstant(now, job.timezone())),
        Map.copyOf(params),
        backfill);
  }

  private void checkParamNames() {
    Set<String> seen = new HashSet<>();
    for (String name : params.keySet()) {
      // BigQuery ignores the case of a parameter's name.
      String folded = name.toLowerCase(Locale.ROOT);
      if (!IDENTIFIER.matcher(name).matches()) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "The parameter name \"%s\" must be letters, digits and _, and not start with a digit.",
            name);
      }
      if (RESERVED.contains(folded)) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "swapload sets the parameter %s itself. Use another name.", name);
      }
      if (!seen.add(folded)) {
        throw ErrorCode.INVALID_ARGUMENT.exception(
            "The parameter %s is given twice, in different case.", folded);
      }
    }
  }
}
