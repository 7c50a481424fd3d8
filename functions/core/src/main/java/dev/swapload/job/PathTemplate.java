package dev.swapload.job;

import dev.swapload.error.ErrorCode;
import dev.swapload.store.Stores;
import dev.swapload.store.Uris;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file pattern whose placeholders are filled for each run.
 *
 * @param base literal text in front of the template: the job file's folder, or empty
 */
public record PathTemplate(String base, String template) {
  private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{[^{}]*}|[{}]");

  /** Returns a path that is taken as it is, even if it holds braces. */
  public static PathTemplate literal(String absolutePathOrUri) {
    return new PathTemplate(absolutePathOrUri, "");
  }

  /** Checks the placeholders now, so that a mistake does not wait for a run. */
  public static PathTemplate parse(String base, String template) {
    if (template.isBlank() || template.chars().anyMatch(Character::isISOControl)) {
      throw ErrorCode.INVALID_ARGUMENT.exception("The path is empty or holds a control character.");
    }
    if (!Uris.isLocal(template) && !Stores.schemes().contains(Uris.scheme(template))) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "Files must be local paths or " + Stores.forms("") + " URIs.");
    }
    BRACES.matcher(template).results().forEach(braces -> Placeholders.parse(braces.group()));
    return new PathTemplate(isAbsolute(template) ? "" : base, template);
  }

  /** Returns an absolute local path or a URI, which may still hold wildcards. */
  public String render(String table, RunParameters parameters) {
    Function<MatchResult, String> value =
        braces -> Placeholders.parse(braces.group()).render(table, parameters);
    String path = BRACES.matcher(template).replaceAll(value.andThen(Matcher::quoteReplacement));
    // A parameter at the front can make the path absolute.
    return isAbsolute(path) ? path : resolve(base, path);
  }

  /** Returns whether the path names different files on each day. */
  public boolean followsTheDay(String table, RunParameters parameters) {
    Set<String> paths = new HashSet<>();
    for (int days = -1; days <= 1; days++) {
      Instant time = parameters.runTime().plus(Duration.ofDays(days));
      LocalDate date = parameters.runDate().plusDays(days);
      paths.add(render(table, new RunParameters(time, date, parameters.params(), null)));
    }
    return paths.size() == 3;
  }

  private static boolean isAbsolute(String path) {
    return path.startsWith("/") || !Uris.isLocal(path);
  }

  /** In a bucket, "." and ".." are ordinary names, so they are resolved here. */
  private static String resolve(String folder, String path) {
    if (path.startsWith("./")) {
      return resolve(folder, path.substring("./".length()));
    }
    if (path.startsWith("../")) {
      String parent = Uris.parent(folder);
      return resolve(parent.isEmpty() ? folder : parent, path.substring("../".length()));
    }
    return folder + path;
  }
}
