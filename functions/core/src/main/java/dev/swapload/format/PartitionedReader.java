package dev.swapload.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.BadRow;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds columns with one value to every row of a file: the values of its partition folders, or a
 * job's constants. A partition key is ignored if the file has a column of that name.
 */
public final class PartitionedReader implements ShardReader {
  private final ShardReader file;
  private final List<SourceColumn> columns;
  private final byte[] @Nullable [] values;
  private List<ValueSink> sinks = List.of();

  private PartitionedReader(
      ShardReader file, List<SourceColumn> added, Stream<Optional<String>> texts) {
    this.file = file;
    columns = new ArrayList<>(file.columns());
    columns.addAll(added);
    values =
        texts
            .map(value -> value.map(text -> text.getBytes(UTF_8)).orElse(null))
            .toArray(byte[][]::new);
  }

  /** Adds columns that have the same text in every row, as those of a partition do. */
  public static ShardReader withValues(
      ShardReader file, List<SourceColumn> added, List<String> texts) {
    return added.isEmpty() || file.columns().isEmpty()
        ? file
        : new PartitionedReader(file, added, texts.stream().map(Optional::of));
  }

  /** Ignores each key that the table has no column for. */
  public static ShardReader of(ShardReader file, Expected expected) {
    List<String> own = file.columns().stream().map(SourceColumn::name).toList();
    List<String> keys =
        expected.partition().keys().stream()
            .filter(key -> expected.wants(key) && ColumnNames.position(key, own) < 0)
            .toList();
    return keys.isEmpty() || own.isEmpty()
        ? file
        : new PartitionedReader(
            file,
            keys.stream().map(SourceColumn::untyped).toList(),
            keys.stream().map(expected.partition()::valueOf));
  }

  @Override
  public List<SourceColumn> columns() {
    return columns;
  }

  @Override
  public void bind(List<ValueSink> all) {
    int own = file.columns().size();
    file.bind(all.subList(0, own));
    sinks = all.subList(own, columns.size());
  }

  @Override
  public boolean hasNext() {
    return file.hasNext();
  }

  @Override
  public void next() {
    file.next();
    for (int key = 0; key < values.length; key++) {
      byte[] value = values[key];
      try {
        if (value == null) {
          sinks.get(key).pushNull();
        } else {
          sinks.get(key).pushText(value, 0, value.length);
        }
      } catch (BadRow e) {
        sinks.get(key).pushRefused(e);
      }
    }
  }

  @Override
  public void skip(long rows) {
    file.skip(rows);
  }

  @Override
  public long skipStep(long wanted) {
    return file.skipStep(wanted);
  }

  @Override
  public long rowsOfBlock() {
    return file.rowsOfBlock();
  }

  @Override
  public long rowInFile(long row) {
    return file.rowInFile(row);
  }

  @Override
  public void close() {
    file.close();
  }
}
