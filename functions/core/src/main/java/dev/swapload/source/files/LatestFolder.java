package dev.swapload.source.files;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Narrows a pattern to the newest of the folders that it matches. */
final class LatestFolder {
  /** The first group runs to the last folder with a wildcard, before any {@code **}. */
  private static final Pattern FOLDERS =
      Pattern.compile("((?:(?!\\*\\*).)*(?<!\\*)[*?](?!\\*)[^/]*/)(.*)", Pattern.DOTALL);

  /** This matches a name with a serial number, or with a date that has the year first. */
  private static final Pattern ORDERED =
      Pattern.compile("(\\D*)(?:(?:19|20)\\d\\d.*|\\d{1,7}\\D*|1\\d{9,12}\\D*)", Pattern.DOTALL);

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private LatestFolder() {}

  static String narrow(ShardListing.Matches matches, String given) {
    String pattern = ShardListing.normalize(given);
    Matcher parts = FOLDERS.matcher(pattern);
    if (!parts.matches()) {
      throw ErrorCode.INVALID_JOB.exception(
          "pick: latest needs a * in a folder's name, as in exports/*/part-*.avro, and "
              + pattern
              + " has none.");
    }
    int depth = (int) parts.group(1).chars().filter(character -> character == '/').count();
    Pattern folder = Pattern.compile("(?:[^/]*/){" + depth + "}");
    String fixed = pattern.split("[*?]", 2)[0];
    int fixedLength = fixed.lastIndexOf('/') + 1;
    List<String> names =
        matches.files().stream()
            .map(file -> folder.matcher(file.uri()))
            .filter(Matcher::lookingAt)
            .map(start -> start.group().substring(fixedLength))
            .distinct()
            .toList();
    return fixed.substring(0, fixedLength) + newest(names) + parts.group(2);
  }

  /** Compares names and not times, since copying a folder changes its times. */
  private static String newest(List<String> names) {
    List<Matcher> ordered = names.stream().map(ORDERED::matcher).filter(Matcher::matches).toList();
    if (names.size() > 1
        && (ordered.size() < names.size()
            || ordered.stream().map(name -> name.group(1)).distinct().count() > 1)) {
      throw ErrorCode.NO_FILES.exception(
          "pick: latest cannot tell the newest of %s. Their names must be alike, with a serial"
              + " number or a date that has the year first.",
          names.stream().sorted().limit(5).collect(joining(", ")));
    }
    return Collections.max(
        names,
        Comparator.comparing(LatestFolder::numbers, Arrays::compare)
            .thenComparing(Comparator.naturalOrder()));
  }

  private static BigInteger[] numbers(String name) {
    return NUMBER
        .matcher(name)
        .results()
        .map(number -> new BigInteger(number.group()))
        .toArray(BigInteger[]::new);
  }
}
