package dev.swapload.benchmark;

import dev.swapload.testing.db.TestDatabase;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/** The row count, each column's sum, and a sum that changes if values move between rows. */
final class Checksums {
  private static final long PRIME = 1_000_003;

  private final List<BigInteger> sums =
      new ArrayList<>(Collections.nCopies(Facts.COLUMNS.size() + 2, BigInteger.ZERO));

  void add(long[] row) {
    addTo(0, 1);
    for (int i = 0; i < row.length; i++) {
      addTo(i + 1, row[i]);
    }
    addTo(row.length + 1, LongStream.of(row).sum() % PRIME);
  }

  /** Throws unless the live facts table holds the rows that were added. */
  void verify(TestDatabase database, Engine engine) {
    List<String> terms =
        Facts.COLUMNS.stream()
            .map(column -> column.isTimestamp() ? engine.micros(column.name()) : column.name())
            .toList();
    String query =
        "SELECT COUNT(*), SUM(%s), SUM(MOD(%s, %d)) FROM facts"
            .formatted(String.join("), SUM(", terms), String.join(" + ", terms), PRIME);
    List<String> found = database.rows(query).get(0);
    if (!found.equals(sums.stream().map(BigInteger::toString).toList())) {
      throw new IllegalStateException(
          "Wrong data. The count and checksums are %s, and should be %s.".formatted(found, sums));
    }
  }

  private void addTo(int index, long value) {
    sums.set(index, sums.get(index).add(BigInteger.valueOf(value)));
  }
}
