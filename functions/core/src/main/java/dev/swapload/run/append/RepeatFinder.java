package dev.swapload.run.append;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.RangedFormat;
import dev.swapload.job.FileRules.RepeatedRows;
import dev.swapload.source.files.FileReading;
import dev.swapload.source.files.Fingerprint;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checksums;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out how many of a file's first rows were appended before. If the file has only grown or was
 * moved, those rows are certainly repeats. In any other case the table's {@code repeated_rows}
 * decides.
 */
public final class RepeatFinder {
  private static final int ROWS_PER_KEEP_ALIVE = 1 << 15;

  private final FileReading reading;
  private final BatchIndex index;
  private final RepeatedRows rule;
  private final StoredObject file;
  private final Runnable keepAlive;

  /** These batches have the file's name, whatever their compression. */
  private final List<Batch> own = new ArrayList<>();

  private final Set<Long> ownSample = new HashSet<>();

  /** These are the sampled rows of earlier batches that occur after the file's repeated start. */
  private final Set<Long> seen = new HashSet<>();

  /** The file starts with all the rows of these batches. */
  private final Set<Batch> starts = new HashSet<>();

  private @Nullable Fingerprint beforeGrowth;
  private @Nullable Batch matched;
  private long repeated;

  public RepeatFinder(
      FileReading reading,
      BatchIndex index,
      RepeatedRows rule,
      StoredObject file,
      Runnable keepAlive) {
    this.reading = reading;
    this.index = index;
    this.rule = rule;
    this.file = file;
    this.keepAlive = keepAlive;
    own.addAll(index.named(file.uri()));
    own.addAll(index.namedBeforeRecompression(file.uri()));
    for (Batch batch : own) {
      Fingerprint rows = batch.rows();
      if (rows != null && rows.rows() > 0) {
        ownSample.addAll(rows.sample());
        Collections.addAll(ownSample, rows.first(), rows.last());
      }
    }
  }

  /** Reads the whole file. Throws DUPLICATE_KEY where it cannot tell which rows are new. */
  public Fingerprint examine() {
    Optional<Batch> grownFrom = findVersionBeforeGrowth();
    if (grownFrom.isPresent()) {
      beforeGrowth =
          grownFrom.get().rows() != null
              ? grownFrom.get().rows()
              : reading.fingerprintOfStart(
                  file, grownFrom.get().size(), (hash, rows, sum) -> keepAliveAt(rows));
    }
    Fingerprint rows = reading.fingerprint(file, this::noteRow);
    if (rows.rows() == 0) {
      return rows;
    }
    if (rule == RepeatedRows.ADD) {
      return rows.repeating(repeated);
    }
    if (beforeGrowth != null && repeated < beforeGrowth.rows()) {
      throw rewritten(
          "has grown within its last row since it was appended as", grownFrom.orElseThrow());
    }
    Batch same = repeated < rows.rows() ? findSameBytes().orElse(null) : null;
    if (same != null) {
      boolean certain = same.rows() == null && isMoved(same);
      return rows.repeating(asRuled(same, rows.rows(), certain));
    }
    requireRestIsNew(rows);
    return rows.repeating(
        matched == null
            ? repeated
            : asRuled(matched, repeated, own.contains(matched) || isMoved(matched)));
  }

  private void noteRow(long hash, long rows, long sum) {
    keepAliveAt(rows);
    if (index.watches(hash) || ownSample.contains(hash)) {
      seen.add(hash);
    }
    if (beforeGrowth != null && beforeGrowth.rows() == rows && beforeGrowth.sum() == sum) {
      noteMatch(null, rows);
    }
    for (Batch batch : index.ofSum(sum)) {
      starts.add(batch);
      boolean certain = own.contains(batch) || isMoved(batch);
      if (certain || (rule != RepeatedRows.ADD && repeated < rows)) {
        noteMatch(batch, rows);
      }
    }
  }

  private void noteMatch(@Nullable Batch batch, long rows) {
    matched = batch;
    repeated = rows;
    seen.clear();
  }

  private void keepAliveAt(long rows) {
    if (rows % ROWS_PER_KEEP_ALIVE == 0) {
      keepAlive.run();
    }
  }

