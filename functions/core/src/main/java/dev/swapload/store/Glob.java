package dev.swapload.store;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URI pattern: {@code *} and {@code ?} match within one folder, {@code **} across folders. */
public final class Glob {
  private static final Pattern WILDCARD = Pattern.compile("\\*\\*/|\\*\\*|\\*|\\?");

  private final String text;
  private final String literalPrefix;
  private final Pattern regex;
  private final boolean passesOverMarkers;

  public Glob(String text) {
    this(text, false);
  }

  /**
   * Its wildcards pass over markers and hidden files, unless the pattern itself names such a one.
   */
  public static Glob ofData(String text) {
    return new Glob(text, true);
  }

  private Glob(String text, boolean dataOnly) {
    this.text = text;
    Matcher wildcard = WILDCARD.matcher(text);
    literalPrefix = wildcard.find() ? text.substring(0, wildcard.start()) : text;
    passesOverMarkers = dataOnly && !Markers.covers(belowFolder(text));
    StringBuilder expression = new StringBuilder();
    int end = 0;
    wildcard.reset();
    while (wildcard.find()) {
      expression.append(Pattern.quote(text.substring(end, wildcard.start())));
      expression.append(
          switch (wildcard.group()) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            default -> "[^/]";
          });
      end = wildcard.end();
    }
    regex = Pattern.compile(expression + Pattern.quote(text.substring(end)), Pattern.DOTALL);
  }

  /** The part before the first wildcard, which every match starts with. */
  public String literalPrefix() {
    return literalPrefix;
  }

  public boolean matches(String uri) {
    return regex.matcher(uri).matches() && !(passesOverMarkers && Markers.covers(belowFolder(uri)));
  }

  /** What follows the folder that the pattern spells out. */
  private String belowFolder(String uri) {
    return uri.substring(literalPrefix.lastIndexOf('/') + 1);
  }

  @Override
  public String toString() {
    return text;
  }
}
