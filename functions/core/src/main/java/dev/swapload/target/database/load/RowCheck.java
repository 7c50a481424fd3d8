package dev.swapload.target.database.load;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Expected;
import dev.swapload.format.ShardReader;
import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.report.Event;
import dev.swapload.report.Rejects;
import dev.swapload.run.Findings;
import dev.swapload.run.append.BatchIndex;
import dev.swapload.run.append.RepeatFinder;
import dev.swapload.source.Export;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Exports;
import dev.swapload.source.files.FileReading;
import dev.swapload.source.files.ShardListing;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checkpoint;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.target.database.context.KeylessWindow;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.context.ShardLocation;
import dev.swapload.target.database.engine.RowJudge;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.AppendedBatches;
import dev.swapload.target.database.ledger.Reject;
import dev.swapload.target.database.ledger.RejectRows;
import dev.swapload.target.database.ledger.Run;
import dev.swapload.target.database.plan.Plan;
import dev.swapload.target.database.plan.TableDefinition;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.Deadline;
import dev.swapload.util.Spelling;
import dev.swapload.value.LossTally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code check --rows}: reads every row that a run would load, tries it in a table that it
 * drops again, and reports the bad ones as that run would. It writes nothing to the ledger.
 *
 * @param run a run that is planned and never begun
 */
public record RowCheck(Services services, Run run, Findings findings) {

  private static final Duration EXPORT_POLL = Duration.ofMillis(250);

  public void check() {
    Plan plan = run.plan();
    try (Exports exports = services.source().open(plan.exports())) {
      for (int table = 0; table < plan.tables().size(); table++) {
        int number = table;
        // Every row is read without a comparison, so there are no gone keys to export.
        if (plan.ownerOfGoneKeys(number).isPresent()) {
          continue;
        }
        findings.checkEachTable(
            List.of(plan.ownerOf(number)), TablePlan::name, owner -> check(number, exports));
      }
    } finally {
      Plan.Staged staged = plan.staged();
      if (staged != null) {
        findings.check(() -> services.store().deleteFolder(staged.folder()));
      }
    }
  }

  private void check(int number, Exports exports) {
    TablePlan table = run.table(number);
    List<StoredObject> files =
        table.export() == null
            ? ShardListing.ofFiles(services.store(), table.files())
            : export(number, exports);
    MaxRejects limit = run.plan().maxRejects(number);
    String name = run.plan().ownerOf(number).name();
    try (Session session = services.database().connect();
        RowJudge.Trial trial = openTrial(session, table)) {
      TableSurvey survey = new TableSurvey(session, trial, table, name);
      survey.readAll(files);
      RejectReport report = new RejectReport(survey.bad, survey.counts, survey.places, survey.gaps);
      services
          .reporter()
          .report(
              new Event(
                  Event.Level.INFO,
                  run.job(),
                  null,
                  name,
                  null,
                  "read %s and found %s"
                      .formatted(
                          Spelling.counted(survey.rows, "row"),
                          Spelling.counted(survey.bad, "bad row"))));
      long allowed = MaxRejects.allowed(limit, survey.rows);
      if (survey.bad > allowed) {
        throw report.overLimit(run.plan(), number, allowed).toException();
      }
      Optional<Failure> loss =
          KeylessWindow.failure(session.checkQueries(run.plan().schemas()), table, survey.bad);
      if (loss.isPresent()) {
        throw loss.get().toException();
      }
      if (survey.bad > 0) {
        findings.warn("Table " + name + ": " + report.describe(", which max_rejects allows."));
      }
    }
  }

  private RowJudge.Trial openTrial(Session session, TablePlan table) {
    RowJudge judge = session.rowJudge(run.plan().schemas());
    TableDefinition staged =
        table.transformStep() == null ? table.definition() : table.transformStep().incoming();
    return judge.openTrial(
        staged,
        table.loadedColumns(),
        staged.exists()
            ? judge.rulesOf(table.name()).all()
            : ImportRules.of(
                judge,
                table,
                table.transformStep() == null || table.checks().maxRejects() != null));
  }

