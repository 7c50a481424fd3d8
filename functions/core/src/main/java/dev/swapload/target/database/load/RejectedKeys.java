package dev.swapload.target.database.load;

import static java.util.Objects.requireNonNull;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.BadRow;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.BulkLoader;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.util.MemoryBudget;
import dev.swapload.value.LossTally;
import dev.swapload.value.RowWriter;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.ValueSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one row for each rejected row into a side table, so that a publish which deletes what the
 * source lacks spares the live row of that key. A key that cannot be read is written as NULL, and
 * then any live row may be the rejected one.
 */
final class RejectedKeys {

  private final List<String> key;
  private final RowWriter writer;
  private final RowSender sender;

  /** For each column of the key, these give its place among the reader's columns and its sink. */
  private final List<Integer> positions = new ArrayList<>();

  private final List<ValueSink> sinks = new ArrayList<>();

  private RejectedKeys(
      RunContext context, int table, ShardColumns columns, List<SourceColumn> source) {
    TablePlan plan = context.table(table);
    String name = SideTables.rejectedKeys(plan.name());
    List<TargetColumn> target = context.catalog().columns(context.schemas().importing(), name);
    key = target.stream().map(TargetColumn::name).toList();
    BulkLoader loader = context.importer().loaders(name).open(target, MemoryBudget.SORT_BYTES);
    writer = loader.writer();
    sender = new RowSender(context.session(), loader, bytes -> {});
    // The key of a transform's row is known only once the transform has run.
    if (plan.transformStep() == null || plan.transformStep().transform() == null) {
      ShardColumns uncounted = columns.with(new LossTally(List.of()));
      for (String column : key) {
        for (int position = 0; position < source.size(); position++) {
          Optional<ColumnMapping.Destination> to =
              columns.mapping().destination(source.get(position).name());
          if (to.isPresent() && to.get().column().name().equals(column)) {
            positions.add(position);
            sinks.add(uncounted.sink(source.get(position), to.get(), writer));
          }
        }
      }
    }
  }

  /** Returns null if the table needs no such side table. */
  static @Nullable RejectedKeys open(
      RunContext context, int table, ShardColumns columns, List<SourceColumn> source) {
    return context.plan().keepsRejectedKeys(table)
        ? new RejectedKeys(context, table, columns, source)
        : null;
  }

  /** Call it in the transaction that rejects the rows. */
  void add(List<ReadRow> rejected) {
    List<ReadRow> keys = rejected.stream().map(this::keyOf).toList();
    sender.load(keys);
    sender.load(keys.stream().filter(row -> !row.isGood()).map(row -> unknown()).toList());
  }

  private ReadRow keyOf(ReadRow row) {
    if (positions.size() != key.size()
        || positions.stream().anyMatch(position -> row.values.get(position) == null)
        || row.causes.stream()
            .anyMatch(cause -> cause.column() != null && key.contains(cause.column()))) {
      return unknown();
    }
    try {
      return encode(
          column ->
              requireNonNull(row.values.get(positions.get(column))).accept(sinks.get(column)));
    } catch (BadRow e) {
      return unknown();
    }
  }

  private ReadRow unknown() {
    return encode(column -> writer.writeNull());
  }

  private ReadRow encode(IntConsumer writeColumn) {
    writer.buffer().clear();
    writer.beginRow();
    IntStream.range(0, key.size()).forEach(writeColumn);
    writer.endRow();
    ReadRow row = new ReadRow(0, 0);
    row.encoded = Arrays.copyOf(writer.buffer().array(), writer.buffer().size());
    return row;
  }
}
