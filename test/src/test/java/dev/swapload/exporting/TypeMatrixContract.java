package dev.swapload.exporting;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.exporting.Specimens.Specimen;
import dev.swapload.format.Expected;
import dev.swapload.format.Formats;
import dev.swapload.format.ShardReader;
import dev.swapload.job.Job;
import dev.swapload.job.RunOptions;
import dev.swapload.job.RunParameters;
import dev.swapload.job.Schemas;
import dev.swapload.source.Export;
import dev.swapload.source.ExportStatus;
import dev.swapload.source.Exports;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.target.database.context.Services;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.target.database.engine.Chunk;
import dev.swapload.target.database.engine.Session;
import dev.swapload.value.BytesForm;
import dev.swapload.value.DiscardingSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.ValueSink;
import dev.swapload.value.sink.Conversions;
import dev.swapload.wiring.Wiring;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Every type of a source against every type of a target. Each pair is first tried alone. Those that
 * are not refused then load in one run, and what the two servers print must mean the same.
 */
abstract class TypeMatrixContract extends SourceFixture {
  private List<Specimen> sent;
  private List<Specimen> targets;
  private List<SourceColumn> exported;
  private byte[] shard;

  @Test
  void everyPairIsExactOrRefused() throws Exception {
    sent = Specimens.of(source.engine());
    Map<String, Specimen> byType = new LinkedHashMap<>();
    Specimens.of(db.engine()).forEach(specimen -> byType.putIfAbsent(specimen.type(), specimen));
    targets = List.copyOf(byType.values());
    source.execute(
        Specimens.preparation(source.engine()),
        "CREATE TABLE t (" + list(sent.size(), i -> "c" + i + " " + sent.get(i).type()) + ")",
        "INSERT INTO t VALUES (" + list(sent.size(), i -> sent.get(i).literal()) + ")");
    db.execute(
        Specimens.preparation(db.engine()),
        "CREATE TABLE trial ("
            + list(targets.size(), i -> "c" + i + " " + targets.get(i).type())
            + ")");
    List<String> printed =
        source
            .rows(
                "SELECT "
                    + list(sent.size(), i -> sent.get(i).printed(source.engine(), "c" + i))
                    + " FROM t")
            .get(0);

    Map<Integer, List<Integer>> accepted = tryEachPair();
    loadWithVerification(accepted);

    List<String> changed = new ArrayList<>();
    accepted.forEach(
        (number, columns) -> {
          Specimen to = targets.get(number);
          String select = list(columns.size(), i -> to.printed(db.engine(), "c" + columns.get(i)));
          List<String> arrived = db.rows("SELECT " + select + " FROM t" + number).get(0);
          for (int i = 0; i < columns.size(); i++) {
            Specimen from = sent.get(columns.get(i));
            if (!Meaning.isKept(
                from.meaning(), printed.get(columns.get(i)), to.meaning(), arrived.get(i))) {
              changed.add("%s became %s %s".formatted(from, to.type(), arrived.get(i)));
            }
          }
        });
    assertThat(changed).isEmpty();
    List<Integer> intoText = accepted.get(targets.indexOf(byType.get("text")));
    assertThat(
            IntStream.range(0, sent.size()).filter(i -> !intoText.contains(i)).mapToObj(sent::get))
        .as("what a text column refuses")
        .allMatch(specimen -> specimen.meaning() == Meaning.BYTES);
    assertThat(accepted.values().stream().mapToInt(List::size).sum()).isGreaterThan(300);
  }

