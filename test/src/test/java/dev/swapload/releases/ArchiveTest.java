package dev.swapload.releases;

import static dev.swapload.testing.google.BigQueryColumn.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.aws.Minio;
import dev.swapload.testing.db.MysqlServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.db.TestDatabase;
import dev.swapload.testing.google.BigQueryType;
import dev.swapload.testing.google.GoogleStandIns;
import dev.swapload.testing.google.TableData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The archive that release/build makes is all that a user needs, besides a Java runtime. */
@Tag("slow")
@Timeout(180)
class ArchiveTest {
  private UnpackedRelease release;

  @BeforeEach
  void unpack(@TempDir Path folder) throws Exception {
    release = new UnpackedRelease(folder);
  }

  @Test
  void isAtMostNinetyMegabytesAndKnowsItsVersion() throws Exception {
    assertThat(Files.size(UnpackedRelease.DIST.resolve(UnpackedRelease.NAME + ".tar.gz")))
        .isLessThanOrEqualTo(90_000_000);
    assertThat(release.swapload(Map.of("HOME", "/nonexistent"), "--version"))
        .isEqualTo(new CliResult(0, UnpackedRelease.NAME.replaceFirst("-", " ") + "\n", ""));
  }

  @Test
  void holdsTheCompletionsAndALicenseForEachLibrary() throws Exception {
    assertThat(release.home().resolve("completions/swapload.bash"))
        .hasContent(CliResult.of(Map.of(), "completion").out());

    Path licenses = release.home().resolve("licenses");
    List<String> index = Files.readAllLines(licenses.resolve("INDEX.txt"));
    assertThat(filesIn(release.home().resolve("lib")))
        .hasSizeGreaterThan(100)
        .filteredOn(jar -> !jar.startsWith("dev.swapload."))
        .allSatisfy(
            jar ->
                assertThat(index)
                    .as("the licenses of %s", jar)
                    .anyMatch(
                        line ->
                            line.matches(".+: \\(?\\w.*")
                                && jar.startsWith(line.substring(0, line.indexOf(':')))));
    assertThat(index).anyMatch(line -> line.matches("org.jline.jline-terminal-.*: BSD-3-Clause"));
    assertThat(licenses.resolve("Apache-2.0.txt")).content().contains("TERMS AND CONDITIONS");
    assertThat(filesIn(licenses)).anyMatch(name -> name.contains("mysql-connector-j"));
  }

  @Test
  void loadsBothEnginesFromS3AndThenStartsFromItsCache() throws Exception {
    Minio minio = Minio.shared();
    String file = minio.newBucket() + "/orders.csv";
    minio.put(file, "id\n1\n2\n".getBytes(UTF_8));
    try (TestDatabase postgres = PostgresServer.shared().newDatabase();
        TestDatabase mysql = MysqlServer.shared().newDatabase()) {
      for (TestDatabase db : List.of(postgres, mysql)) {
        runJob(db, minio.environment(), "tables: {orders: {files: '%s'}}".formatted(file));

        assertThat(db.column("SELECT id FROM orders ORDER BY id")).containsExactly("1", "2");
      }
    }

    // With -Xshare:on, the JVM refuses to start on a cache that it cannot use.
    CliResult cached =
        release.swapload(
            Map.of("SWAPLOAD_JAVA_OPTS", "-Xshare:on -XX:+PrintCommandLineFlags"), "--version");
    assertThat(cached.status()).isZero();
    assertThat(cached.out())
        .contains("SharedArchiveFile=" + release.work().resolve(".cache/swapload"));
  }

  @Test
  void loadsFromBigQueryForAUserWithNoHome() throws Exception {
    try (GoogleStandIns google = new GoogleStandIns();
        TestDatabase db = PostgresServer.shared().newDatabase()) {
      google
          .bigQuery()
          .putTable(
              "orders",
              TableData.generate(List.of(column("id", BigQueryType.INTEGER)), 3, List::of));
      Map<String, String> variables = new HashMap<>(google.environment());
      variables.put("HOME", "/nonexistent");

      runJob(
          db,
          variables,
          """
          source: {url: bigquery://test-project/mart}
          staging: gs://staging/swapload
          tables: {orders: {}}
          """);

      assertThat(db.count("orders")).isEqualTo(3);
    }
  }

  @Test
  void theDemoNamesTheDownloadThatItLacksAndRunsWithIt() throws Exception {
    release
        .swapload(Map.of(), "demo", "--json")
        .assertFailed(ErrorCode.INVALID_ARGUMENT, UnpackedRelease.NAME + "-demo-PLATFORM.tar.gz");

    release.withDemo().swapload(Map.of(), "demo", "--json").assertPublished();
  }

  @Test
  void anOlderJavaIsRefusedByName() throws Exception {
    Path about = release.runtime().resolve("release");
    Files.writeString(about, "JAVA_VERSION=\"11.0.2\"\n");
    CliResult refused = release.swapload(Map.of(), "--version");
    assertThat(refused.status()).isOne();
    assertThat(refused.err()).contains("older than Java 17", "JAVA_HOME");

    Files.writeString(about, "JAVA_VERSION=\"17.0.2\"\n");
    assertThat(release.swapload(Map.of(), "--version").status()).isZero();
  }

  private void runJob(TestDatabase db, Map<String, String> variables, String yaml)
      throws Exception {
    Files.writeString(
        release.work().resolve("mart.yaml"), "target: " + db.targetYaml() + "\n" + yaml);
    release.swapload(variables, "run", "mart.yaml", "--json").assertPublished();
  }

  private static List<String> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
