package dev.swapload.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.error.ErrorCode;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.PackagedCli;
import dev.swapload.testing.db.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the CLI does before it reaches any database, and the demo. */
class CommandLineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run",
        "run job.yaml --date tomorrow",
        "run job.yaml --tables ,",
        "run job.yaml --nonsense",
        "frobnicate",
        "status job.yaml --format prometheus",
        "status job.yaml --ledger-schema s",
        "status postgresql://u@127.0.0.1:1/d --max-age 1h",
        "status postgresql://u@127.0.0.1:1/d --cloud",
        "status postgresql://u@127.0.0.1:1/d --html page.html",
        "load a.csv --table t",
        "load a.csv --table t --to oracle://u@h/d",
        "load a.csv --table t --to postgresql://u@127.0.0.1/d --workers 0"
      })
  void wrongCommandLineGivesStatusTwoAndStillOneResult(String line) {
    cli((line + " --json").split(" ", -1)).assertFailed(ErrorCode.INVALID_ARGUMENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check postgresql://app:hunter2@host/shop",
        "init app:hunter2@host/shop",
        "status postgresql://app:hunter2@127.0.0.1",
        "load mysql://app:hunter2@host/shop --to mysql://app@127.0.0.1:1/shop --table t"
      })
  void urlInAnotherPlaceKeepsItsPassword(String line) {
    CliResult result = cli((line + " --json --verbose").split(" ", -1));

    assertThat(result.status()).isPositive();
    assertThat(result.out() + result.err()).doesNotContain("hunter2");
  }

  @Test
  void mistypedCommandGivesTheNearestOne() {
    cli("stats", "--json").assertFailed(ErrorCode.INVALID_ARGUMENT, "Did you mean status?");
  }

  @Test
  void wrongJobFileGivesItsLineAndTheNearestKey() throws IOException {
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            "target: {url: postgresql://u@127.0.0.1/d}\nwokers: 2\ntables: {t: {files: t.csv}}\n");

    cli("run", job.toString(), "--json")
        .assertFailed(ErrorCode.INVALID_JOB, "job.yaml", "2", "workers");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tables: {t: {files: t.csv}}, exclude: [a]  | is of use only with "*"
          tables: {"*": {}}                          | stands for the tables of source.url
          tables: {"*": {exclude: [a]}}              | belongs beside tables
          """)
  void wildcardThatCannotWorkIsRefused(String keys, String cause) throws IOException {
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            "{target: {url: 'postgresql://u@127.0.0.1:1/d'}, " + keys + "}");

    cli("check", job.toString(), "--json").assertFailed(ErrorCode.INVALID_JOB, cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "demo",
        "init",
        "check",
        "run",
        "resume",
        "status",
        "rollback",
        "abort",
        "prune",
        "rejects",
        "load",
        "schema",
        "completion"
      })
  void helpHasAnExampleAndFitsEightyColumns(String command) {
    String help = cli(command, "--help").out();

    assertThat(help).containsPattern("Examples?:\n  .*swapload " + command);
    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
  }

  @ParameterizedTest
  @CsvSource({"swapload rol, rollback", "swapload status --max, --max-age"})
  void bashCompletes(String typed, String offered) throws Exception {
    Path script = Files.writeString(folder.resolve("completion"), cli("completion").out());
    String pressTab =
        """
        source "$1"; COMP_LINE=$2; COMP_WORDS=($2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_swapload; echo "${COMPREPLY[@]}"
        """;

    Process bash =
        new ProcessBuilder("bash", "-c", pressTab, "bash", script.toString(), typed).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip()).isEqualTo(offered);
  }

  @Test
  void misplacedUrlIsRepeatedWithoutItsPassword() {
    CliResult result = cli("run", "job.yaml", "postgresql://app:s3cret@127.0.0.1/shop");

    assertThat(result.err())
        .contains("postgresql://app:***@127.0.0.1/shop")
        .doesNotContain("s3cret");
  }

  @Test
  void databaseThatIsNotListeningIsNamed() throws IOException {
    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    for (String scheme : List.of("postgresql", "mysql")) {
      String url = scheme + "://u@127.0.0.1:" + closedPort + "/d";
      cli("load", "a.csv", "--table", "t", "--to", url, "--json")
          .assertFailed(ErrorCode.DATABASE_UNAVAILABLE, url);
    }
  }

  @Test
  @Timeout(120)
  void demoShowsYesterdayThenTodayAndLoadsNoCloudsClient() throws Exception {
    Path classes = folder.resolve("classes.log");
    ProcessBuilder builder =
        PackagedCli.command("demo").directory(folder.toFile()).redirectErrorStream(true);
    builder.command().add(1, "-Xlog:class+load:file=" + classes);
    Process demo = builder.start();
    String output = new String(demo.getInputStream().readAllBytes(), UTF_8);

    assertThat(demo.waitFor()).as(output).isZero();
    assertThat(
            output
                .lines()
                .filter(line -> line.contains(" x  "))
                .map(line -> line.replaceFirst(".* x  ", "")))
        .containsExactly(
            "50,000 orders, 5,000 customers, 3 rates", "300,000 orders, 20,000 customers, 4 rates");
    assertThat(folder.resolve("swapload-demo/mart.yaml")).isNotEmptyFile();
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("org.postgresql"))
        .anyMatch(line -> line.contains("S3StoreProvider"))
        .noneMatch(
            line ->
                line.matches(
                    ".* (com\\.google\\.(cloud|api|auth)|io\\.grpc|software\\.amazon)\\..*"));
  }

  @Test
  void demoRefusesAPortThatIsTaken() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());

      cli("demo", "--serve", "--port", port, "--dir", folder.toString(), "--json")
          .assertFailed(ErrorCode.INVALID_ARGUMENT, "port " + port, "--port");
    }
  }

  @Test
  @Tag("slow")
  @Timeout(120)
  void aServedDemoAsksForPasswordsAndLeavesNothingBehind() throws Exception {
    int port = Programs.freePort();
    String url = "jdbc:postgresql://localhost:" + port + "/shop";
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder builder =
        PackagedCli.command("demo", "--serve", "--port", Integer.toString(port));
    builder.command().add(1, "-Djava.io.tmpdir=" + temporary);
    Process demo = builder.directory(folder.toFile()).start();
    try {
      assertThat(demo.inputReader(UTF_8).lines().filter(line -> line.contains("sees")).findFirst())
          .hasValue("The application sees 50,000 orders, 5,000 customers, 3 rates.");

      DriverManager.getConnection(url, "owner", "demo").close();
      assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "demo").close())
          .hasMessageContaining("password authentication failed");
    } finally {
      demo.toHandle().destroy();
      demo.waitFor();
    }

    assertThatThrownBy(() -> DriverManager.getConnection(url, "owner", "demo").close())
        .hasMessageContaining("refused");
    assertThat(temporary).isDirectoryNotContaining("glob:**/swapload-demo*");
  }

  @Test
  void demoKeepsAJobFileThatWasEdited() throws IOException {
    Path job = Files.writeString(folder.resolve("mart.yaml"), "name: mine\n");

    cli("demo", "--dir", folder.toString(), "--json")
        .assertFailed(ErrorCode.INVALID_ARGUMENT, "--dir");

    assertThat(job).hasContent("name: mine");
  }

  private static CliResult cli(String... args) {
    return CliResult.of(Map.of(), args);
  }
}