  private List<StoredObject> export(int number, Exports exports) {
    Export export = ShardLocation.export(run, number, 1);
    ExportStatus status = exports.ensureStarted(export);
    while (status instanceof ExportStatus.Running) {
      Deadline.sleep(EXPORT_POLL);
      status = exports.ensureStarted(export);
    }
    if (status instanceof ExportStatus.Failed failed) {
      throw ErrorCode.EXPORT_FAILED.exception(
          "export job %s failed: %s", export.id(), failed.cause());
    }
    return ExportStage.listShards(services.store(), export);
  }

  /** Adds up the surveys of one table's files. */
  private final class TableSurvey {

    final List<RejectRows.Count> counts = new ArrayList<>();
    final List<Rejects.Row> places = new ArrayList<>();
    final List<String> gaps = new ArrayList<>();
    long rows;
    long bad;

    private final Session session;
    private final RowJudge.Trial trial;
    private final TablePlan table;
    private final String name;
    private final ShardColumns columns;

    TableSurvey(Session session, RowJudge.Trial trial, TablePlan table, String name) {
      this.session = session;
      this.trial = trial;
      this.table = table;
      this.name = name;
      columns =
          new ShardColumns(
              table, new ColumnMapping(table.columns(), trial.columns()), new LossTally(List.of()));
    }

    void readAll(List<StoredObject> files) {
      FileReading reading =
          new FileReading(
              services.store(), table.format(), columns.expected(), /* takesBadRows= */ true);
      boolean appends =
          table.appends()
              && table.changesInPlace()
              && table.export() == null
              && session.ledger().schema().exists();
      BatchIndex batches =
          appends
              ? AppendedBatches.of(session.ledger(), run.plan().schemas(), table.name()).index()
              : new BatchIndex(List.of());
      for (StoredObject file : batches.newAmong(files, services.store())) {
        try {
          long repeated =
              appends
                  ? new RepeatFinder(
                          reading, batches, table.fileRules().repeatedRows(), file, trial::empty)
                      .examine()
                      .repeated()
                  : 0;
          read(file, reading, repeated);
        } catch (SwaploadException e) {
          throw e.at("shard " + file.uri());
        }
      }
    }

    private void read(StoredObject file, FileReading reading, long repeated) {
      Expected expected = reading.expected().at(file.uri());
      try (ShardBytes stored =
              ShardBytes.open(services.store(), file, reading.formatOf(file), Checkpoint.START);
          ShardReader reader =
              columns.completed(stored.reader(expected), expected, run.plan().parameters())) {
        if (reader.columns().isEmpty()) {
          return;
        }
        ShardColumns own = columns.with(new LossTally(List.of()));
        CarefulReader careful =
            new CarefulReader(
                reader,
                own,
                own.connect(reader.columns(), trial::loader),
                repeated,
                /* keepsText= */ false);
        reader.skip(repeated);
        RejectTally tally = new RejectTally(RejectTally.PLACES);
        Failure gap =
            new Survey(careful, new RowSender(session, careful.loader(), bytes -> {}), tally)
                .run(
                    bad < Survey.MOST_REFUSALS ? Survey.MOST_REFUSALS : RejectTally.PLACES,
                    () -> {
                      trial.empty();
                      return true;
                    });
        stored.drain(() -> {});
        if (tally.rows() == 0) {
          careful.finish();
        }
        rows += careful.rows() - repeated;
        add(file, tally, gap);
      }
    }

    private void add(StoredObject file, RejectTally tally, @Nullable Failure gap) {
      bad += tally.rows();
      for (Reject reject : tally.kept()) {
        counts.add(new RejectRows.Count(reject.code(), reject.kind(), reject.weight()));
        if (reject.number() == 0 && places.size() < RejectTally.PLACES) {
          places.add(
              new Rejects.Row(
                  name, file.uri(), reject.row(), reject.column(), reject.cause(), null));
        }
      }
      if (gap != null) {
        gaps.add(RejectReport.gap(file.uri(), gap));
      }
    }
  }
}
