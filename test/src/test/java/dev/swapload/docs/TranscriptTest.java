package dev.swapload.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.releases.UnpackedRelease;
import dev.swapload.testing.db.Programs;
import dev.swapload.util.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's commands with the release archive, and holds the page to what they print. */
@Tag("slow")
@Timeout(240)
class TranscriptTest {
  private static final String REGENERATE =
      "test/run -Dtest=TranscriptTest -Dswapload.regenerate=true";
  private static final String SHOWN_PORT = "localhost:15432";
  private static final Pattern PROGRESS = Pattern.compile("(?m)^ *\\d+\\.\\ds  .*\n");

  /** These differ from run to run: ids, times, durations, sizes, and the server's version. */
  private static final Pattern VARYING =
      Pattern.compile(
          "\\d{8}-\\d{6}-\\w{6}|\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z|\\b(\\d+m )?[\\d.]+s\\b"
              + "|about [\\d.]+ [KM]B|\\d+ free|PostgreSQL \\d+\\.\\d+");

  private static UnpackedRelease release;

  @BeforeAll
  static void unpack(@TempDir Path folder) throws Exception {
    release = new UnpackedRelease(folder).withDemo();
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : DocsTest.pages()) {
      if (Files.readString(page).contains("\n```console\n")) {
        pages.add(page);
      }
    }
    assertThat(pages).contains(Programs.projectRoot().resolve("docs/tutorial.md"));
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void thePageShowsWhatItsCommandsPrint(Path page, @TempDir Path logs) throws Exception {
    Transcript written = new Transcript(Files.readString(page));

    String real = follow(written, logs.resolve("demo.log"));

    if (Boolean.getBoolean("swapload.regenerate") && !steady(real).equals(steady(written.page()))) {
      Files.writeString(page, real);
    }
    assertThat(steady(Files.readString(page)))
        .as("%s is stale. Regenerate it with `%s`", page, REGENERATE)
        .isEqualTo(steady(real));
  }

  /** Returns the page with the output that its commands give on a fresh demo database. */
  private static String follow(Transcript transcript, Path demoLog) throws Exception {
    assertThat(release.command("rm", "-rf", "swapload-demo").start().waitFor()).isZero();
    int port = Programs.freePort();
    String address = "localhost:" + port;
    Process demo =
        release
            .command("swapload", "demo", "--serve", "--port", Integer.toString(port))
            .redirectErrorStream(true)
            .redirectOutput(demoLog.toFile())
            .start();
    try {
      assertThat(await(demoLog, log -> log.contains("The application sees")))
          .contains("The application sees");
      String start =
          transcript.startsTheDemo() ? "" : "cd swapload-demo; export DB_PASSWORD=demo\n";
      Process shell =
          release
              .command("bash", "-c", start + transcript.script().replace(SHOWN_PORT, address))
              .start();
      String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
      String seen = await(demoLog, log -> log.lines().count() >= transcript.demoLines());
      return transcript.with(
          List.of(asShown(output, address).split(Transcript.SEPARATOR, -1)).stream()
              .map(printed -> PROGRESS.matcher(printed).replaceAll("").replaceFirst("^\n", ""))
              .toList(),
          asShown(seen, address).lines().toList());
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }

  /** Returns the log once it is as wanted, or as it is after a minute. */
  private static String await(Path log, Predicate<String> wanted) throws IOException {
    Deadline patience = Deadline.after(Duration.ofMinutes(1));
    while (true) {
      String text = withoutLauncher(Files.readString(log));
      if ((text.endsWith("\n") && wanted.test(text)) || patience.hasPassed()) {
        return text;
      }
      Deadline.sleep(Duration.ofMillis(100));
    }
  }

  private static String asShown(String output, String address) {
    return withoutLauncher(output)
        .replace(address, SHOWN_PORT)
        .replace(release.work().toString(), "/home/me");
  }

  /** The launcher says once that it caches its classes, on whichever page comes first. */
  private static String withoutLauncher(String output) {
    return output.replaceAll("swapload: caching its classes.*\n", "");
  }

  /** The width of a column depends on the values that vary, so spaces count as one. */
  private static String steady(String page) {
    return VARYING.matcher(page).replaceAll("~").replaceAll(" +", " ");
  }
}
