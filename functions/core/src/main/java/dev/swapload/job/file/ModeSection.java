package dev.swapload.job.file;

import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.SQL;
import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.choice;
import static dev.swapload.job.yaml.ValueType.either;
import static dev.swapload.job.yaml.ValueType.integer;

import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.ValueType;
import java.time.Duration;

/** Reads a table's {@code mode}, and the keys that only some modes take. */
final class ModeSection {
  private static final Keys WINDOW_KEYS = new Keys();
  private static final Key<String> WINDOW_COLUMN =
      WINDOW_KEYS
          .required("column", TEXT)
          .means("The date or timestamp column that decides which day a row belongs to.");
  private static final Key<Integer> DAYS =
      WINDOW_KEYS
          .required("days", integer(1, 36_600))
          .means("How many days to replace, up to and including the run date.");
  private static final Key<String> WHERE =
      WINDOW_KEYS
          .optional("where", SQL)
          .means(
              "A SQL condition that limits the window to the job's own rows. Rows that do not match"
                  + " are kept.");

  private static final Keys SINCE_KEYS = new Keys();
  private static final Key<String> SINCE_COLUMN =
      SINCE_KEYS
          .required("column", TEXT)
          .means(
              "The watermark column: a date, timestamp or integer that increases whenever its row"
                  + " changes.");
  private static final Key<Duration> OVERLAP =
      SINCE_KEYS
          .optional("overlap", ValueType.duration(Duration.ofDays(366)))
          .means(
              "How far before the watermark each export starts, so that it catches rows that arrive"
                  + " late.");

  static final Keys KEYS = new Keys();
  private static final Key<Mode> MODE =
      KEYS.optional("mode", choice(Mode.values()), "replace")
          .means(
              "How the publish changes the live table. See [Choose a"
                  + " mode](../guides/choose-a-mode.md).");
  private static final Key<Section> WINDOW =
      KEYS.optional("window", WINDOW_KEYS.type()).means("The days that `mode: window` replaces.");
  private static final Key<Section> SINCE =
      KEYS.optional("since", SINCE_KEYS.type())
          .means("Makes a merge export only the rows that have changed since the last publish.");
  private static final Key<Boolean> DELETE_MISSING =
      KEYS.optional("delete_missing", FLAG, "false")
          .means("`true` makes a merge delete the live rows whose key is not in the source.");
  private static final Key<String> LATEST_BY =
      KEYS.optional("latest_by", TEXT)
          .means(
              "If source rows share a key, a merge or a sync takes the row with the greatest value"
                  + " in this column.");
  private static final Key<Boolean> CASCADES =
      KEYS.optional("on_delete", either("fail", "cascade"), "fail")
          .means(
              "Whether a sync, a merge or an append may [change other"
                  + " rows](modes.md#cascading-foreign-keys) through foreign key actions.");

  private ModeSection() {}

  /**
   * A key of another mode is ignored under {@code defaults}, and refused in a table's own entry.
   */
  static ModeSpec read(Section table, Section defaults, boolean exported) {
    Section options = table.over(defaults);
    Mode mode = options.get(MODE);
    table.refuseIf(
        table.has(WINDOW) && mode != Mode.WINDOW, "has a window, which needs mode: window.");
    table.refuseIf(
        mode != Mode.MERGE && (table.has(SINCE) || table.has(DELETE_MISSING)),
        "has since or delete_missing, which need mode: merge."
            + (mode == Mode.SYNC
                ? " A sync reads all rows, and always deletes the missing ones."
                : ""));
    table.refuseIf(
        table.has(LATEST_BY) && !mode.merges(), "has latest_by, which needs mode merge or sync.");
    table.refuseIf(
        table.has(CASCADES) && !mode.merges() && mode != Mode.APPEND,
        "has on_delete, which needs mode sync, merge or append.");
    table.refuseIf(
        table.has(SINCE) && !exported,
        "has since, which limits an export, but files are read whole. Remove since.");
    table.refuseIf(
        mode == Mode.WINDOW && !options.has(WINDOW), "needs window: {column: NAME, days: N}.");
    return switch (mode) {
      case REPLACE -> ModeSpec.REPLACE;
      case APPEND -> new ModeSpec(mode, null, null, false, null, options.get(CASCADES));
      case WINDOW -> new ModeSpec(mode, window(options.get(WINDOW)), null, false, null, false);
      case SYNC ->
          new ModeSpec(mode, null, null, true, options.orNull(LATEST_BY), options.get(CASCADES));
      case MERGE ->
          new ModeSpec(
              mode,
              null,
              exported && options.has(SINCE) ? since(options.get(SINCE)) : null,
              options.get(DELETE_MISSING),
              options.orNull(LATEST_BY),
              options.get(CASCADES));
    };
  }

  private static ModeSpec.Window window(Section window) {
    return new ModeSpec.Window(window.get(WINDOW_COLUMN), window.get(DAYS), window.orNull(WHERE));
  }

  private static ModeSpec.Since since(Section since) {
    return new ModeSpec.Since(since.get(SINCE_COLUMN), since.find(OVERLAP).orElse(Duration.ZERO));
  }
}
