package dev.swapload.target.database.publish;

import dev.swapload.job.Job;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Spelling;
import java.util.List;

/** Tells the user what a publish without its rejected rows means in the table's mode. */
final class RejectWarnings {

  private RejectWarnings() {}

  /** Call it in the transaction that records the publish. */
  static void record(RunContext context, int number, long rejected) {
    Plan plan = context.plan();
    TablePlan table = plan.table(number);

    if (rejected > 0) {
      String job = context.run().job();
      context
          .runRow()
          .warn(
              "Table %s is published without %s. `swapload rejects%s` lists them.%s"
                  .formatted(
                      table.name(),
                      Spelling.counted(rejected, "rejected row"),
                      job.startsWith(Job.LOAD_PREFIX) ? " URL --job " + job : "",
                      consequence(table)));
    }
    int decider = table.keysTable() == null ? number : plan.tableNames().indexOf(table.keysTable());
    if (plan.decidesDeletes(decider)
        && (decider == number ? rejected : context.shards().badRows(decider)) > 0
        && hasUnknownKey(context, plan.table(decider), table)) {
      context
          .runRow()
          .warn(
              "Table %s: no row is deleted, since the key of a rejected row is not known. Deletes resume once that row is corrected."
                  .formatted(table.name()));
    }
  }

  private static boolean hasUnknownKey(RunContext context, TablePlan decider, TablePlan table) {
    ColumnAggregate nulls =
        new ColumnAggregate(table.inPlace().key().get(0), ColumnAggregate.Kind.NULLS);
    return !"0"
        .equals(
            context
                .checkQueries()
                .aggregates(SideTables.rejectedKeys(decider.name()), List.of(nulls))
                .get(0));
  }

  private static String consequence(TablePlan table) {
    String text = "";
    if (table.appends()) {
      text =
          " No later run reads the rejected rows again, so append the corrected rows as a new"
              + " batch.";
    } else if (table.window() != null && table.sparesRejectsInWindow()) {
      text =
          " Until the days %s are loaded again, the rejected rows are missing or keep their earlier versions."
              .formatted(table.window().days());
    } else if (table.window() != null) {
      text =
          " Until the days %s are loaded again, the rejected rows are missing."
              .formatted(table.window().days());
    } else if (table.change().since() != null) {
      text = " Its watermark does not advance until the rejected rows are corrected.";
    }
    return text
        + (table.checks().content()
            ? " verify: content could not compare its sums and checksums."
            : "");
  }
}
