package dev.swapload.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.cli.init.ExportDraft;
import dev.swapload.cli.init.ExportFolder;
import dev.swapload.cli.init.JobDraft;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.Wildcard;
import dev.swapload.source.ExportTasks;
import dev.swapload.source.Source;
import dev.swapload.util.Spelling;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a job file for a dataset, a database or a folder of exports.",
    footer = {
      "%nExamples:",
      "  swapload init exports/ --to mysql://app@10.0.0.3/shop",
      "  swapload init bigquery://my-project/mart --staging gs://my-bucket/swapload",
      "  swapload init postgresql://reader@10.0.0.4/shop --to gs://my-bucket/shop"
    })
final class InitCommand extends BaseCommand {
  @Parameters(
      paramLabel = "SOURCE",
      description =
          "bigquery://PROJECT/DATASET, a folder, the ARN of an Aurora or RDS cluster or snapshot,"
              + " or a database URL. A database's password comes from the environment variable"
              + " SOURCE_PASSWORD.")
  String source = "";

  @Option(
      names = "--to",
      paramLabel = "URL",
      description = "The target. Without it, the job reads the environment variable TARGET_URL.")
  @Nullable String target;

  @Option(
      names = "--staging",
      paramLabel = "URI",
      description = "The folder in which a run keeps its exports, such as gs://BUCKET/PREFIX.")
  @Nullable String staging;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "replace, or sync to change only the rows that differ. Default: replace.")
  WholeTableMode mode = WholeTableMode.REPLACE;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description =
          "The database to read, if the source is an Aurora or RDS export that has several.")
  @Nullable String database;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      description = "The source's PostgreSQL schema. Default: public.")
  @Nullable String schema;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "The job file to write, which must not exist yet. Default: named after the source.")
  @Nullable Path output;

  /** What {@code --json} prints. */
  private record Written(String state, String file, List<String> tables, List<String> warnings) {}

  @Override
  int execute(ResultPrinter printer) {
    List<String> warnings = new ArrayList<>();
    Optional<ExportDraft> export =
        new JobDraft(source, target, staging).namesFolder()
            ? ExportDraft.find(wiring().store(), source, database, schema, warnings)
            : Optional.empty();
    JobDraft draft =
        new JobDraft(
            export.map(ExportDraft::url).orElse(source),
            sourceKeys(export.map(ExportDraft::database).orElse(database)),
            target,
            staging,
            mode.spec().mode());
    Path file = requireNonNullElse(output, Path.of(draft.name() + ".yaml"));
    Job job = draft.parse(environment());
    List<JobDraft.Table> tables =
        export.map(ExportDraft::tables).orElseGet(() -> tables(job, file, warnings));
    if (tables.isEmpty()) {
      throw ErrorCode.SOURCE_ERROR.exception("The source has no table that this account can see.");
    }
    write(file, draft.text(tables));
    String variables =
        draft.variables().isEmpty()
            ? ""
            : "set " + String.join(" and ", draft.variables()) + ", then ";
    List<String> names = tables.stream().map(JobDraft.Table::name).sorted().toList();
    Written written = new Written("written", file.toString(), names, warnings);
    String contents =
        names.contains(Wildcard.NAME)
            ? "all tables of the source"
            : Spelling.counted(names.size(), "table");
    String text =
        "Wrote %s with %s.\nNext: %s`swapload check %1$s`.".formatted(file, contents, variables);
    return printer.print(written, () -> text, warnings, null);
  }

  private Map<String, String> sourceKeys(@Nullable String chosenDatabase) {
    Map<String, String> keys = new HashMap<>();
    Optional.ofNullable(chosenDatabase).ifPresent(name -> keys.put("database", name));
    Optional.ofNullable(schema).ifPresent(name -> keys.put("schema", name));
    return keys;
  }

  private List<JobDraft.Table> tables(Job job, Path file, List<String> warnings) {
    if (job.source() == null) {
      return new ExportFolder(wiring().store(), source.replaceFirst("^file://", ""))
          .tables(requireNonNull(file.toAbsolutePath().normalize().getParent()), warnings);
    }
    Source opened = wiring().sourceOf(job, progress());
    Optional<ExportTasks> tasks = opened.tasks();
    if (tasks.isPresent()) {
      // Listing the tables would take an export task, which AWS bills.
      tasks.get().requireExportable();
      return List.of(new JobDraft.Table(Wildcard.NAME, List.of(), List.of()));
    }
    return opened.tables(job.source(), RunOptions.DEFAULTS.parameters(job, Instant.now())).stream()
        .map(table -> new JobDraft.Table(table.name(), List.of(), table.key()))
        .toList();
  }

  private static void write(Path file, String text) {
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          e, file + " exists already. Name another with --output.");
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot write the job file: " + e);
    }
  }
}
