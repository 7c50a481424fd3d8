package dev.swapload.releases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.testing.db.Programs;
import dev.swapload.testing.db.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What can be checked of GitHub's workflows without GitHub. */
class GitHubWorkflowsTest {
  private static final Path ROOT = Programs.projectRoot();

  @Test
  void passActionlint() throws Exception {
    Process lint =
        new ProcessBuilder(
                Tools.actionlint().toString(),
                ".github/workflows/test.yaml",
                ".github/workflows/release.yaml")
            .directory(ROOT.toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(lint.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(lint.waitFor()).isZero();
  }

  @Test
  void thisVersionHasItsNotesAndItsRecording() throws Exception {
    String version = System.getProperty("swapload.version");

    assertThat(Files.readAllLines(ROOT.resolve("CHANGELOG.md"))).contains("## " + version);
    assertThat(ROOT.resolve("test/releases").resolve(version)).isNotEmptyDirectory();
  }
}
