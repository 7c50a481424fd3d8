package dev.swapload.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The two ways to load the shards in {@code folder}. Each is timed in a fresh database. */
record Trial(Engine engine, Path folder, int rows, Checksums checksums) {
  private static final int CLIENTS = 2;

  /** The best that a person does by hand: two parallel clients on CSV, and indexes afterwards. */
  double nativeSeconds() throws IOException, SQLException, InterruptedException {
    try (TestDatabase database = engine.server().newDatabase()) {
      database.execute(engine.createTable());
      engine.checkpoint(database);

      long start = System.nanoTime();
      Child first = Child.start(engine.client(database, loadsOf(0)), folder);
      Child second = Child.start(engine.client(database, loadsOf(1)), folder);
      first.awaitSuccess();
      second.awaitSuccess();
      Child.start(engine.client(database, engine.finish()), folder).awaitSuccess();
      double seconds = secondsSince(start);

      verify(database);
      return seconds;
    }
  }

  /** The whole process, from the JVM's start to its exit. */
  double swaploadSeconds() throws IOException, SQLException, InterruptedException {
    try (TestDatabase database = engine.server().newDatabase()) {
      database.execute(Facts.CREATE_KEYED_TABLE, Facts.CREATE_INDEX);
      Files.writeString(
          folder.resolve("job.yaml"),
          "target: " + database.targetYaml() + "\ntables: {facts: {files: facts-*.avro}}\n");
      engine.checkpoint(database);

      long start = System.nanoTime();
      Child swapload = Child.start(swaploadCommand(), folder);
      swapload.awaitSuccess();
      double seconds = secondsSince(start);

      JsonNode result = new ObjectMapper().readTree(swapload.stdout().toFile());
      if (!result.path("state").asText().equals("published")
          || result.at("/tables/0/rows").asLong() != rows) {
        throw new IllegalStateException("swapload did not publish " + rows + " rows: " + result);
      }
      verify(database);
      return seconds;
    }
  }

  private List<String> loadsOf(int client) {
    return IntStream.range(0, Facts.SHARDS)
        .filter(shard -> shard % CLIENTS == client)
        .mapToObj(shard -> engine.load(Facts.fileName(shard, "csv")))
        .toList();
  }

  private static ProcessBuilder swaploadCommand() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path jar = Programs.projectRoot().resolve("functions/cli/target/swapload.jar");
    return new ProcessBuilder(
        java.toString(), "-Xmx256m", "-jar", jar.toString(), "run", "job.yaml", "--json");
  }

  /** A load that left out an index would look fast. */
  private void verify(TestDatabase database) throws SQLException {
    checksums.verify(database, engine);
    Set<String> indexes = new HashSet<>();
    try (Connection connection = database.connect();
        ResultSet columns =
            connection
                .getMetaData()
                .getIndexInfo(database.name(), database.liveSchema(), "facts", false, true)) {
      while (columns.next()) {
        indexes.add(columns.getString("INDEX_NAME"));
      }
    }
    if (indexes.size() != 2) {
      throw new IllegalStateException("facts should have a key and an index, but has " + indexes);
    }
  }

  private static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
