package dev.swapload.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.Failure;
import dev.swapload.error.RowValues;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Formats a run's result for Slack and Google Chat, so that no name or message in it acts as a
 * mention, a link or markup.
 */
final class ChatText {
  /** Google Chat refuses a text of more than 4,096 characters, and Slack splits one at 4,000. */
  private static final int MOST_BYTES = 3_500;

  /** Even in a code block, an address or a name such as orders.id would become a link. */
  private static final Pattern INSIDE_A_LINK = Pattern.compile("(?<=[.:@#])(?=\\S)");

  private static final String ZERO_WIDTH_SPACE = Character.toString(0x200B);

  private ChatText() {}

  /** The job's name has only letters, digits, - and _, so it is safe between backquotes. */
  static String of(String job, RunResult result) {
    Failure error = result.error();
    List<String> lines = new ArrayList<>();
    if (result.run() != null) {
      lines.add("Run " + result.run());
    }
    if (error != null) {
      // The message comes after the advice, since it may be cut.
      lines.addAll(List.of(error.consequence(), "Next: " + error.advice(), error.message()));
    } else {
      Duration took = result.duration();
      lines.add(
          "Tables: %,d, rows: %,d".formatted(result.tables().size(), result.loadedRows())
              + (took == null ? "" : ", seconds: %,d".formatted(took.toSeconds())));
    }
    result.warnings().forEach(warning -> lines.add("Warning: " + warning));
    String details = lines.stream().map(RowValues::withhold).collect(joining("\n"));
    String headline =
        "swapload job `%s`: %s%s"
            .formatted(
                job,
                result.state().toString().replace('_', ' '),
                error == null ? "" : ", with `" + error.code() + "`");
    return String.join("\n", headline, "```", cut(inert(details)), "```");
  }

  /**
   * Google Chat has no escapes, so each character that either service acts on is replaced by one
   * that looks like it.
   */
  private static String inert(String text) {
    String visible = text.replaceAll("[\\p{Cc}\\p{Cf}&&[^\\n]]", " ");
    return INSIDE_A_LINK
        .matcher(StringUtils.replaceChars(visible, "<>&`", "＜＞＆'"))
        .replaceAll(ZERO_WIDTH_SPACE);
  }

  private static String cut(String text) {
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(MOST_BYTES), true);
    return rest.hasRemaining() ? text.substring(0, rest.position()) + "…" : text;
  }
}
