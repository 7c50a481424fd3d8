package dev.swapload.testing.google;

import static dev.swapload.testing.google.BigQueryColumn.column;
import static dev.swapload.testing.google.TableData.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobStatistics.QueryStatistics;
import com.google.cloud.bigquery.JobStatus;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BigQueryExportTest extends BigQueryFixture {
  private final ExportFaults faults = standIn.faults("orders");

  @BeforeEach
  void createTable() {
    standIn.putTable("orders", orders(3).rowsPerShard(2));
  }

  @Test
  void writesNumberedShardsAndCountsThem() throws Exception {
    standIn.putTable("orders", orders(3).rowsPerShard(2).emptyShardsAt(1));

    Job job = export("a", SELECT_ORDERS);

    assertThat(storage.names("")).startsWith("a/shard-000000000000.avro");
    assertThat(exportedIds("a")).containsExactly(List.of(1L, 2L), List.of(), List.of(3L));
    assertThat(counts(job)).isEqualTo("3 files, 3 rows");
  }

  @Test
  void emptyResultIsOneFileAndNoRowCount() throws Exception {
    standIn.putTable("orders", orders(0));

    assertThat(counts(export("a", SELECT_ORDERS))).isEqualTo("1 files, null rows");
    assertThat(exportedIds("a")).containsExactly(List.of());
  }

  @Test
  void readyMadeShardsAreServedByteForByte() throws Exception {
    byte[] shard = AvroExport.of(COLUMNS).codec("null").bytes(List.of(row(7, null)));
    standIn.putTable("orders", TableData.ofShards(COLUMNS, 1, List.of(shard)));

    Job job = export("a", "SELECT `id`, `price` FROM `test-project.mart.orders`");
    Job narrowed = export("b", "SELECT `id` FROM `test-project.mart.orders`");

    assertThat(counts(job)).isEqualTo("1 files, 1 rows");
    assertThat(storage.bytes("a/shard-000000000000.avro")).isEqualTo(shard);
    assertThat(narrowed.getStatus().getError().getMessage()).contains("ready-made");
  }

  @Test
  void intervalsNeedACastAndFlexibleNamesAnAlias() throws Exception {
    List<BigQueryColumn> columns =
        List.of(column("span", BigQueryType.INTERVAL), column("単価", BigQueryType.INTEGER));
    standIn.putTable("odd", TableData.of(columns, List.of(row("1-2 3 4:5:6", 9))));
    String from = " FROM `test-project.mart.odd`";

    Job uncast = export("a", "SELECT `span`" + from);
    Job unaliased = export("b", "SELECT `単価`" + from);
    export("c", "SELECT CAST(`span` AS STRING) AS `span`, `単価` AS `c1`" + from);

    assertThat(uncast.getStatus().getError().getMessage()).contains("INTERVAL");
    assertThat(unaliased.getStatus().getError().getMessage()).contains("単価");
    assertThat(AvroShards.read(storage.bytes("c/shard-000000000000.avro")).rows())
        .hasToString("[{\"span\": \"1-2 3 4:5:6\", \"c1\": 9}]");
  }

  @Test
  void failedAttemptLeavesItsShardsAndTheNextSucceeds() throws Exception {
    faults.failJobs(1, "backendError", 1);

    assertThat(export("a", SELECT_ORDERS).getStatus().getError().getReason())
        .isEqualTo("backendError");
    assertThat(exportedIds("a")).containsExactly(List.of(1L, 2L));
    assertThat(counts(export("b", SELECT_ORDERS))).isEqualTo("2 files, 3 rows");
  }

  @Test
  void countsAndBytesCanBeWrongUntilTheFaultsAreCleared() throws Exception {
    faults.misreportRows(-1).misreportFiles(1).transformShard(1, bytes -> Arrays.copyOf(bytes, 10));

    assertThat(counts(export("a", SELECT_ORDERS))).isEqualTo("3 files, 2 rows");
    assertThat(storage.bytes("a/shard-000000000001.avro")).hasSize(10);

    faults.clear();
    assertThat(counts(export("b", SELECT_ORDERS))).isEqualTo("2 files, 3 rows");
    assertThat(exportedIds("b")).containsExactly(List.of(1L, 2L), List.of(3L));
  }

  @Test
  void shardIsRewrittenAfterTheOthersAreWritten() throws Exception {
    Gate gate = faults.rewriteShard(0, List.of(row(99, null))).holdAfter(2);

    Job job = startExport("a", SELECT_ORDERS);
    gate.awaitHeld();
    assertThat(job.reload().getStatus().getState()).isEqualTo(JobStatus.State.RUNNING);
    assertThat(exportedIds("a")).containsExactly(List.of(99L), List.of(3L));

    gate.release();
    assertThat(counts(awaitDone("a"))).isEqualTo("2 files, 3 rows");
    assertThat(exportedIds("a")).containsExactly(List.of(1L, 2L), List.of(3L));
  }

  @Test
  void cancelledJobStopsWriting() throws Exception {
    Gate gate = faults.holdAfter(1);
    startExport("a", SELECT_ORDERS);
    gate.awaitHeld();

    assertThat(client.cancel(jobId("a"))).isTrue();

    assertThat(awaitDone("a").getStatus().getError().getReason()).isEqualTo("stopped");
    assertThat(storage.names("a/")).hasSize(1);
    assertThat(standIn.exports().get(0).cancelled()).isTrue();
    assertThat(client.cancel(jobId("absent"))).isFalse();
  }

  private static String counts(Job job) {
    QueryStatistics statistics = job.getStatistics();
    assertThat(statistics.getStatementType()).hasToString("EXPORT_DATA");
    return "%d files, %d rows"
        .formatted(
            statistics.getExportDataStats().getFileCount(),
            statistics.getExportDataStats().getRowCount());
  }
}
