package dev.swapload.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.job.Job;
import dev.swapload.job.file.JobFile;
import dev.swapload.store.StoreProvider;
import dev.swapload.testing.db.Programs;
import dev.swapload.util.Json;
import dev.swapload.wiring.example.CountingProvider;
import dev.swapload.wiring.example.ExampleMain;
import dev.swapload.wiring.example.MemoryStore;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Adds a store and a source to the packaged CLI, with one package and one line for each. A registry
 * is read once, so each command gets a process of its own.
 */
class RegistrationTest {
  private static final String JOB =
      """
      source: {url: "counting:numbers", up_to: 3}
      target: {url: memory://out/counts, format: csv}
      tables: {"*": {%s}}
      """;

  @TempDir private Path folder;

  @Test
  void aJobIsReadFromTheNewStoreAndRunsFromTheNewSourceIntoIt() throws Exception {
    assertThat(swapload(JOB.formatted(""), "run", ExampleMain.JOB))
        .contains("published 3 rows")
        .containsPattern("memory://out/counts/[^/]+/numbers/part-0.csv holds \\[n, 1, 2, 3]");
  }

  @Test
  void aTableCannotAskForWhatTheNewSourceLacks() throws Exception {
    assertThat(swapload(JOB.formatted("skip_unchanged: true"), "check", ExampleMain.JOB))
        .contains(
            "line 3: tables.* has skip_unchanged, which a counter as the source does not support.");
  }

  @Test
  void theSchemaHasTheKeysOfTheNewSource() throws Exception {
    assertThat(
            Json.read(swapload("", "schema"), JsonNode.class)
                .findPath("up_to")
                .path("description")
                .asText())
        .isEqualTo("The last number. Default: `2`.");
  }

  @Test
  void aFunctionsCallsShareOneBigQueryClient() throws IOException {
    try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Wiring wiring =
          new Wiring(Map.of("BIGQUERY_EMULATOR_HOST", "127.0.0.1:" + unused.getLocalPort()));
      Job job =
          JobFile.parse(
              "{source: {url: 'bigquery://p/d'}, target: {url: 'mysql://a@h/d'}, staging: 'gs://b',"
                  + " tables: {t: {}}}",
              "mart.yaml",
              "/",
              Map.of());
      SourceProvider provider = SourceProvider.of(job.source());

      assertThat(provider.open(job, wiring, event -> {}))
          .isSameAs(provider.open(job, wiring, event -> {}));
    }
  }

  private String swapload(String job, String... command) throws Exception {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(StoreProvider.class.getName()), MemoryStore.class.getName());
    Files.writeString(
        services.resolve(SourceProvider.class.getName()), CountingProvider.class.getName());
    String classPath =
        String.join(
            File.pathSeparator,
            Programs.projectRoot().resolve("functions/cli/target/swapload.jar").toString(),
            Path.of(ExampleMain.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString(),
            folder.toString());
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            ExampleMain.class.getName(),
            job);
    java.command().addAll(List.of(command));
    return new String(
        java.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