  /** Returns the longest batch of this name whose bytes the file starts with. */
  private Optional<Batch> findVersionBeforeGrowth() {
    List<Batch> shorter =
        index.named(file.uri()).stream().filter(batch -> batch.size() < file.size()).toList();
    if (shorter.isEmpty() || reading.formatOf(file) instanceof RangedFormat) {
      return Optional.empty();
    }
    Map<Long, Long> checksums =
        Checksums.ofStarts(reading.store(), file, shorter.stream().map(Batch::size).toList());
    return shorter.stream()
        .filter(batch -> Objects.equals(checksums.get(batch.size()), batch.crc32c()))
        .max(Comparator.comparingLong(Batch::size));
  }

  /**
   * Finds what the rows cannot show: a copy of a batch that has no fingerprint, or a file that was
   * moved into another partition folder.
   */
  private Optional<Batch> findSameBytes() {
    List<Batch> alike =
        index.ofSize(file.size()).stream()
            .filter(batch -> batch.rows() == null || isMoved(batch))
            .toList();
    if (!alike.isEmpty()) {
      long checksum = Checksums.of(reading.store(), file);
      Optional<Batch> same = alike.stream().filter(batch -> batch.crc32c() == checksum).findFirst();
      if (same.isPresent()) {
        return same;
      }
    }
    return own.stream().anyMatch(batch -> batch.rows() != null)
        ? Optional.empty()
        : index.namedBeforeRecompression(file.uri()).stream().findFirst();
  }

  /** A local file keeps its size and time of change when it is moved. */
  private boolean isMoved(Batch batch) {
    return file.isLocal() && batch.generation() == file.generation();
  }

  private void requireRestIsNew(Fingerprint rows) {
    for (Batch batch : index.ofSize(file.size())) {
      if (batch.rows() == null
          && batch.crc32c() == Batch.UNKNOWN_CHECKSUM
          && repeated < rows.rows()) {
        throw rewritten("may be a copy, as it has the size of", batch);
      }
    }
    for (Batch batch : own) {
      if (!starts.contains(batch) && sharesRows(batch)) {
        throw rewritten(
            "was written again, and has some of the rows that were appended from", batch);
      }
    }
    for (Batch batch : index.within(seen).toList()) {
      if (!own.contains(batch) && requireNonNull(batch.rows()).rows() <= rows.rows() - repeated) {
        throw rewritten("has, among other rows, those that were appended from", batch);
      }
    }
  }

  private boolean sharesRows(Batch batch) {
    Fingerprint rows = batch.rows();
    return rows != null
        && rows.rows() > 0
        && (seen.contains(rows.first())
            || seen.contains(rows.last())
            || !Collections.disjoint(seen, rows.sample()));
  }

  private long asRuled(Batch earlier, long rows, boolean certain) {
    if (certain || rule == RepeatedRows.SKIP) {
      return rows;
    }
    throw new Repeats(
        earlier,
        "%s seems to repeat the rows of %s. If it is a copy, remove it or set repeated_rows: skip. If its rows are new, set repeated_rows: add."
            .formatted(file.uri(), describe(earlier)));
  }

  private SwaploadException rewritten(String predicate, Batch earlier) {
    return new Repeats(
        earlier,
        "%s %s %s. Leave only the new rows in it, or use mode: merge. If all its rows are new, set repeated_rows: add."
            .formatted(file.uri(), predicate, describe(earlier)));
  }

  private String describe(Batch batch) {
    String name =
        batch.uri() != null
            ? batch.uri()
            : Stream.concat(Stream.of(file.uri()), BatchIndex.recompressed(file.uri()))
                .filter(uri -> index.named(uri).contains(batch))
                .findFirst()
                .orElse("a file");
    return "%s (run %s)".formatted(name, batch.run());
  }

  /** The file may repeat rows of this batch. */
  static final class Repeats extends SwaploadException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String earlierUri;

    private Repeats(Batch earlier, String message) {
      super(ErrorCode.DUPLICATE_KEY, message);
      earlierUri = earlier.uri();
    }

    @Nullable String earlierUri() {
      return earlierUri;
    }
  }
}
