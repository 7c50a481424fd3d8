package dev.swapload.benchmark.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.benchmark.Child;
import dev.swapload.benchmark.Engine;
import dev.swapload.benchmark.Exports;
import dev.swapload.benchmark.Input;
import dev.swapload.benchmark.Swapload;
import dev.swapload.benchmark.Workloads;
import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.FailableConsumer;

/** A checkout of swapload, which its launcher builds when it is first run. */
public record Build(Path checkout) {
  private static final String LAUNCHER = "swapload";
  private static final String RELEASE_LAUNCHER = "release/swapload";
  private static final String JAR = "functions/cli/target/swapload.jar";

  public static Build current() {
    return new Build(Programs.projectRoot());
  }

  /** Takes a folder that holds a checkout as it is, and clones a revision into .tools once. */
  static Build of(String folderOrRevision, Path scratch) throws IOException, InterruptedException {
    if (Files.isRegularFile(Path.of(folderOrRevision, LAUNCHER))) {
      return new Build(Path.of(folderOrRevision).toAbsolutePath());
    }
    Path root = Programs.projectRoot();
    String commit =
        git(
            root,
            scratch,
            "rev-parse",
            "--verify",
            "--end-of-options",
            folderOrRevision + "^{commit}");
    Path checkout = root.resolve(".tools/builds").resolve(commit);
    if (!Files.exists(checkout.resolve(JAR))) {
      FileUtils.deleteDirectory(checkout.toFile());
      git(root, scratch, "clone", "--no-checkout", ".", checkout.toString());
      git(checkout, scratch, "checkout", "--detach", commit);
    }
    return new Build(checkout);
  }

  String commit(Path scratch) throws IOException, InterruptedException {
    return git(checkout, scratch, "describe", "--always", "--tags", "--dirty");
  }

  /** Returns a launcher whose archive of classes suits a load of local files into this engine. */
  Path warmLauncher(Engine engine, Path scratch) throws Exception {
    try (Exports exports = new Exports(Workloads.tenRows());
        TestDatabase database = engine.server().newDatabase()) {
      new Swapload(exports, Input.AVRO).prepare(engine, database);
      return warmLauncher(
          scratch, launcher -> new Swapload(launcher, exports, Input.AVRO).load(engine, database));
    }
  }

  /**
   * Copies the launcher and its jar, and returns the launcher once it has its archive of classes.
   * The archive holds only what the first run needed, so each kind of job gets a new one.
   */
  public Path warmLauncher(Path scratch, FailableConsumer<Path, Exception> run) throws Exception {
    Child.start(new ProcessBuilder(checkout.resolve(LAUNCHER).toString(), "--version"), scratch)
        .awaitSuccess();
    Path copy = Files.createTempDirectory(scratch, "build");
    Path launcher = Files.copy(checkout.resolve(LAUNCHER), copy.resolve(LAUNCHER));
    FileUtils.copyFile(checkout.resolve(JAR).toFile(), copy.resolve(JAR).toFile());
    // Since release 0.2.0 the checkout's launcher hands over to the archive's.
    if (Files.exists(checkout.resolve(RELEASE_LAUNCHER))) {
      Files.createDirectories(copy.resolve(RELEASE_LAUNCHER).getParent());
      Files.copy(checkout.resolve(RELEASE_LAUNCHER), copy.resolve(RELEASE_LAUNCHER));
    }
    // The first run lists the classes, and the second archives them.
    run.accept(launcher);
    run.accept(launcher);
    assertThat(copy.resolve(JAR).resolveSibling("swapload.jsa"))
        .as("the archive of classes")
        .exists();
    return launcher;
  }

  private static String git(Path repository, Path scratch, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder git = new ProcessBuilder("git", "-C", repository.toString());
    git.command().addAll(List.of(arguments));
    return Child.start(git, scratch).awaitSuccess();
  }
}
