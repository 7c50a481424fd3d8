package dev.swapload.job.yaml;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** The text of a job file, and the environment that its values may refer to. */
public final class YamlDocument {
  private static final Pattern ODD_SPACE = Pattern.compile("(?:^ *|:)[\\p{Zs}&&[^ ]]");

  private final String text;
  private final String fileName;
  private final String base;
  private final Map<String, String> env;
  private final Secrets secrets;

  /** If the file name is empty, faults give no file or line. */
  public YamlDocument(String text, String fileName, String base, Map<String, String> env) {
    this(text, fileName, base, env, Secrets.NONE);
  }

  public YamlDocument(
      String text, String fileName, String base, Map<String, String> env, Secrets secrets) {
    this.secrets = secrets;
    this.base = base;
    this.text = text;
    this.fileName = fileName;
    this.env = env;
  }

  /** The parser's own messages quote the text, so they are neither shown nor kept as a cause. */
  public YamlValue root() {
    try {
      new Parse(settings()).parseString(text).forEach(new YamlSize(this)::add);
      Node root =
          new Compose(settings())
              .composeString(text)
              .orElseThrow(() -> fault(1, "The file is empty. A job needs target and tables."));
      return new YamlValue(this, "", lineOf(root), root);
    } catch (MarkedYamlEngineException e) {
      throw syntaxFault(e);
    } catch (ReaderException e) {
      long breaks = text.codePoints().limit(e.getPosition()).filter(c -> c == '\n').count();
      throw fault((int) breaks + 1, "YAML does not allow the control character on this line.");
    } catch (YamlEngineException e) {
      throw fault(1, "The file is not YAML 1.x.");
    }
  }

  /** Returns the folder that relative paths start from, with a final slash. */
  public String base() {
    return base;
  }

  Optional<String> variable(String name, YamlValue usedIn) {
    return secrets.standIn(name, usedIn).or(() -> variable(name));
  }

  public Optional<String> variable(String name) {
    return Optional.ofNullable(env.get(name));
  }

  SwaploadException fault(int line, String message) {
    return ErrorCode.INVALID_JOB.exception(
        fileName.isEmpty() ? message : "%s, line %d: %s".formatted(fileName, line, message));
  }

  static int lineOf(Node node) {
    return lineOf(node.getStartMark());
  }

  static int lineOf(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private LoadSettings settings() {
    return LoadSettings.builder()
        .setSchema(new CoreSchema())
        // YamlSize limits what aliases stand for, so their number needs no limit.
        .setMaxAliasesForCollections(Integer.MAX_VALUE)
        // The parser crashes on a surrogate pair that straddles the end of its buffer.
        .setBufferSize(text.length() + 1)
        .build();
  }

  private SwaploadException syntaxFault(MarkedYamlEngineException failure) {
    int line = lineOf(failure.getProblemMark());
    int column = failure.getProblemMark().map(Mark::getColumn).orElse(0);
    String lineText = text.lines().skip(line - 1L).findFirst().orElse("");
    if (lineText.matches(" *\t.*") || lineText.startsWith("\t", column)) {
      return fault(line, "YAML does not allow a tab here. Use spaces.");
    }
    if (text.lines().skip(Math.max(0, line - 2)).limit(2).anyMatch(ODD_SPACE.asPredicate())) {
      return fault(
          line,
          "This line or the one above has a no-break or full-width space, which YAML reads as text."
              + " Type a plain space.");
    }
    if (lineText.startsWith("---")) {
      return fault(line, "A second YAML document starts here. A file holds one job.");
    }
    int start = lineOf(failure.getContextMark().or(failure::getProblemMark));
    return fault(
        line,
        ("Not valid YAML at column %d%s. Check the indentation, brackets and aliases, and put"
                + " single quotes around a value that holds \": \" or starts with a symbol such"
                + " as * @ %% {.")
            .formatted(
                column + 1, start == line ? "" : ", in the value that starts on line " + start));
  }
}
