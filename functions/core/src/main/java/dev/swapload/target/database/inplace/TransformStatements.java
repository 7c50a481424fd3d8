package dev.swapload.target.database.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Transform;
import dev.swapload.sql.ResultColumn;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.plan.TransformResult;
import dev.swapload.target.database.plan.TransformStep;
import dev.swapload.util.Spelling;
import dev.swapload.value.Loss;
import dev.swapload.value.LossCount;
import dev.swapload.value.TargetColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes an import table from the {@code incoming} table, through a transform or {@code latest_by}.
 * A transform's values must fit their columns just as a source's must, so they are checked first:
 * an INSERT would round them silently.
 */
final class TransformStatements {
  private final StatementScope scope;
  private final TablePlan table;
  private final TransformStep step;
  private final String incoming;

  /** One column of the import table, and how the transform's values reach it. */
  private record Assignment(TargetColumn column, Narrowing narrowing, @Nullable Loss allowed) {
    String value() {
      return allowed == null
          ? narrowing.exact()
          : requireNonNull(allowed == Loss.ROUND ? narrowing.rounded() : narrowing.truncated());
    }
  }

  TransformStatements(StatementScope scope, TablePlan table) {
    this.scope = scope;
    this.table = table;
    step = requireNonNull(table.transformStep());
    incoming = scope.imported(step.incoming().name());
  }

  TransformResult withLatest() {
    return new TransformResult(insert("", incoming, scope.columns("t", step.columns())), List.of());
  }

  /** Runs under the user's settings. Without {@code changes_rows}, the count must not change. */
  TransformResult withTransform(Transform transform, long loaded) {
    String with = with("SELECT * FROM " + incoming);
    String rows = "(\n" + transform.sql() + "\n)";
    List<Assignment> assignments = assignments(with, rows);
    List<LossCount> losses = countLosses(with, rows, assignments);
    long inserted =
        insert(with, rows, assignments.stream().map(Assignment::value).collect(joining(", ")));
    if (!transform.changesRows()) {
      long given =
          step.latestBy() == null
              ? inserted
              : scope.number(with + "SELECT count(*) FROM " + rows + " t");
      if (given != loaded) {
        throw ErrorCode.COUNT_MISMATCH.exception(
            "its transform turned %s into %,d. Look at its joins, or give it changes_rows:"
                + " true.",
            Spelling.counted(loaded, "row"), given);
      }
    }
    return new TransformResult(inserted, losses);
  }

  private long insert(String with, String rows, String values) {
    return scope.change(
        "INSERT INTO %s (%s) %s %sSELECT %s FROM %s"
            .formatted(
                scope.imported(table.name()),
                scope.quoteAll(step.columns()),
                scope.engine().overridingClause(),
                with,
                values,
                step.latestBy() == null ? rows + " t" : latest(rows, step.latestBy())));
  }

  /** Different rows that tie for the latest both stay, and the unique key then refuses them. */
  private String latest(String rows, String latestBy) {
    return """
    (SELECT r.*,
      rank() OVER (PARTITION BY %1$s ORDER BY %2$s IS NULL, %2$s DESC) AS swapload_rank,
      row_number() OVER (PARTITION BY %1$s, %3$s) AS swapload_copy
    FROM %4$s r) t WHERE swapload_rank = 1 AND swapload_copy = 1\
    """
        .formatted(
            scope.columns("r", step.key()),
            scope.columns("r", List.of(latestBy)),
            scope.engine().digest("r", step.columns()),
            rows);
  }

