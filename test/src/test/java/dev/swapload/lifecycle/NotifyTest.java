package dev.swapload.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.file.JobFile;
import dev.swapload.job.file.JobText;
import dev.swapload.report.Notifier;
import dev.swapload.report.RunResult;
import dev.swapload.report.Webhook;
import dev.swapload.testing.ChatRoom;
import dev.swapload.testing.CliResult;
import dev.swapload.testing.ReloadFixture;
import dev.swapload.testing.db.DatabaseServer;
import dev.swapload.testing.db.PostgresServer;
import dev.swapload.testing.google.LoopbackServer;
import dev.swapload.testing.google.Reply;
import dev.swapload.util.Deadline;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code notify} from the CLI. ActionsContract has the same through the workflow. */
class NotifyTest extends ReloadFixture {
  private static final String ORDERS = "tables: {orders: {files: orders.csv, key: id}}\n";
  private static final String ON_FAILURE = "notify: {url: '${WEBHOOK}'}\n";
  private static final String ALWAYS = "notify: {url: '${WEBHOOK}', when: always}\n";

  private final ChatRoom room = new ChatRoom();

  @Override
  protected DatabaseServer server() {
    return PostgresServer.shared();
  }

  @BeforeEach
  void prepare() {
    environment.put("WEBHOOK", room.url() + "\n");
    write("orders.csv", "id\n1\n2\n");
  }

  @AfterEach
  void closeRoom() {
    room.close();
  }

  @Test
  void byDefaultOnlyAFailureIsPostedAndItQuotesNoRow() {
    job(ORDERS + ON_FAILURE);
    onJob("run").assertPublished();
    write("orders.csv", "id\n987654321\n987654321\n");

    CliResult failed = onJob("run", "--verbose").assertFailed(ErrorCode.DUPLICATE_KEY, "987654321");
    onJob("abort").assertState("aborted");

    assertThat(room.messages())
        .singleElement()
        .asString()
        .startsWith("swapload job `mart`: failed, with `DUPLICATE_KEY`")
        .contains(
            failed.json().path("run").asText(), "has not changed the live tables", "Table orders")
        .doesNotContain("987654321");
    assertThat(failed.out() + failed.err() + db.rows("SELECT * FROM swapload.runs"))
        .doesNotContain(ChatRoom.TOKEN);
  }

  @Test
  void alwaysPostsEachRunOnceAndNoOtherCommand() {
    db.execute("CREATE TABLE orders (id int PRIMARY KEY)");
    job(ORDERS + ALWAYS);

    onJob("check").assertState("ready");
    onJob("run", "--no-publish").assertState("held");
    onJob("resume").assertPublished();
    onJob("status").assertPublished();
    onJob("rollback").assertState("rolled_back");

    assertThat(room.messages())
        .satisfiesExactly(
            text -> assertThat(text).contains(": held"),
            text -> assertThat(text).contains(": published", "Tables: 1, rows: 2"),
            text -> assertThat(text).contains(": rolled back"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DATABASE_ERROR | wrong     | {files: orders.csv}
          INVALID_JOB    | ${NOT_SET} | {files: orders.csv}
          NO_FILES       |           | {files: absent.csv}
          NO_FILES       |           | {files: orders.csv, wait_for: {file: _SUCCESS, timeout: 1ms}}
          """)
  void aFailureBeforeTheRunBeginsIsPosted(ErrorCode code, String password, String table) {
    write(
        "mart.yaml",
        ON_FAILURE
            + "target: {url: '%s', password: '%s'}\ntables: {orders: %s}"
                .formatted(db.url(), password == null ? db.password() : password, table));

    onJob("run").assertFailed(code);

    assertThat(room.messages()).singleElement().asString().contains("`mart`: failed", code.name());
  }

  @Test
  void aFolderAsTheTargetIsPostedToo() {
    db.execute("CREATE TABLE orders (id int)", "INSERT INTO orders VALUES (1)");
    write(
        "mart.yaml",
        ALWAYS
            + "source: %s\ntarget: {url: 'file://out'}\ntables: {orders: }"
                .formatted(db.targetYaml()));

    onJob("run").assertPublished();

    assertThat(room.messages()).singleElement().asString().contains("published", "rows: 1");
  }

  @Test
  @Tag("fault")
  void aRunThatIsStoppedByASignalIsPosted() throws Exception {
    job(
        ON_FAILURE
            + "tables: {orders: {files: orders.csv, wait_for: {file: _SUCCESS, timeout: 1m}}}");
    Process run = startOnJob("run");
    try {
      awaitLog(run, "_SUCCESS");
    } finally {
      run.destroy();
    }

    assertThat(run.waitFor()).isEqualTo(143);
    assertThat(room.messages()).singleElement().asString().contains("INTERRUPTED");
  }

  @Test
  void aRedirectOrADeadWebhookOnlyWarns() {
    job(ORDERS + ALWAYS);
    try (LoopbackServer redirecting =
        new LoopbackServer(
            exchange -> {
              exchange.getResponseHeaders().set("Location", room.url());
              new Reply(307, room.url()).send(exchange);
            })) {
      environment.put("WEBHOOK", redirecting.uri() + "/" + ChatRoom.TOKEN);
      assertThat(onJob("run", "--verbose").assertPublished().err())
          .contains("Warning: The webhook in notify.url answered with HTTP status 307.")
          .doesNotContain(ChatRoom.TOKEN);
    }

    assertThat(onJob("run").assertPublished().out())
        .contains("could not be reached (ConnectException)")
        .doesNotContain(ChatRoom.TOKEN);
    assertThat(room.messages()).isEmpty();
  }

  @Test
  void aReplyThatNeverEndsIsGivenUp() {
    try (LoopbackServer endless =
        new LoopbackServer(
            exchange -> {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().flush();
              Deadline.sleep(Duration.ofHours(1));
            })) {
      Notifier notifier =
          new Notifier(new Webhook("mart", endless.uri(), false), Duration.ofMillis(200));

      assertThat(notifier.post(failure("a"))).get().asString().contains("did not answer");
    }
  }

  @Test
  void usersTextStaysTextAndIsCutToFit() {
    String text = "```<!channel> <users/all> &lt; @here https://a.example/x www.example.com";

    assertThat(
            new Notifier(new Webhook("mart", URI.create(room.url()), false))
                .post(failure(text + "語😀".repeat(2_000))))
        .isEmpty();

    assertThat(StringUtils.countMatches(room.asSent().get(0), "```")).isEqualTo(2);
    assertThat(room.asSent().get(0))
        .doesNotContain("<", ">", "&", "@here", "://", "example.com")
        .endsWith("…\n```");
    assertThat(room.messages().get(0))
        .contains("＜!channel＞ ＜users/all＞ ＆lt; @here https://a.example/x www.example.com語");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"%s", "https://a.example/ %s", "ftp://a.example/%s", "https://u:%s@a.example/"})
  void aWrongUrlIsRefusedUnquotedAndAnEmptyOneTurnsItOff(String url) {
    job(ORDERS + "notify: {url: '%s'}".formatted(url.formatted(ChatRoom.TOKEN)));
    assertThat(
            onJob("check", "--verbose")
                .assertFailed(ErrorCode.INVALID_JOB, "notify.url must be")
                .err())
        .doesNotContain(ChatRoom.TOKEN);

    Path off = job(ORDERS + "notify: {url: '${NOT_SET:-}'}");
    assertThat(JobFile.readWebhook(JobText.of(off), environment)).isEmpty();
  }

  private static RunResult failure(String message) {
    return RunResult.failure(null, null, ErrorCode.SCHEMA_MISMATCH.failure(message));
  }
}
