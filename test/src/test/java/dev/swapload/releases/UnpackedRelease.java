package dev.swapload.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.testing.CliResult;
import dev.swapload.testing.NoMetadataServer;
import dev.swapload.testing.db.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SystemUtils;

/**
 * The release archive as a user has it: read-only, in a folder with a space in its name, and with
 * no JDK beside its Java. Where the tests run as root, its commands run as another user.
 */
public final class UnpackedRelease {
  static final String NAME = "swapload-" + System.getProperty("swapload.version");
  static final Path DIST = Programs.projectRoot().resolve("release/target/dist");

  private final Path tools;
  private final Path runtime;
  private final Path work;

  public UnpackedRelease(Path folder) throws IOException, InterruptedException {
    tools = Files.createDirectories(folder.resolve("my tools"));
    runtime = folder.resolve("runtime");
    work = Files.createDirectories(folder.resolve("work")).toRealPath();
    Files.writeString(
        Files.createDirectories(runtime.resolve("bin")).resolve("java"),
        "#!/bin/sh\nexec '%s/bin/java' \"$@\"\n".formatted(System.getProperty("java.home")));
    run("chmod", "a+rx", folder, runtime, runtime.resolve("bin"), runtime.resolve("bin/java"));
    run("chmod", "a+rwx", work);
    unpack(NAME + ".tar.gz");
  }

  public UnpackedRelease withDemo() throws InterruptedException {
    unpack(NAME + "-demo-" + System.getProperty("swapload.platform") + ".tar.gz");
    return this;
  }

  Path home() {
    return tools.resolve(NAME);
  }

  Path runtime() {
    return runtime;
  }

  /** Returns the folder in which commands run, which is also the user's home. */
  public Path work() {
    return work;
  }

  /** Returns a command that finds {@code swapload} on its PATH, and inherits no variable. */
  public ProcessBuilder command(String... words) {
    List<String> command = new ArrayList<>();
    if (SystemUtils.IS_OS_LINUX && System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add("env");
    command.addAll(List.of(words));
    ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
    builder.environment().clear();
    builder.environment().putAll(NoMetadataServer.ENVIRONMENT);
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                home().resolve("bin") + ":/usr/bin:/bin",
                "JAVA_HOME",
                runtime.toString(),
                "HOME",
                work.toString(),
                "TZ",
                "UTC"));
    return builder;
  }

  CliResult swapload(Map<String, String> variables, String... args)
      throws IOException, InterruptedException {
    ProcessBuilder builder = command("swapload");
    builder.command().addAll(List.of(args));
    builder.environment().putAll(variables);
    Path errors = runtime.resolveSibling("stderr");
    Process process = builder.redirectError(errors.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new CliResult(process.waitFor(), out, Files.readString(errors));
  }

  private void unpack(String file) throws InterruptedException {
    run("chmod", "-R", "u+w", tools);
    run("tar", "-xzf", DIST.resolve(file), "-C", tools);
    run("chmod", "a+rx", tools);
    run("chmod", "-R", "a-w", tools);
  }

  private static void run(Object... words) throws InterruptedException {
    String[] command = List.of(words).stream().map(Object::toString).toArray(String[]::new);
    assertThat(Programs.succeeds(command)).as("%s", List.of(words)).isTrue();
  }
}
