package dev.swapload.source.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.SwaploadException;
import dev.swapload.format.FormatOptions;
import dev.swapload.store.Glob;
import dev.swapload.store.LocalStore;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which folders are a whole export of plain files. A file is written as NAME or NAME>CONTENT. */
class FileSetTest {
  private final Store store = new LocalStore();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t/*.parquet         | t/a.parquet t/_delta_log/0.json                        | Delta Lake
          t/a.parquet         | t/a.parquet t/_delta_log/                              | Delta Lake
          t/d=1/x=2/          | t/d=1/x=2/a.parquet t/_delta_log/0.json                | Delta Lake
          */Qx/*.parquet      | t/Qx/a.parquet t/_delta_log/0.json                     | Delta Lake
          t/eu/paris/*        | t/eu/paris/a.parquet t/.hoodie/hoodie.properties       | Hudi
          t/data/d=1/         | t/data/d=1/a.parquet t/metadata/00001-f.metadata.json  | Iceberg
          t/                  | t/data/a.parquet t/metadata/v2.metadata.json           | Iceberg
          t/bucket-0/         | t/bucket-0/a.parquet t/snapshot/snapshot-1             | Paimon
          t/                  | t/delta_0000001_0000001_0000/0.parquet                 | Hive
          t/d=1/*.csv         | t/d=1/a.csv t/d=1/b.csv t/_spark_metadata/0>{"path":"s3://x/d=1/a.csv"} | b.csv is not part of the committed data
          t/                  | t/a.csv t/b.csv t/_committed_2>{"added":["b.csv"],"removed":["a.csv"]} | a.csv is not part of the committed data
          t/                  | t/p-tid-2-a.csv t/p-tid-2-b.csv t/_committed_2>{"added":["p-tid-2-a.csv"]} | b.csv is not part of the committed data
          t/                  | t/a.csv t/_committed_2>{"added":["a.csv","b.csv"]}     | b.csv is missing
          t/*.csv             | t/a.csv t/_started_7 t/_committed_6                    | no _committed_7
          t/p*.csv            | t/p1.csv t/_temporary/                                 | no _SUCCESS
          t/d=1/              | t/d=1/a.csv t/_temporary/0/b.csv                       | no _SUCCESS
          t/*/*.csv           | t/1/a.csv t/1/_SUCCESS t/2/_temporary/0/a.csv          | t/2/ has a _temporary
          t/*.csv             | t/a.csv t/b.csv._COPYING_                              | still being written
          t/*.csv             | t/a.csv t/b.csv_.gstmp                                 | still being written
          t/                  | t/a.csv t/b.csv.part                                   | still being written
          p-*                 | p-00000-of-00003.csv p-00001-of-00003.csv              | p-00002-of-00003.csv is missing
          p-*-of-00002.csv    | p-00001-of-00002.csv                                   | p-00000-of-00002.csv is missing
          p*                  | p1_of_3.csv p2_of_3.csv                                | p3_of_3.csv is missing
          p-*                 | p-00000-of-00001.csv p-00000-of-00002.csv p-00001-of-00002.csv | two exports
          *.csv               | part-00004-f-c000.csv part-00004-f-c002.csv            | f-c001.csv is missing
          *.csv               | 0001_part_01.csv                                       | 0001_part_00.csv is missing
          a*                  | a.csv a.csv.gz                                         | same rows
          a*                  | a.csv.gz a.csv.zst                                     | same rows
          t/                  | t/a>PAR1 t/a.bak>PAR1                                  | Set format
          t/                  | t/a>PAR1 t/manifest>{}                                 | Set format
          *.csv               | a.csv b.csv>                                           | b.csv is empty
          *.csv               | a.csv b.csv>123 c.csv                                  | b.csv has no line end
          */t/*.csv           | 20240301-000000-abcdef/t/part-000000000000.csv         | not published
          """)
  void refuses(String pattern, String files, String cause) throws IOException {
    write(files);
    assertThatThrownBy(() -> list(pattern, false))
        .isInstanceOf(SwaploadException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t/export/*.csv      | t/export/a.csv t/_delta_log/0.json                     | 1
          t/*.parquet         | t/a.parquet u/_delta_log/0.json t/metadata/a.metadata.json | 1
          t/                  | t/a.csv t/_spark_metadata/9.compact>{"path":"file:/t/a.csv"} | 1
          t/                  | t/b.csv t/_started_2 t/_committed_1>{"added":["a.csv"]} t/_committed_2>{"added":["b.csv"],"removed":["a.csv"]} | 1
          t/                  | t/d=1/a.csv t/_temporary/ t/_SUCCESS                   | 1
          t/a.csv             | t/a.csv t/_temporary/                                  | 1
          t/*/*.csv           | t/u/a.csv _temporary/                                  | 1
          t/*.csv             | t/a.csv t/a.csv.tmp t/notes.tmp                        | 1
          *.csv               | part-00000-f-c000.csv part-00007-f-c000.csv a-1.csv a-3.csv | 4
          p-*                 | p-00001-of-00002.csv p-00002-of-00002.csv              | 2
          p-00001-of-*        | p-00001-of-00003.csv                                   | 1
          *.csv               | a.csv>123                                              | 1
          *.csv               | a.csv>123 b.csv>456                                    | 2
          *.csv               | a.csv b.csv> _SUCCESS                                  | 2
          *.json              | a.json b.json> c.json>{}                               | 3
          """)
  void takes(String pattern, String files, int count) throws IOException {
    write(files);
    assertThat(list(pattern, false)).hasSize(count);
  }

  @Test
  void anAppendLeavesAFileThatIsStillComingToItsNextRun() throws IOException {
    write("t/a.csv t/b.csv.tmp");
    assertThat(list("t/*.csv", true)).hasSize(1);
  }

  @Test
  void theLogsOfAllEnclosingFoldersAreLookedForAtOnce() {
    StoredObject file = new StoredObject("gs://bucket/w/x/a/b/c/t.parquet", 1, 5, null);
    CountDownLatch together = new CountDownLatch(8);
    InvocationHandler waitsForOthers =
        (proxy, method, arguments) -> {
          Glob glob = (Glob) arguments[0];
          if (glob.probe() != null) {
            together.countDown();
            assertThat(together.await(30, TimeUnit.SECONDS)).isTrue();
          }
          return glob.matches(file.uri()) ? List.of(file) : List.of();
        };
    Store distant =
        (Store)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, waitsForOthers);

    assertThat(
            FileSet.of(distant, List.of("gs://bucket/w/x/a/b/c/*"), FormatOptions.DEFAULTS, false)
                .files())
        .containsExactly(file);
  }

  @Test
  void aLocalFileIsExaminedWithoutStartingAThread() throws IOException {
    write("a/b/one.csv");
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long before = threads.getTotalStartedThreadCount();

    for (int table = 0; table < 100; table++) {
      assertThat(list("a/b/*.csv", false)).hasSize(1);
    }

    // The JVM may start a few threads of its own meanwhile.
    assertThat(threads.getTotalStartedThreadCount() - before).isLessThan(50);
  }

  private List<StoredObject> list(String pattern, boolean appends) {
    FileSet set =
        FileSet.of(store, List.of(folder + "/" + pattern), FormatOptions.DEFAULTS, appends);
    set.requireWholeText(store, set.files(), FormatOptions.DEFAULTS);
    return set.files();
  }

  private void write(String files) throws IOException {
    for (String file : files.split(" ", -1)) {
      String[] parts = file.split(">", 2);
      Path path = folder.resolve(parts[0]);
      if (file.endsWith("/")) {
        Files.createDirectories(path);
      } else {
        Files.createDirectories(path.getParent());
        Files.writeString(path, parts.length > 1 ? parts[1] : "id\n1\n");
      }
    }
  }
}