  private List<Assignment> assignments(String with, String rows) {
    Map<String, ResultColumn> result = describe(with, rows);
    Set<String> instants = passedOnInstants(result, rows);
    Map<String, TargetColumn> columns =
        columnsOf(table.name()).stream().collect(toMap(TargetColumn::name, column -> column));
    List<Assignment> assignments = new ArrayList<>();
    for (String name : step.columns()) {
      TargetColumn column = requireNonNull(columns.get(name));
      ResultColumn from = requireNonNull(result.get(name));
      Narrowing narrowing =
          scope.engine().narrowing("t." + scope.quote(name), from, instants.contains(name), column);
      List<Loss> allow = table.columns().ruleOf(name).allow();
      Loss allowed = null;
      if (allow.contains(Loss.ROUND) && narrowing.rounded() != null) {
        allowed = Loss.ROUND;
      } else if (allow.contains(Loss.TRUNCATE) && narrowing.truncated() != null) {
        allowed = Loss.TRUNCATE;
      }
      assignments.add(new Assignment(column, narrowing, allowed));
    }
    return assignments;
  }

  /**
   * Finds the columns that pass on one of the source's instants, which no time zone may shift. They
   * are those whose type changes when the incoming instants are given another type.
   */
  private Set<String> passedOnInstants(Map<String, ResultColumn> result, String rows) {
    List<TargetColumn> columns = columnsOf(step.incoming().name());
    List<String> instants =
        columns.stream().filter(step::holdsInstants).map(TargetColumn::name).toList();
    if (instants.isEmpty()) {
      return Set.of();
    }
    String standIn = scope.engine().nullInPlaceOfInstant() + " AS ";
    String disguised =
        columns.stream()
            .map(TargetColumn::name)
            .map(name -> (instants.contains(name) ? standIn : "") + scope.quote(name))
            .collect(joining(", "));

    return describe(with("SELECT " + disguised + " FROM " + incoming), rows).values().stream()
        .filter(column -> !column.equals(result.get(column.name())))
        .map(ResultColumn::name)
        .collect(Collectors.toSet());
  }

  /** Evaluates the transform once more, but only if some column could change a value. */
  private List<LossCount> countLosses(String with, String rows, List<Assignment> assignments) {
    List<Assignment> atRisk =
        assignments.stream().filter(each -> each.narrowing().isLossy() != null).toList();
    if (atRisk.isEmpty()) {
      return List.of();
    }
    String counts =
        atRisk.stream()
            .map(each -> "count(CASE WHEN " + each.narrowing().isLossy() + " THEN 1 END)")
            .collect(joining(", "));
    List<@Nullable String> lossyCounts =
        scope.firstRow(with + "SELECT " + counts + " FROM " + rows + " t");
    List<LossCount> losses = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (int position = 0; position < atRisk.size(); position++) {
      Assignment assignment = atRisk.get(position);
      long count = Long.parseLong(requireNonNull(lossyCounts.get(position)));
      if (count > 0 && assignment.allowed() != null) {
        losses.add(new LossCount(assignment.column().name(), assignment.allowed(), count));
      } else if (count > 0) {
        refusals.add(refusal(assignment, count));
      }
    }
    if (!refusals.isEmpty()) {
      throw ErrorCode.VALUE_REJECTED.exception(
          String.join("; ", refusals) + ". The transform can also convert them itself.");
    }
    return losses;
  }

  private static String refusal(Assignment assignment, long count) {
    Narrowing narrowing = assignment.narrowing();
    String hint = "";
    if (narrowing.rounded() != null) {
      hint = Loss.hint(Loss.ROUND);
    } else if (narrowing.truncated() != null) {
      hint = Loss.hint(Loss.TRUNCATE);
    }
    return "column \"%s\" (%s) would change %,d of the transform's values%s"
        .formatted(assignment.column().name(), assignment.column().declaredType(), count, hint);
  }

  private Map<String, ResultColumn> describe(String with, String rows) {
    return scope.sql().resultOf(with + "SELECT * FROM " + rows + " t LIMIT 0").stream()
        .collect(toMap(ResultColumn::name, column -> column));
  }

  private List<TargetColumn> columnsOf(String importTable) {
    return scope.catalog().columns(scope.schemas().importing(), importTable);
  }

  private String with(String query) {
    return "WITH incoming AS %s (%s) ".formatted(scope.engine().notMaterialized(), query);
  }
}
