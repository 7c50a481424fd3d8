package dev.swapload.util;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps to word messages: suggests the name that a typo meant, lists and counts. */
public final class Spelling {
  private Spelling() {}

  public static String nearest(String typed, Collection<String> names) {
    return Collections.min(names, comparingInt(name -> distance(typed, name)));
  }

  private static int distance(String left, String right) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
  }

  /** Returns text such as "1 row" or "1,200 rows", for a noun whose plural adds an s. */
  public static String counted(long count, String noun) {
    return "%,d %s%s".formatted(count, noun, count == 1 ? "" : "s");
  }

  /** Joins words as in "a, b or c". */
  public static String alternatives(List<String> words) {
    int last = words.size() - 1;
    return (last > 0 ? String.join(", ", words.subList(0, last)) + " or " : "") + words.get(last);
  }
}
