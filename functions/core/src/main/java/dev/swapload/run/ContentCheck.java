package dev.swapload.run;

import static java.util.Objects.requireNonNull;

import dev.swapload.job.ColumnRule;
import dev.swapload.ledger.TableStatus;
import dev.swapload.plan.TablePlan;
import dev.swapload.row.Loss;
import dev.swapload.row.SourceColumn;
import dev.swapload.row.SourceType;
import dev.swapload.row.SourceType.Kind;
import dev.swapload.row.TargetType;
import dev.swapload.source.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the exact figures of each column between the source and the rows that were loaded. */
record ContentCheck(RunContext context, TableStatus status) {
  /** A sum of longer decimals could overflow in the source. */
  private static final int LONGEST_SUMMED = 38;

  /** Never with the figures themselves, since a minimum is a value. */
  List<String> differences() {
    TablePlan table = context.run().table(status.number());
    ColumnMapping mapping =
        new ColumnMapping(
            table.columns(),
            context.inspector().columns(context.schemas().importing(), table.loadedName()));
    List<Figure> inSource = new ArrayList<>();
    List<Figure> inTarget = new ArrayList<>();
    for (SourceColumn from : table.sourceColumns()) {
      mapping
          .destination(from.name())
          .ifPresent(
              to -> {
                for (Figure.Kind kind : exactFigures(from.type(), to)) {
                  inSource.add(new Figure(from.name(), kind));
                  inTarget.add(new Figure(to.column().name(), kind));
                }
              });
    }
    if (inSource.isEmpty()) {
      return List.of();
    }
    List<@Nullable String> expected =
        context
            .services()
            .source()
            .figures(
                ShardLocation.export(context.run(), status),
                table.sourceColumns(),
                inSource,
                () -> context.ledger().runs().noteProgress(context.run()));
    List<@Nullable String> found = context.examiner().figures(table.loadedName(), inTarget);
    String caveat =
        requireNonNull(table.export()).readsSnapshot()
            ? ""
            : ", which may have changed since the export";
    return IntStream.range(0, inTarget.size())
        .filter(i -> !same(expected.get(i), found.get(i)))
        .mapToObj(
            i ->
                "column \"%s\" has another %s than the source%s"
                    .formatted(inTarget.get(i).column(), word(inTarget.get(i).kind()), caveat))
        .toList();
  }

  private static List<Figure.Kind> exactFigures(SourceType from, ColumnMapping.Destination to) {
    ColumnRule rule = to.rule();
    // BigQuery exports a NULL array as an empty one.
    if (from.isArray() || rule.allow().contains(Loss.NAN_AS_NULL)) {
      return List.of();
    }
    TargetType type = to.column().type();
    boolean number =
        (from.kind() == Kind.INT64 || from.kind() == Kind.DECIMAL)
            && (type instanceof TargetType.Int || type instanceof TargetType.Decimal)
            && !to.column().declaredType().startsWith("bit");
    boolean time =
        List.of(Kind.DATE, Kind.TIME, Kind.DATETIME, Kind.TIMESTAMP).contains(from.kind())
            && !(type instanceof TargetType.Text);
    if (!rule.allow().isEmpty() || rule.timezone() != null || !(number || time)) {
      return List.of(Figure.Kind.NULLS);
    }
    return (number && from.precision() <= LONGEST_SUMMED)
        ? List.of(Figure.Kind.values())
        : List.of(Figure.Kind.NULLS, Figure.Kind.MIN, Figure.Kind.MAX);
  }

  private static boolean same(@Nullable String one, @Nullable String other) {
    return (one == null || other == null)
        ? Objects.equals(one, other)
        : Printed.comparable(one).equals(Printed.comparable(other));
  }

  private static String word(Figure.Kind kind) {
    return switch (kind) {
      case NULLS -> "number of NULLs";
      case SUM -> "sum";
      case MIN -> "minimum";
      case MAX -> "maximum";
    };
  }
}
