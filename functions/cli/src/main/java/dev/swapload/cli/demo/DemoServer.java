package dev.swapload.cli.demo;

import dev.swapload.error.ErrorCode;
import io.zonky.test.db.postgres.embedded.DefaultPostgresBinaryResolver;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * An embedded PostgreSQL that is deleted when the process ends. Its programs and data are in a
 * private temporary folder, since the library's own folder is shared by all of a machine's users.
 */
final class DemoServer {
  private final Path folder;
  private final EmbeddedPostgres server;

  /** A port of 0 stands for any free one. */
  DemoServer(int port) throws IOException {
    int free = requireFree(port);
    folder = Files.createTempDirectory("swapload-demo");
    try {
      server =
          EmbeddedPostgres.builder()
              .setPgBinaryResolver(DemoServer::programs)
              .setOverrideWorkingDirectory(folder.toFile())
              .setDataDirectory(folder.resolve("data"))
              .setPort(free)
              .setRegisterShutdownHook(false)
              .start();
    } catch (IOException | RuntimeException e) {
      FileUtils.deleteQuietly(folder.toFile());
      throw e;
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::delete));
  }

  int port() {
    return server.getPort();
  }

  Connection connect(String user, String database, String password) throws SQLException {
    return server.getDatabase(user, database, Map.of("password", password)).getConnection();
  }

  /**
   * Has the server ask for passwords once it reloads its settings. Until then any local user can
   * log in as its superuser, who can run programs.
   */
  void requirePasswords() throws IOException {
    Files.writeString(folder.resolve("data/pg_hba.conf"), "host all all samehost scram-sha-256\n");
  }

  private void delete() {
    IOUtils.closeQuietly(server);
    FileUtils.deleteQuietly(folder.toFile());
  }

  /** The library would take another PostgreSQL on this port for its own, and write to it. */
  private static int requireFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException | IllegalArgumentException e) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          e,
          "The demo's database cannot listen on port %d: %s. Stop any earlier demo, or choose"
              + " another port with --port.",
          port,
          e.getMessage());
    }
  }

  private static InputStream programs(String system, String processor) throws IOException {
    try {
      return DefaultPostgresBinaryResolver.INSTANCE.getPgBinary(system, processor);
    } catch (IllegalStateException missing) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          missing,
          "The demo's PostgreSQL is a separate download, and is not installed for %s on %s. Unpack"
              + " swapload-%s-demo-PLATFORM.tar.gz where you unpacked swapload. PLATFORM is"
              + " linux-amd64, linux-arm64v8, or darwin-amd64 for any Mac.",
          system,
          processor,
          DemoServer.class.getPackage().getImplementationVersion());
    }
  }
}
