package dev.swapload.docs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The commands of a page, and what they print. They stand in its console blocks, after "$ ", and go
 * on after "> ". A YAML block that starts with a comment such as "# sync.yaml" is saved under that
 * name. A console block with no other command than the demo's shows the demo's own terminal.
 */
record Transcript(String page) {
  static final String DEMO = "$ swapload demo --serve\n";

  /** The script prints this after each command. */
  static final String SEPARATOR = "\036";

  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(console|yaml)\n(.*?)^```$");
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ .*\n(?:>(?: .*)?\n)*");
  private static final Pattern FILE_NAME = Pattern.compile("# ([\\w-]+\\.yaml)\n");

  /** Returns whether the page starts the demo itself, or else begins in the demo's folder. */
  boolean startsTheDemo() {
    return page.contains(DEMO);
  }

  /** Returns how many lines of the demo's terminal the page shows. */
  long demoLines() {
    return blocks().stream().filter(Transcript::isDemo).mapToLong(Transcript::outputLines).sum();
  }

  /** Returns a script for bash that saves the files and runs the commands, in the page's order. */
  String script() {
    StringBuilder script = new StringBuilder("exec 2>&1\n");
    for (MatchResult block : blocks()) {
      Matcher file = FILE_NAME.matcher(block.group(2));
      if (file.lookingAt()) {
        script.append("cat >%s <<'END'\n%sEND\n".formatted(file.group(1), block.group(2)));
      } else if (isConsole(block) && !isDemo(block)) {
        for (String command : commands(block)) {
          script.append(command.replaceAll("(?m)^[$>] ?", ""));
          // The next command may show this one's exit status.
          script.append("status=$?; printf '" + SEPARATOR + "'; (exit $status)\n");
        }
      }
    }
    return script.toString();
  }

  /** Returns the page with these outputs in place of those that it shows. */
  String with(List<String> outputs, List<String> demoLines) {
    Deque<String> printed = new ArrayDeque<>(outputs);
    Deque<String> demo = new ArrayDeque<>(demoLines);
    return BLOCK
        .matcher(page)
        .replaceAll(
            block ->
                Matcher.quoteReplacement(
                    isConsole(block)
                        ? "```console\n" + filled(block, printed, demo) + "```"
                        : block.group()));
  }

  private static String filled(MatchResult block, Deque<String> printed, Deque<String> demo) {
    if (!isDemo(block)) {
      return commands(block).stream().map(command -> command + printed.remove()).collect(joining());
    }
    StringBuilder text = new StringBuilder(String.join("", commands(block)));
    for (long line = outputLines(block); line > 0 && !demo.isEmpty(); line--) {
      text.append(demo.remove()).append('\n');
    }
    return text.toString();
  }

  private List<MatchResult> blocks() {
    return BLOCK.matcher(page).results().toList();
  }

  private static List<String> commands(MatchResult block) {
    return COMMAND.matcher(block.group(2)).results().map(MatchResult::group).toList();
  }

  private static long outputLines(MatchResult block) {
    return block.group(2).replace(DEMO, "").lines().count();
  }

  private static boolean isConsole(MatchResult block) {
    return block.group(1).equals("console");
  }

  private static boolean isDemo(MatchResult block) {
    return isConsole(block) && commands(block).stream().allMatch(DEMO::equals);
  }
}
