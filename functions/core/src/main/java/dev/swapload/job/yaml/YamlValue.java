package dev.swapload.job.yaml;

import dev.swapload.error.SwaploadException;
import dev.swapload.util.Spelling;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One value of a job file, which knows its key and line, so that a fault can name them.
 *
 * @param path the keys that lead to it, such as {@code target.url}; empty for the whole file
 */
public record YamlValue(YamlDocument document, String path, int line, Node node) {

  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile("(?is)(?<=:)(?!//).*(?=@)|(?<=password=|pwd=)[^;&]*");

  // Anything else could be a URL with a password, or a password's line folded into this value.
  private static final Pattern SAFE_TO_SHOW = Pattern.compile("[\\w./${}+-]{1,64}");

  public boolean isAbsent() {
    return node.getTag().equals(Tag.NULL);
  }

  /** Returns the text with each variable replaced from the environment, or by its default. */
  public String text() {
    return Variables.replace(verbatim(), name -> document.variable(name, this), this::withoutValue);
  }

  /** Returns the text exactly as the file has it. */
  public String verbatim() {
    if (!(node instanceof ScalarNode scalar)) {
      throw fault("must be one value, not a list or mapping. Quote text that starts with { or [.");
    }
    if (isAbsent()) {
      throw fault("has no value. Quote text that starts with # or &.");
    }
    if (node.getTag().getValue().startsWith("!") && !node.getTag().equals(Tag.ENV_TAG)) {
      throw fault("starts with !, which YAML reads as a tag. Put quotes around it.");
    }
    return scalar.getValue();
  }

  /** Returns the characters of a single value even if YAML reads them as null, or else nothing. */
  public String spelling() {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }

  /** Returns SQL as written, but without a final semicolon, since it may become a subquery. */
  String sql() {
    String sql = verbatim().strip().replaceFirst(";\\z", "");
    if (sql.isBlank()) {
      throw fault("is empty.");
    }
    return sql;
  }

  /** Reads the text with a parser that also serves the command line. */
  public <T> T parse(Function<String, T> parser) {
    String text = text();
    return locate(() -> parser.apply(text));
  }

  /** Returns a key's default as if the file had it in this place. */
  YamlValue standIn(String text) {
    return new YamlValue(document, path, line, new ScalarNode(Tag.STR, text, ScalarStyle.PLAIN));
  }

  String oneOf(List<String> words) {
    if (!words.contains(text())) {
      throw mustBe(Spelling.alternatives(words));
    }
    return text();
  }

  public String matching(Pattern pattern, String expected) {
    String text = text();
    if (!pattern.matcher(text).matches()) {
      throw mustBe(expected);
    }
    return text;
  }

  long number(long least, long most) {
    String text = text();
    if (!text.matches("\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
      throw mustBe(
          most == Long.MAX_VALUE
              ? "a whole number, %d or more".formatted(least)
              : "a whole number from %d to %d".formatted(least, most));
    }
    return Long.parseLong(text);
  }

  public boolean flag() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw mustBe("true or false");
    };
  }

  /** Refuses zero, which PostgreSQL reads as "wait forever". */
  Duration duration(Duration longest) {
    Duration duration = Durations.parse(text()).orElse(Duration.ZERO);
    if (duration.isZero() || duration.compareTo(longest) > 0) {
      throw mustBe(
          "a duration from 1ms to %dh, such as 500ms, 30s or 10m".formatted(longest.toHours()));
    }
    return duration;
  }

  ZoneId zone() {
    try {
      return ZoneId.of(text());
    } catch (DateTimeException e) {
      throw mustBe("a time zone such as UTC or Asia/Tokyo");
    }
  }

  /** Returns the items of a list. A single value counts as a list of one. */
  public List<YamlValue> items() {
    if (!(node instanceof SequenceNode sequence)) {
      return List.of(this);
    }
    return sequence.getValue().stream()
        .map(item -> new YamlValue(document, path, YamlDocument.lineOf(item), item))
        .toList();
  }

  /** Runs code that also serves the command line, and adds this value's place to its refusal. */
  public <T> T locate(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (SwaploadException e) {
      throw document.fault(line, path + ": " + e.getMessage());
    }
  }

  public SwaploadException mustBe(String expected) {
    return SAFE_TO_SHOW.matcher(spelling()).matches()
        ? fault("is \"%s\", but must be %s.".formatted(spelling(), expected))
        : fault("must be %s.".formatted(expected));
  }

  /** Returns a fault whose sentence starts with this value's key and ends with the predicate. */
  public SwaploadException fault(String predicate) {
    return document.fault(line, subject() + " " + predicate);
  }

  String subject() {
    return path.isEmpty() ? "The job" : path;
  }

  /** Returns what the escape stands for, and refuses anything else that has no value. */
  private String withoutValue(Variables.Use use) {
    if (use.text().equals(Variables.ESCAPE)) {
      return "${";
    }
    if (use.name() == null) {
      throw fault(
          "has a ${ that does not start a ${NAME} or ${NAME:-default}. Write $${ for those two"
              + " characters.");
    }
    if (isPartOfPassword(use.text())) {
      throw fault(
          "has a ${...} inside a password, and no such environment variable is set."
              + " If those characters are part of the password, write $${ for ${.");
    }
    throw fault("needs the environment variable " + use.name() + ", which is not set.");
  }

  /** A password that happens to hold ${WORD} must not have that word shown. */
  private boolean isPartOfPassword(String use) {
    String withDefaults = Variables.fillIn(verbatim(), name -> Optional.empty());
    Stream<String> passwords =
        path.endsWith("password")
            ? Stream.of(withDefaults)
            : PASSWORD_IN_URL.matcher(withDefaults).results().map(MatchResult::group);
    return passwords.anyMatch(password -> password.contains(use) && !password.equals(use));
  }

  /** Returns the text with its plain variables filled in, and each of these secrets as ${NAME}. */
  public String withSecretsNamed(Set<String> secrets) {
    return Variables.fillIn(
        spelling(),
        name -> secrets.contains(name) ? Optional.of("${" + name + "}") : document.variable(name));
  }
}
