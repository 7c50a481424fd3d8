package dev.swapload.target.database.ledger;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.swapload.source.files.Fingerprint;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checkpoint;
import dev.swapload.stored.ColumnForms;
import dev.swapload.util.Digest;
import dev.swapload.value.LossCount;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, lists and sums up the ledger's row for each shard. */
public record Shards(LedgerSql sql, Run run) {
  static final String SELECT = "SELECT * FROM $.shards WHERE run_id = ?";

  /**
   * The concat keeps the server from using the index on state, so that it finds the rows by the
   * primary key.
   */
  static final String IS_PENDING = "concat(state) = 'PENDING'";

  /** Matches a row only as its loader knows it, so a loader that is out of date changes nothing. */
  private static final String AS_KNOWN =
      " WHERE run_id = ? AND table_no = ? AND uri_digest = ? AND part = ? AND epoch = ? AND"
          + " generation = ? AND "
          + IS_PENDING;

  private static final int BATCH = 500;

  /** Adds shards. The caller has locked the table's row, and has seen that they are new. */
  public void insert(
      TableStatus table, List<StoredObject> objects, ToIntFunction<StoredObject> partsOf) {
    List<@Nullable Object> values = new ArrayList<>();
    int rows = 0;
    for (StoredObject object : objects) {
      int parts = partsOf.applyAsInt(object);
      for (int part = 0; part < parts; part++, rows++) {
        Collections.addAll(
            values,
            run.id(),
            table.number(),
            Digest.hex(object.uri()),
            object.uri(),
            part,
            parts,
            table.epoch(),
            object.generation(),
            object.size());
        values.add(object.crc32c());
      }
      if (rows >= BATCH) {
        insertRows(rows, values);
        values.clear();
        rows = 0;
      }
    }
    if (rows > 0) {
      insertRows(rows, values);
    }
  }

  private void insertRows(int rows, List<@Nullable Object> values) {
    sql.update(
        "INSERT INTO $.shards (run_id, table_no, uri_digest, uri, part, parts, epoch, generation,"
            + " size, crc32c, state) VALUES "
            + String.join(
                ", ", Collections.nCopies(rows, "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'PENDING')")),
        values.toArray());
  }

  public List<Shard> ofTable(int table) {
    return sql.list(SELECT + " AND table_no = ? ORDER BY uri", Shards::read, run.id(), table);
  }

  /** Returns those of the objects that the table has no shard for. */
  public List<StoredObject> unknownAmong(int table, List<StoredObject> objects) {
    Set<String> known = new HashSet<>();
    for (int from = 0; from < objects.size(); from += BATCH) {
      List<StoredObject> batch = objects.subList(from, Math.min(from + BATCH, objects.size()));
      known.addAll(
          sql.list(
              "SELECT uri FROM $.shards WHERE run_id = ? AND table_no = ? AND uri_digest IN (NULL"
                  + ", ?".repeat(batch.size())
                  + ")",
              row -> row.getString(1),
              Stream.concat(
                      Stream.of(run.id(), table),
                      batch.stream().map(object -> Digest.hex(object.uri())))
                  .toArray()));
    }
    return objects.stream().filter(object -> !known.contains(object.uri())).toList();
  }

  /** Returns one shard for each file. Every part of a file ends with the checksum of the whole. */
  public List<Shard> firstParts(int table) {
    return ofTable(table).stream().filter(shard -> shard.part() == 0).toList();
  }

  /** Returns one shard for each file of these tables, by table number. */
  public Map<Integer, List<Shard>> firstParts(List<Integer> tables) {
    return sql
        .list(
            SELECT + " AND part = 0 AND table_no IN (NULL" + ", ?".repeat(tables.size()) + ")",
            Shards::read,
            Stream.concat(Stream.of(run.id()), tables.stream()).toArray())
        .stream()
        .collect(groupingBy(Shard::table));
  }

