package dev.swapload.run;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.StoredObject;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** BigQuery numbers an export's files from zero, in twelve digits, so a gap is a lost file. */
final class ShardNumbers {
  private static final Pattern NUMBERED =
      Pattern.compile("(.*)(000000\\d{6})((?:[^\\d/][^/]*)?)", Pattern.DOTALL);

  private ShardNumbers() {}

  /** A pattern that spells out some of the digits asks for a part of an export. */
  static void requireNoGap(String pattern, List<StoredObject> files) {
    if (pattern.matches("(?s).*0000[^/]*")
        || (!pattern.contains("*") && !pattern.contains("?") && files.size() == 1)) {
      return;
    }
    Map<List<String>, Set<Long>> series = new LinkedHashMap<>();
    for (StoredObject file : files) {
      Matcher parts = NUMBERED.matcher(file.uri());
      if (parts.matches()) {
        series
            .computeIfAbsent(List.of(parts.group(1), parts.group(3)), first -> new HashSet<>())
            .add(Long.valueOf(parts.group(2)));
      }
    }
    series.forEach(
        (name, numbers) -> {
          for (long number = 0; number < numbers.size(); number++) {
            if (!numbers.contains(number)) {
              throw new SwaploadException(
                  ErrorCode.NO_FILES,
                  "%s%012d%s is missing, and later files of its export are there."
                      .formatted(name.get(0), number, name.get(1)));
            }
          }
        });
  }
}