  /** Returns, for the number of each target type that takes any, the source's columns that fit. */
  private Map<Integer, List<Integer>> tryEachPair() throws Exception {
    readingJob("{t: {}}");
    Job job = readJob();
    Services services = new Wiring(environment).forJob(job, event -> {});
    export(job, services);
    String live = db.liveSchema();
    Schemas schemas = new Schemas(live, live, live, db.ledgerSchema());
    Map<Integer, List<Integer>> accepted = new LinkedHashMap<>();
    try (Session session = services.database().connect()) {
      List<TargetColumn> columns = session.catalog(schemas).columns(live, "trial");
      for (int to = 0; to < columns.size(); to++) {
        TargetColumn column = columns.get(to);
        for (int from = 0; from < sent.size(); from++) {
          if (Conversions.mismatch(exported.get(from), column).isEmpty()
              && BytesForm.neededFor(exported.get(from), column).isEmpty()
              && loads(job, session, schemas, from, column)) {
            accepted.computeIfAbsent(to, number -> new ArrayList<>()).add(from);
          }
        }
      }
    }
    return accepted;
  }

  private void export(Job job, Services services) throws InterruptedException, IOException {
    RunParameters parameters = RunOptions.DEFAULTS.parameters(job, Instant.now());
    SourceTable table =
        services
            .source()
            .describe(
                new SourceRequest(
                    job.source(), "mart", "run", null, job.tables().get(0), parameters, null));
    exported = table.columns();
    Export export =
        new Export("t", table.query(), folder + "/s-*.avro", parameters, Instant.now(), null);
    try (Exports exports = services.source().open(List.of(table.query()))) {
      while (exports.ensureStarted(export) instanceof ExportStatus.Running) {
        Thread.sleep(10);
      }
      ExportStatus.Done done = (ExportStatus.Done) exports.ensureStarted(export);
      assertThat(List.of(done.files(), done.rows())).containsExactly(1L, 1L);
      shard = Files.readAllBytes(Path.of(done.written().get(0).object().uri()));
    }
  }

  private boolean loads(Job job, Session session, Schemas schemas, int from, TargetColumn to) {
    BulkLoader loader = session.importer(schemas).loaders("trial").open(List.of(to), 1 << 20);
    ValueSink sink = Conversions.sink(exported.get(from), to, loader.writer());
    List<ValueSink> sinks =
        new ArrayList<>(Collections.nCopies(sent.size(), DiscardingSink.INSTANCE));
    sinks.set(from, sink);
    try (ShardReader reader =
        Formats.choose("s.avro", job.tables().get(0).format())
            .open(
                new ByteArrayInputStream(shard),
                new Expected(exported, List.of(), name -> false))) {
      reader.bind(sinks);
      session.inTransaction(() -> loader.load(new OneRow(reader, loader.writer())));
      sink.finish();
      return true;
    } catch (SwaploadException e) {
      assertThat(e.code())
          .as("%s into %s: %s", sent.get(from), to, e)
          .isEqualTo(ErrorCode.VALUE_REJECTED);
      return false;
    }
  }

  private void loadWithVerification(Map<Integer, List<Integer>> accepted) {
    List<String> tables = new ArrayList<>();
    List<String> statements = new ArrayList<>();
    accepted.forEach(
        (number, columns) -> {
          String type = targets.get(number).type();
          statements.add(
              "CREATE TABLE t%d (%s)"
                  .formatted(number, list(columns.size(), i -> "c" + columns.get(i) + " " + type)));
          tables.add("t" + number + ": {from: t, new_columns: ignore, verify: content}");
        });
    db.execute(statements.toArray(String[]::new));
    readingJob("{" + String.join(", ", tables) + "}");
    onJob("run").assertPublished();
  }

  private static String list(int size, IntFunction<String> item) {
    return IntStream.range(0, size).mapToObj(item).collect(joining(", "));
  }

  private static final class OneRow implements Chunk {
    private final ShardReader reader;
    private final RowWriter writer;
    private long rows;

    OneRow(ShardReader reader, RowWriter writer) {
      this.reader = reader;
      this.writer = writer;
    }

    @Override
    public boolean fill() {
      writer.buffer().clear();
      if (!reader.hasNext()) {
        return false;
      }
      writer.beginRow();
      reader.next();
      writer.endRow();
      rows++;
      return true;
    }

    @Override
    public long rows() {
      return rows;
    }

    @Override
    public long rowInShard(long sentAs) {
      return sentAs;
    }
  }
}
