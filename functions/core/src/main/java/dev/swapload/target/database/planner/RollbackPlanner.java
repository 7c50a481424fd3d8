package dev.swapload.target.database.planner;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Job;
import dev.swapload.job.Schemas;
import dev.swapload.job.TableSpec;
import dev.swapload.report.RowChanges;
import dev.swapload.run.RunState;
import dev.swapload.target.database.context.Ownership;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.ledger.TableStatus;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Plans the run that undoes a job's last publish, by publishing the tables that it displaced. */
public record RollbackPlanner(Session session, Job job) {
  /** The caller holds the admission lock. Adds to the warnings. */
  public Plan plan(List<String> warnings) {
    Run last = lastPublish();
    Schemas schemas = last.plan().schemas();
    List<TablePlan> restored = new ArrayList<>();
    for (TablePlan table : last.plan().tables()) {
      if (!table.goesLive()) {
        continue;
      }
      if (!isLeftBy(last, schemas.live(), table.name())) {
        throw refusal(
            (session.ledger().runRow(last).state() == RunState.PUBLISHED
                    ? "table %s has been published again since run %s."
                    : "table %s was never swapped by run %s.")
                .formatted(table.name(), last.id()));
      }
      String kept = table.swaps() ? table.name() : SideTables.undo(table.name(), last.id());
      if (table.swaps() && !table.definition().exists()) {
        warnings.add(
            "Table %s was created by run %s, so it stays as it is."
                .formatted(table.name(), last.id()));
      } else if (isLeftBy(last, schemas.old(), kept)
          && session.catalog(schemas).identity(schemas.old(), kept).isPresent()) {
        restored.add(
            table.restoring(table.swaps() ? oldRows(schemas, kept) : 0, cascadesNow(table)));
      } else {
        throw refusal(
            "%s.%s no longer holds the table that run %s displaced%s."
                .formatted(
                    schemas.old(),
                    kept,
                    last.id(),
                    last.plan().publish().keepOld()
                        ? ", as it has been pruned, dropped or replaced"
                        : ", as keep_old was false"));
      }
    }
    if (restored.isEmpty()) {
      throw refusal(
          "run %s only created tables, so there are no earlier ones.".formatted(last.id()));
    }
    warnOfCascades(last, warnings);
    List<String> changed =
        session
            .catalog(schemas)
            .changedSince(
                restored.stream().filter(TablePlan::swaps).map(TablePlan::definition).toList());
    requireNoAddedColumns(last, changed);
    if (!changed.isEmpty()) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "The definition, grants or dependents of %s changed after run %s, and a rollback would"
              + " undo that. Reload the earlier rows instead.",
          String.join(", ", changed), last.id());
    }
    return new Plan(
        schemas.reversed(),
        job.workers(),
        job.pace(),
        job.publish(),
        last.plan().parameters(),
        null,
        restored,
        List.of(),
        Map.of(),
        last.id(),
        Map.of());
  }

  /** The job may have been given the option after a rollback was refused for the lack of it. */
  private boolean cascadesNow(TablePlan table) {
    return job.tables().stream()
        .anyMatch(spec -> spec.name().equals(table.name()) && spec.mode().cascades());
  }

  private void warnOfCascades(Run last, List<String> warnings) {
    for (TableStatus table : session.ledger().tables(last).all()) {
      RowChanges changes = table.changes();
      if (changes != null && changes.cascaded() > 0) {
        warnings.add(
            "Rows that foreign keys deleted or changed along with those of %s are not restored (%s)."
                .formatted(
                    last.table(table.number()).name(),
                    Spelling.counted(changes.cascaded(), "row")));
      }
    }
  }

  private void requireNoAddedColumns(Run last, List<String> changed) {
    String added =
        last.plan().tables().stream()
            .filter(table -> changed.contains(table.name()))
            .flatMap(
                table -> table.addedColumns().stream().map(column -> table.name() + "." + column))
            .collect(joining(", "));
    if (!added.isEmpty()) {
      throw ErrorCode.DEFINITION_CHANGED.exception(
          "Run %s added the columns %s, and a rollback would take them from the application. Drop"
              + " them first, or reload the earlier rows.",
          last.id(), added);
    }
  }

  private Run lastPublish() {
    Ledger ledger = session.ledger();
    Stream<TableSpec> tables = ledger.schema().exists() ? job.tables().stream() : Stream.empty();
    Run last =
        tables
            .flatMap(
                table ->
                    ledger
                        .generations()
                        .find(job.database().schemas().live(), table.name())
                        .stream())
            .map(Generation::run)
            .distinct()
            .flatMap(id -> ledger.runs().find(id).stream())
            .filter(run -> run.job().equals(job.name()))
            .max(Comparator.comparing(run -> ledger.runRow(run).status().startedAt()))
            .orElseThrow(() -> refusal("none of its tables was last published by this job."));
    if (last.plan().isRollback()) {
      throw refusal(
          "its last publish, run %s, is rolled back already.".formatted(last.plan().undoes()));
    }
    return last;
  }

  private boolean isLeftBy(Run run, String schema, String table) {
    return Ownership.find(session, run.plan().schemas(), schema, table)
        .filter(found -> found.run().equals(run.id()))
        .isPresent();
  }

  private long oldRows(Schemas schemas, String table) {
    return session
        .ledger()
        .generations()
        .find(schemas.old(), table)
        .map(Generation::rows)
        .orElseGet(() -> session.catalog(schemas).count(schemas.old(), table));
  }

  private SwaploadException refusal(String cause) {
    return ErrorCode.NO_ROLLBACK.exception("Cannot roll back job " + job.name() + ": " + cause);
  }
}