  /** Returns the fingerprints by URI. Only the files of an append have one. */
  public Map<String, Fingerprint> fingerprints(int table) {
    return sql
        .list(
            "SELECT uri, fingerprint FROM $.shards WHERE run_id = ? AND table_no = ? AND"
                + " fingerprint IS NOT NULL",
            row -> Map.entry(row.getString(1), Fingerprint.FORM.read(row.getString(2))),
            run.id(),
            table)
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public Optional<Fingerprint> fingerprint(Shard shard) {
    return sql.first(
        "SELECT fingerprint FROM $.shards WHERE run_id = ? AND table_no = ? AND uri_digest = ? AND"
            + " fingerprint IS NOT NULL",
        row -> Fingerprint.FORM.read(row.getString(1)),
        run.id(),
        shard.table(),
        Digest.hex(shard.uri()));
  }

  public void setFingerprint(Shard shard, Fingerprint rows) {
    change(shard, "fingerprint = ?, progress_at = $now", "", Fingerprint.FORM.write(rows));
  }

  public Optional<Shard> find(int table, String uri, int part) {
    return sql.first(
        SELECT + " AND table_no = ? AND uri_digest = ? AND part = ?",
        Shards::read,
        run.id(),
        table,
        Digest.hex(uri),
        part);
  }

  /** Returns the totals by table number. A table with no shards is left out. */
  public Map<Integer, ShardTotals> totals() {
    return sql
        .list(
            """
            SELECT table_no, count(*), sum(loaded_rows), count(CASE WHEN part = 0 THEN 1 END), sum(size), sum(read_bytes), %s
            FROM $.shards WHERE run_id = ? GROUP BY table_no\
            """
                .formatted(sql.isMigrated() ? "sum(rejected_rows), sum(surveyed_rows)" : "0, 0"),
            row ->
                Map.entry(
                    row.getInt(1),
                    new ShardTotals(
                        row.getInt(2),
                        row.getLong(3) - row.getLong(7),
                        row.getLong(7) + row.getLong(8),
                        row.getInt(4),
                        row.getLong(5),
                        row.getLong(6))),
            run.id())
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public long badRows(int table) {
    return sql.isMigrated()
        ? sql.number(
            "SELECT sum(rejected_rows + coalesce(surveyed_rows, 0)) FROM $.shards WHERE run_id = ?"
                + " AND table_no = ?",
            run.id(),
            table)
        : 0;
  }

  /** Returns how many rows the table's shards have shown so far, in a load or a survey. */
  public long countedRows(int table) {
    return sql.number(
        "SELECT sum(CASE WHEN state = 'DONE' THEN loaded_rows ELSE coalesce(counted_rows,"
            + " loaded_rows) END) FROM $.shards WHERE run_id = ? AND table_no = ?",
        run.id(),
        table);
  }

  public long loadedRows(int table) {
    return sql.number(
        "SELECT sum(loaded_rows%s) FROM $.shards WHERE run_id = ? AND table_no = ?"
            .formatted(sql.isMigrated() ? " - coalesce(rejected_rows, 0)" : ""),
        run.id(),
        table);
  }

  public List<LossCount> losses(int table) {
    return LossCount.sum(
        sql
            .list(
                "SELECT losses FROM $.shards WHERE run_id = ? AND table_no = ? AND losses IS NOT"
                    + " NULL",
                Shards::losses,
                run.id(),
                table)
            .stream()
            .flatMap(List::stream)
            .toList());
  }

  /**
   * Waits for a chunk in flight. Returns false, and keeps the row, if the shard gave any rows. Call
   * it in a transaction.
   */
  public boolean deleteIfNothingLoaded(Shard shard) {
    boolean deleted =
        sql.update(
                "DELETE FROM $.shards WHERE run_id = ? AND table_no = ? AND uri_digest = ? AND"
                    + " part = ? AND loaded_rows = 0",
                run.id(),
                shard.table(),
                Digest.hex(shard.uri()),
                shard.part())
            == 1;
    if (deleted) {
      new RejectRows(sql, run).deleteSurveyed(shard);
    }
    return deleted;
  }

  /**
   * Deletes a table's shards. It waits for the chunks in flight, and none can commit afterwards.
   */
  public void deleteAll(int table) {
    sql.update("DELETE FROM $.shards WHERE run_id = ? AND table_no = ?", run.id(), table);
    new RejectRows(sql, run).deleteOfTable(table);
  }

  boolean change(Shard shard, String assignments, String condition, Object... assigned) {
    List<Object> values = new ArrayList<>(List.of(assigned));
    Collections.addAll(
        values,
        run.id(),
        shard.table(),
        Digest.hex(shard.uri()),
        shard.part(),
        shard.epoch(),
        shard.object().generation());
    return sql.update("UPDATE $.shards SET " + assignments + AS_KNOWN + condition, values.toArray())
        == 1;
  }

  static Shard read(ResultSet row) throws SQLException {
    boolean migrated = LedgerSql.hasColumn(row, "rejected_rows");
    return new Shard(
        row.getInt("table_no"),
        row.getInt("epoch"),
        new StoredObject(
            row.getString("uri"),
            row.getLong("generation"),
            row.getLong("size"),
            LedgerSql.nullableLong(row, "crc32c")),
        row.getInt("part"),
        row.getInt("parts"),
        Shard.State.valueOf(row.getString("state")),
        new Checkpoint(
            row.getLong("loaded_rows"), row.getLong("read_bytes"), row.getLong("read_crc32c")),
        migrated ? LedgerSql.nullableLong(row, "rejected_rows") : null,
        migrated ? row.getLong("surveyed_rows") : 0,
        losses(row),
        row.getInt("attempts"),
        LedgerSql.failure(row));
  }

  private static List<LossCount> losses(ResultSet row) throws SQLException {
    String json = row.getString("losses");
    return json == null ? List.of() : ColumnForms.LOSS_COUNT.list().read(json);
  }
}
