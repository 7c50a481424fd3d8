package dev.swapload.job.file;

import static dev.swapload.error.ErrorCode.INVALID_JOB;
import static dev.swapload.job.file.Refusals.messageOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileFaultsTest {
  private static final String TARGET = "target: {url: postgresql://app@db/shop}\n";
  private static final String TABLES = "tables: {t: {files: t.csv}}\n";
  private static final String SOURCE = "source: {url: bigquery://p/d}\n";

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          triggers: {schedule: nightly} => five cron fields
          triggers: {tables: "a*.b"} => * only in TABLE
          triggers: {markers: "gs://b/{run_date}/_SUCCESS"} => no placeholder
          triggers: {topics: built} => projects/PROJECT/topics/TOPIC
          workflow: reload => projects/PROJECT/locations
          wokers: 2 => unknown key "wokers". Did you mean "workers"?
          workers: 0 => workers is "0", but must be a whole number from 1 to 64
          workers: 65 => from 1 to 64
          workers: [1] => must be one value
          workers: ${UNSET} => environment variable UNSET, which is not set
          workers: ${A-4} => does not start a ${NAME}
          workers: ${A:-4 => does not start a ${NAME} or ${NAME:-default}
          workers: ${A:-${UNSET}} => environment variable UNSET, which is not set
          name: a/b => letters, digits, - and _
          timezone: Tokyo => a time zone
          defaults: {columns: {a: {allow: [rounding]}}} => must be round, truncate, strip_nul, nan_as_null or zero_date_as_null
          defaults: {columns: {a: {format: dd/MM/yyyy}}} => defaults.columns.a.format: it must give a whole date
          defaults: {columns: {a: {format: "%T", timezone: UTC}}} => needs a date in the format
          defaults: {columns: {a: {skip: true, from: b}}} => takes no other key
          defaults: {columns: {a: {from: c}, b: {from: c}}} => the same from as another column
          defaults: {new_columns: drop} => fail, add or ignore
          defaults: {missing_columns: } => fail or null
          publish: {timeout: 10} => a duration
          publish: {lock_budget: 0s} => a duration from 1ms
          publish: 10m => must be a mapping
          source: {url: bigquery://p} => bigquery://PROJECT/DATASET
          source: {url: bigquery://p/d, max_bytes_billed: 2 gigabytes} => a size such as 500MB
          source: {url: bigquery://p/d, max_bytes_billed: 10485759} => at least 10MB
          source: {url: bigquery://p/d, labels: {Team: a}} => source.labels.Team must be named with
          source: {url: bigquery://p/d, labels: {1st: a}} => starting with a letter
          source: {url: bigquery://p/d, labels: {team: a.b}} => up to 63 lowercase letters
          source: {url: bigquery://p/d, labels: {swapload_run: a}} => own labels
          staging: /tmp/exports => gs://BUCKET
          staging: gs://b/it's => gs://BUCKET
          staging: gs://b/a* => gs://BUCKET
          staging: gs://b/a\\ => gs://BUCKET
          staging: gs://b/a/.. => must not have a folder
          tables: {} => duplicate key "tables"; the first is on line 2
          defaults: {checks: {max_shrink: 0.5}} => a whole percentage
          checks: {min_rows: 1} => unknown key "min_rows"
          defaults: {files: "{day}.csv"} => {day} is not a placeholder
          --- => second YAML document
          """)
  void namesTheLineAndCauseOfAWrongSetting(String line, String cause) {
    assertThat(fault(TARGET + TABLES + line)).startsWith("mart.yaml, line 3: ").contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          t: {file: a.csv} => Did you mean "files"?
          t: {from: a, files: a.csv} => has from and files
          t: {from: "a` UNION SELECT 1"} => PROJECT.DATASET.TABLE
          t: {from: a.b.c.d} => PROJECT.DATASET.TABLE
          a`b: => not a name that a BigQuery table can have
          t: {query: " "} => is empty
          t: {files: []} => empty list
          t: {files: ftp://b/a.csv} => local paths or gs:// or s3://
          t: {files: a, format: xml} => avro, csv, tsv
          t: {format: csv} => apply only to files
          t: {files: a, csv: {delimiter: ab}} => one character
          t: {files: a, csv: {header: yes}} => true or false
          t: {files: a, csv: {header: 0}} => from 1 to 1000
          t: {files: a, csv: {delimiter: '"'}} => not a double quote
          t: {files: a, csv: {encoding: ansi}} => such as windows-1252
          t: {files: a, csv: {null: }} => has no value
          t: {files: a, csv: {empty_rows: true}} => keep or skip
          t: {expected_rows: -1} => 0 or more
          t: {key: [a, a]} => names a column twice
          t: {indexes: [[]]} => no columns
          t: {export: copy} => must be query or extract
          t: {query: SELECT 1, export: extract} => tables.t has a query, and export: extract reads only
          t: {files: a.csv, export: extract} => Remove export
          t: {skip_unchanged: 1} => true or false
          t: {mode: upsert} => replace, window, merge, append or sync
          t: {files: a, mode: window} => needs window: {column
          t: {files: a, window: {column: d, days: 3}} => needs mode: window
          t: {files: a, delete_missing: true} => need mode: merge
          t: {mode: sync, since: {column: m}} => A sync reads all rows
          t: {files: a, latest_by: m} => needs mode merge or sync
          t: {files: a, mode: merge, since: {column: m}} => files are read whole
          t: {files: a, verify: content} => needs a source that can be queried
          t: {files: a, mode: append, skip_unchanged: true} => is for mode replace
          t: {files: a, wait_for: {file: b}} => needs the key "timeout"
          t: {<<: {key: a}, from: a, from: b} => duplicate key "from"
          t: &self {<<: *self} => refers to the value that it is part of
          日本語日本語日本語日本語日本語日本語日本語日: => 63 bytes
          """)
  void namesTheLineAndCauseOfAWrongTable(String table, String cause) {
    assertThat(fault(TARGET + SOURCE + "staging: gs://b\ntables:\n  " + table))
        .startsWith("mart.yaml, line 5: ")
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          {password: a} => target needs the key "url"
          {ulr: a} => Did you mean "url"?
          {url: oracle://a@h/d} => must be bigquery://PROJECT/DATASET, file://FOLDER, gs://BUCKET/PREFIX, s3://BUCKET/PREFIX, postgresql://
          {url: mysql://a@h/d, schema: s} => cannot be set for mysql://
          {url: mysql://a@h/d, old_schema: D} => Both the live schema and old_schema
          {url: mysql://a@h/swapload} => Give ledger_schema another name
          {url: mysql://a:b@h/d, password: c} => Keep only one
          {url: mysql://a@h/d, cloud_sql: {ip: private}} => target.cloud_sql needs the key "instance"
          """)
  void namesTheLineAndCauseOfAWrongTarget(String target, String cause) {
    assertThat(fault(TABLES + "target: " + target))
        .startsWith("mart.yaml, line 2: ")
        .contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "target:\n  url: mysql://a@h/d\n  password: *hunter2",
        "target:\n  url: mysql://a@h/d\n  password: &hunter2",
        "target:\n  url: mysql://a@h/d\n  password: !hunter2",
        "target:\n  url: mysql://a@h/d\n  password: !a!hunter2",
        "target:\n  url: mysql://a@h/d\n  password: @hunter2",
        "target:\n  url: mysql://a@h/d\n  password: \"hunter2",
        "target:\n  url: mysql://a@h/d\n  password: {hunter2}",
        "target:\n  url: mysql://a@h/d\n  pasword: hunter2",
        "target:\n  url: mysql://a@h/d\n    password:hunter2",
        "target: {url: mysql://a@h/d, password:hunter2}",
        "target: {url: mysql://a@h/d, password: a,hunter2}",
        "target: {url: oracle://a:hunter2@h/d}",
        "target: mysql://a:hunter2@h/d",
        TARGET + "source: {url: oracle://a:hunter2@h/d}",
        TARGET + "source: {url: mysql://a:hunter2@h}",
        TARGET + "workers: ${SECRET}",
        TARGET + "workers: ${A:-hunter2}",
        "target: {url: '${A:-mysql://a:hunter2@h}'}",
        "target: {url: '${A:-mysql://a:b${hunter2}@h/d}'}",
        "target: {url: mysql://a@h/d, password: '${A:-b${hunter2}}'}",
        "target: {url: mysql://a@h/d, password: '${hunter2:-b'}",
      })
  void neverShowsAPassword(String yaml) {
    assertThat(fault(TABLES + yaml)).contains("line").doesNotContain("hunter2");
  }

  @Test
  void leavesRoomForItsOwnLabels() {
    String labels = IntStream.range(0, 62).mapToObj(n -> "k" + n + ": v").collect(joining(", "));

    assertThat(fault(TARGET + TABLES + "source: {url: bigquery://p/d, labels: {" + labels + "}}"))
        .contains("has 62 labels", "room for 61");
  }

  @Test
  void saysWhatIsMissing() {
    assertThat(fault("# nothing\n")).contains("empty");
    assertThat(fault(TARGET)).contains("needs the key \"tables\"");
    assertThat(fault(TARGET + "tables:\n")).contains("at least one table");
    assertThat(fault(TARGET + "tables:\n  t:")).contains("line 3", "source.url");
    assertThat(fault(TARGET + SOURCE + "tables:\n  t:")).contains("line 4", "staging: gs://");
    assertThat(fault(TABLES + "target: {url: bigquery://p/d}"))
        .contains("line 2", "target is BigQuery, so the job needs staging: gs://BUCKET/PREFIX.");
  }

  @Test
  void namesCharactersThatCannotBeSeen() {
    assertThat(fault("workers:\u00a04\n" + TARGET + TABLES)).contains("line 2", "no-break");
    assertThat(fault(TARGET + "tables:\n\torders:\n")).contains("line 3", "tab");
    assertThat(fault(TARGET + "tables:\n  a\0b:\n")).contains("line 3", "control character");
  }

  @Test
  void refusesEndlessNesting() {
    assertThat(fault("[".repeat(20_000))).startsWith("mart.yaml, line 1: ").contains("20 levels");
  }

  @Test
  void refusesAliasesThatStandForTooMuch() {
    String lists =
        IntStream.range(1, 40)
            .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
            .collect(joining("", "a0: &a0 x\n", ""));
    String keys = IntStream.range(0, 20_000).mapToObj(n -> "k" + n).collect(joining(", "));
    String merges = "a: &a {" + keys + "}\nb: [" + "{<<: *a}, ".repeat(9_000) + "]";
    String text = "a: &a " + "x".repeat(400_000) + "\nb: [" + "*a, ".repeat(90_000) + "]";

    for (String bomb : List.of(lists, merges, text)) {
      assertThat(fault(bomb)).contains("aliases written out", "200,000");
    }
  }

  @Test
  void refusesWhatIsNotAJobFile(@TempDir Path folder) throws IOException {
    Path large = Files.writeString(folder.resolve("large.yaml"), "#".repeat((1 << 20) + 1));
    Path binary = Files.write(folder.resolve("shard.avro"), new byte[] {'O', (byte) 0xff});

    assertThat(fault(large)).contains("large.yaml", "1 MB");
    assertThat(fault(binary)).contains("shard.avro", "UTF-8");
    assertThat(fault(folder.resolve("gone.yaml"))).contains("gone.yaml", "no such job file");
    assertThat(fault(folder)).contains("Cannot read");
  }

  private static String fault(Path file) {
    return messageOf(INVALID_JOB, () -> JobFile.read(file, Map.of()));
  }

  private static String fault(String yaml) {
    return messageOf(
        INVALID_JOB, () -> JobFile.parse(yaml, "mart.yaml", "/", Map.of("SECRET", "hunter2")));
  }
}
