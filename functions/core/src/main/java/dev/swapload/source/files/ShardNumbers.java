package dev.swapload.source.files;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.swapload.error.ErrorCode;
import dev.swapload.store.Glob;
import dev.swapload.store.StoredObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds a lost file by a gap in its export's numbers, for the writers that never leave one. */
public final class ShardNumbers {
  /** Each pattern has three groups: what precedes the number, the number, and what follows it. */
  private static final List<Pattern> FROM_ZERO =
      Stream.of(
              // BigQuery and swapload.
              "(.*)(000000\\d{6})((?:[^\\d/][^/]*)?)",
              // The files of one Spark task. Its tasks have gaps, since an empty one writes
              // nothing.
              "(.*/part-\\d{5}-[^/]*[-.]c)(\\d{3})((?:\\.[^/]*)?)",
              // The files of one Redshift slice.
              "(.*\\d{4}_part_)(\\d{2})((?:\\.[^/]*)?)")
          .map(regex -> Pattern.compile(regex, Pattern.DOTALL))
          .toList();

  /** Beam and others put the count into every name, and start at 0 or at 1. */
  private static final Pattern COUNTED =
      Pattern.compile("(.*\\D)(\\d{1,6})([-_]of[-_](\\d{1,6}))((?:[^\\d/][^/]*)?)", Pattern.DOTALL);

  private ShardNumbers() {}

  /** A gap that the pattern would not match is allowed, since the job then asks for a part. */
  static void requireNoGap(Glob pattern, List<StoredObject> files) {
    List<String> uris = files.stream().map(StoredObject::uri).toList();
    boolean spellsDigits = pattern.toString().matches("(?s).*0000[^/]*");
    List<String> missing = new ArrayList<>(spellsDigits ? List.of() : gaps(uris));
    missing.addAll(uncounted(uris));
    refuseAny(missing.stream().filter(pattern::matches), "narrow the pattern to load a part");
  }

  /** Checks the names to which a shell has expanded a pattern. */
  public static void requireNoGap(List<String> uris) {
    refuseAny(
        Stream.concat(gaps(uris).stream(), uncounted(uris).stream()),
        "give --force to load a part");
  }

  /** An export over an earlier one with another count of files leaves the old files in place. */
  static void requireOneExport(List<StoredObject> files) {
    Map<String, MatchResult> first = new HashMap<>();
    for (MatchResult name : matches(COUNTED, files.stream().map(StoredObject::uri).toList())) {
      MatchResult other = first.putIfAbsent(name.group(1) + name.group(5), name);
      if (other != null && !other.group(4).equals(name.group(4))) {
        throw ErrorCode.NO_FILES.exception(
            "%s and %s belong to two exports. Delete the files of the earlier one, or put the newer"
                + " one's number of files into the pattern, as in *-of-00004*.",
            other.group(), name.group());
      }
    }
  }

  private static List<String> gaps(List<String> uris) {
    return FROM_ZERO.stream()
        .flatMap(scheme -> series(matches(scheme, uris).stream()))
        .flatMap(series -> absent(series, 0, series.size()))
        .toList();
  }

  private static List<String> uncounted(List<String> uris) {
    Stream<MatchResult> names =
        matches(COUNTED, uris).stream()
            .filter(name -> Integer.parseInt(name.group(2)) <= Integer.parseInt(name.group(4)));
    return series(names).flatMap(ShardNumbers::absentFromCount).toList();
  }

  /** Groups the names that differ only in their number. */
  private static Stream<List<MatchResult>> series(Stream<MatchResult> names) {
    Function<MatchResult, List<String>> rest = name -> List.of(name.group(1), name.group(3));
    return names.collect(groupingBy(rest, LinkedHashMap::new, toList())).values().stream();
  }

  private static Stream<String> absentFromCount(List<MatchResult> series) {
    int count = Integer.parseInt(series.get(0).group(4));
    Set<Integer> present = numbers(series);
    boolean fromOne =
        present.contains(count) || (!present.contains(0) && series.get(0).group(2).length() < 5);
    return absent(series, fromOne ? 1 : 0, count).limit(series.size() + 1L);
  }

  private static Stream<String> absent(List<MatchResult> series, int first, int count) {
    Set<Integer> present = numbers(series);
    MatchResult model = series.get(0);
    return IntStream.range(first, first + count)
        .filter(number -> !present.contains(number))
        .mapToObj(
            number ->
                model.group(1)
                    + StringUtils.leftPad(Integer.toString(number), model.group(2).length(), '0')
                    + model.group().substring(model.end(2)));
  }

  private static Set<Integer> numbers(List<MatchResult> series) {
    return series.stream().map(name -> Integer.valueOf(name.group(2))).collect(toSet());
  }

  private static List<MatchResult> matches(Pattern scheme, List<String> uris) {
    return uris.stream()
        .map(scheme::matcher)
        .filter(Matcher::matches)
        .map(Matcher::toMatchResult)
        .toList();
  }

  private static void refuseAny(Stream<String> missing, String otherwise) {
    Optional<String> first = missing.findFirst();
    if (first.isPresent()) {
      throw ErrorCode.NO_FILES.exception(
          "%s is missing, and other files of its export are there. Run again once the export is"
              + " whole, or %s.",
          first.get(), otherwise);
    }
  }
}
