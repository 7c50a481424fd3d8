package dev.swapload.wiring.builtin;

import static dev.swapload.job.yaml.ValueType.FLAG;
import static dev.swapload.job.yaml.ValueType.UNREAD;
import static dev.swapload.job.yaml.ValueType.choice;

import dev.swapload.format.Formats;
import dev.swapload.job.Job;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.file.BatchTargetRules;
import dev.swapload.job.file.Folders;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Reporter;
import dev.swapload.run.Runner;
import dev.swapload.store.Stores;
import dev.swapload.target.batch.FolderWriter;
import dev.swapload.wiring.TargetProvider;
import dev.swapload.wiring.Wiring;
import java.util.stream.Stream;

/** Registers the folders of this machine and of all object stores as targets. */
public record FolderTargetProvider() implements TargetProvider {
  private static final String FOLDER_NAME = "[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_. -]*";
  private static final String NO_SQL = "A folder runs no SQL. ";
  private static final String ELSEWHERE =
      " in the job that loads the files, or in a query if the source takes one.";
  private static final Keys KEYS = new Keys();
  private static final Key<YamlValue> URL =
      KEYS.required("url", UNREAD)
          .means(
              "The folder to write to: `gs://BUCKET/PREFIX`, `s3://BUCKET/PREFIX` or"
                  + " `file://FOLDER`.");
  private static final Key<String> FORMAT =
      KEYS.optional("format", choice(Formats.written()), "avro")
          .means("The format of the [files](targets.md#files) that are written.");
  private static final Key<Boolean> GZIP =
      KEYS.optional("gzip", FLAG, "false")
          .means("`true` compresses `csv` and `json` files with gzip.");

  @Override
  public Kind kind() {
    Stream<String> buckets = Stores.schemes().stream().map(scheme -> scheme + "://BUCKET/PREFIX");
    return new Kind(
        "a folder", Stream.concat(Stream.of("file://FOLDER"), buckets).toList(), KEYS, null);
  }

  @Override
  public TargetSpec read(Section target) {
    String format = target.get(FORMAT);
    boolean gzip = target.get(GZIP);
    target.refuseIf(
        GZIP,
        gzip && (format.equals("avro") || format.equals("parquet")),
        "is for csv and json. Avro and Parquet are always compressed, with Snappy. Remove it.");
    return new TargetSpec.Folder(Folders.anywhere(target.get(URL)), gzip ? format + ".gz" : format);
  }

  @Override
  public void checkTable(TargetSpec target, TableSpec table, YamlValue entry) {
    BatchTargetRules rules = new BatchTargetRules(target, entry);
    rules.refuseIf(
        table.columns().allowsRounding(),
        "a column's allow: [round]",
        "The files keep every value as it is. Round the column" + ELSEWHERE);
    rules.refuseIf(
        !table.files().isEmpty(),
        "files",
        "Load them into a database or BigQuery, or copy them as they are.");
    rules.refuseIf(
        table.mode().mode() == Mode.MERGE || table.mode().mode() == Mode.APPEND,
        "mode: merge or append",
        "Each run writes files of its own. Use mode: window, which keeps the files of every day.");
    rules.refuseIf(
        table.mode().mode() == Mode.SYNC,
        "mode: sync",
        "Each run writes files of its own. Use mode: replace, which writes all of the source's"
            + " rows.");
    boolean hasWhere = table.mode().window() != null && table.mode().window().where() != null;
    rules.refuseIf(hasWhere, "window.where", NO_SQL + "Put the condition" + ELSEWHERE);
    rules.refuseIf(table.transform() != null, "transform", NO_SQL + "Reshape the rows" + ELSEWHERE);
    boolean hasSql = !table.checks().assertions().isEmpty();
    rules.refuseIf(hasSql, "checks.sql", NO_SQL + "Put the check in the job that loads the files.");
    BatchTargetRules.check(target, table, entry);
    if (!table.name().matches(FOLDER_NAME)) {
      throw entry.fault(
          "is not a name that a folder can have. Choose another, and name the source table with"
              + " from.");
    }
  }

  @Override
  public void checkJob(Job job, YamlMapping file) {
    BatchTargetRules.check(job, file);
    if (!job.assertions().isEmpty()) {
      throw file.required("checks")
          .fault("cannot run in a folder. Put them in the job that loads the files.");
    }
  }

  @Override
  public Runner runner(Job job, Wiring wiring, Reporter reporter) {
    return wiring.batchRunner(
        job, new FolderWriter(wiring.store(), (TargetSpec.Folder) job.target()), reporter);
  }
}
