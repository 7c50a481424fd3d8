package dev.swapload.testing.db;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Finds the database programs that are on PATH, or that test/tools installed. */
public final class Programs {
  private Programs() {}

  public static Path projectRoot() {
    return Path.of(System.getProperty("swapload.root", ".")).toAbsolutePath();
  }

  /** Looks on PATH, then in the {@code toolFolder} of .tools. */
  public static Path find(String program, String toolFolder) throws FileNotFoundException {
    Path installed = projectRoot().resolve(Path.of(".tools", toolFolder, "bin"));
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.concat(Arrays.stream(path).map(Path::of), Stream.of(installed))
        .map(folder -> folder.resolve(program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new FileNotFoundException(
                    "%s is neither on PATH nor in %s. The scripts in test/ install it there."
                        .formatted(program, installed)));
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
