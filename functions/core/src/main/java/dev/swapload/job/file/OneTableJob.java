package dev.swapload.job.file;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Job;
import dev.swapload.job.Pace;
import dev.swapload.job.PublishPolicy;
import dev.swapload.job.RunnerKind;
import dev.swapload.job.Schemas;
import dev.swapload.job.TableSpec;
import dev.swapload.job.Triggers;
import dev.swapload.job.yaml.TableEntries;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The job that {@code swapload load} runs, held to the same rules as a job file. */
public final class OneTableJob {
  private OneTableJob() {}

  public static Job of(
      DatabaseSpec target, @Nullable String ledgerSchema, TableSpec table, int workers) {
    SqlNames.checked(target.engine(), "The table's name", table.name());
    if (workers < 1 || workers > Job.MAX_WORKERS) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--workers must be from 1 to " + Job.MAX_WORKERS + ".");
    }
    Schemas usual = target.schemas();
    String ledger = requireNonNullElse(ledgerSchema, usual.ledger());
    Schemas schemas = new Schemas(usual.live(), usual.importing(), usual.old(), ledger);
    return new Job(
        // The prefix keeps a load from superseding the run of a job file with the table's name.
        Job.LOAD_PREFIX + table.name(),
        null,
        target.withSchemas(SqlNames.checked(target.engine(), schemas)),
        null,
        workers,
        Pace.UNLIMITED,
        List.of(),
        ZoneOffset.UTC,
        PublishPolicy.DEFAULTS,
        Map.of(),
        Triggers.NONE,
        RunnerKind.JOB,
        null,
        List.of(table),
        null,
        TableEntries.NONE);
  }
}
