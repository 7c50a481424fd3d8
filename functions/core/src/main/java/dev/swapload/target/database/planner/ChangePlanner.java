package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.DayRange;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.ModeSpec;
import dev.swapload.job.RunParameters;
import dev.swapload.run.RowFilters;
import dev.swapload.run.Watermarks;
import dev.swapload.source.Bounds;
import dev.swapload.source.ExportQuery;
import dev.swapload.source.SourceTable;
import dev.swapload.source.Watermark;
import dev.swapload.stored.Digests;
import dev.swapload.target.database.plan.Change;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.Loss;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.TargetType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;

/**
 * Resolves a table's mode against the columns that it will have.
 *
 * @param types the kind of each loaded column in the table, by name; a new table takes its source's
 * @param kinds the kind of the source's values, by the column's name in the table
 */
record ChangePlanner(
    Job job,
    RunParameters parameters,
    TableInput input,
    Map<String, Kind> types,
    Map<String, Kind> kinds) {
  private static final DateTimeFormatter SQL_MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final List<Kind> DATED = List.of(Kind.DATE, Kind.DATETIME, Kind.TIMESTAMP);

  static Kind kindOf(TargetType type) {
    if (type instanceof TargetType.Date) {
      return Kind.DATE;
    }
    if (type instanceof TargetType.DateTime) {
      return Kind.DATETIME;
    }
    if (type instanceof TargetType.Timestamp) {
      return Kind.TIMESTAMP;
    }
    return type instanceof TargetType.Int ? Kind.INT64 : Kind.UNTYPED;
  }

  Change plan() {
    ModeSpec mode = input.spec().mode();
    SourceTable appended = mode.mode() == Mode.APPEND ? input.source() : null;
    return new Change(
        mode.mode(),
        mode.window() == null ? null : window(mode.window()),
        mode.since() == null ? null : since(mode.since()),
        appended == null
            ? null
            : Digests.appendedExport(job.name(), input.spec(), parameters, appended.query()));
  }

  /**
   * Returns the name of a loaded column as the table spells it. Throws if the option names a column
   * that is not loaded.
   */
  String loaded(String name, String option) {
    List<String> names = List.copyOf(types.keySet());
    int position = ColumnNames.position(name, names);
    if (position < 0) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "%s names column \"%s\", but the columns that are loaded are %s.",
          option, name, String.join(", ", names));
    }
    return names.get(position);
  }

  private Change.Window window(ModeSpec.Window window) {
    String column = loaded(window.column(), "window");
    Kind type = types.get(column);
    if (!DATED.contains(type)) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "window needs a date or timestamp column, and \"%s\" is neither. For a new table from"
              + " text, give the column a format.",
          column);
    }
    DayRange days = new RowFilters(job, parameters).days(window);
    boolean inUtc = job.timezone().normalized().equals(ZoneOffset.UTC);
    // A column with no zone keeps instants as UTC, and other values as they are.
    boolean instants =
        type == Kind.TIMESTAMP || (type == Kind.DATETIME && kinds.get(column) == Kind.TIMESTAMP);
    if (instants && type == Kind.DATETIME && input.spec().transform() != null && !inUtc) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "window cannot tell whether the transform leaves \"%s\" in UTC. If it gives local times,"
              + " rename the incoming column with from; otherwise use a date column.",
          column);
    }
    boolean localText =
        type == Kind.DATETIME
            && !inUtc
            && input.spec().transform() == null
            && (kinds.get(column) == Kind.UNTYPED || kinds.get(column) == Kind.STRING);
    return new Change.Window(
        column,
        days,
        bound(days.from(), instants),
        bound(days.end(), instants),
        window.where(),
        localText);
  }

  private String bound(LocalDate day, boolean instants) {
    return instants
        ? SQL_MOMENT.format(day.atStartOfDay(job.timezone()).withZoneSameInstant(ZoneOffset.UTC))
        : day.toString();
  }

  private Change.Since since(ModeSpec.Since since) {
    String column = loaded(since.column(), "since");
    Kind kind = kinds.get(column);
    ColumnRule rule = input.spec().columns().ruleOf(column);
    boolean fits =
        kind == Kind.INT64
            ? types.get(column) == Kind.INT64 && since.overlap().isZero()
            : DATED.contains(kind) && DATED.contains(types.get(column));
    SourceTable source = requireNonNull(input.source());
    Kind inSource = Bounds.named(rule.sourceName(), "since", source.columns()).type().kind();
    // A database source reports its own watermark. For other sources it is read from the loaded
    // rows, which would be wrong after a change of time zone.
    boolean shifted =
        inSource != kind
            && !(Bounds.isDated(inSource) && source.query() instanceof ExportQuery.Cursor);
    if (!fits || rule.format() != null || shifted || rule.allow().contains(Loss.ROUND)) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "since needs column \"%s\" to be a date or a timestamp on both sides, or an integer with"
              + " no overlap, and to have no format or rounding. From BigQuery it takes no timezone"
              + " or source_timezone either, so convert it in a query.",
          column);
    }
    String origin = Digests.watermarkOrigin(job, input.spec(), parameters);
    LocalDateTime limit =
        Watermarks.limit(
            inSource,
            source.describedAt(),
            requireNonNullElse(input.spec().columns().zoneOf(rule), job.timezone()));
    Watermark live = input.watermark();
    boolean continues =
        live != null && live.origin().equals(origin) && (input.isPartial() || live.value() == null);
    return new Change.Since(
        column,
        origin,
        live,
        limit,
        source.watermark() == null
            ? null
            : Watermarks.after(origin, continues ? live : null, source, since, limit));
  }
}
