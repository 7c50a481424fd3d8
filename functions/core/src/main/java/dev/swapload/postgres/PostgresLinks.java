package dev.swapload.postgres;

import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins the incoming tables to one another, and checks them against the application's own. */
final class PostgresLinks {
  private final Sql sql;
  private final Catalog catalog;
  private final List<Catalog.Fact> parts;
  private final Map<String, String> incomingNames = new HashMap<>();

  PostgresLinks(Catalog catalog) {
    this.catalog = catalog;
    sql = catalog.sql();
    parts = catalog.facts("parts.sql");
    parts.forEach(part -> incomingNames.put(part.subject(), part.text()));
  }

  /** Removes the keys and twins that were made for these tables, if they did not go live. */
  static List<String> unlink(Catalog staged) {
    return Catalog.texts(staged.facts("parts.sql"), "unlink");
  }

  /** Starts afresh, since the application's tables may have changed since an earlier try. */
  void link() {
    patiently(() -> unlink(catalog.in(catalog.schemas().importing())).forEach(sql::execute));
    String importing = catalog.schemas().importing();
    for (PostgresSequences.Sequence sequence :
        PostgresSequences.owned(sql, importing, catalog.tables())) {
      sql.execute(PostgresSequences.reopen(sequence, importing));
    }
    for (ForeignKey key : ForeignKey.of(catalog)) {
      if (key.isInternal()) {
        add(key);
      } else if (key.isValid()) {
        requireNoOrphan(key);
      }
    }
    List<String> twins = Catalog.texts(parts, "twin");
    if (!twins.isEmpty()) {
      patiently(() -> makeTwins(twins));
    }
  }

  /** The statement, for the incoming tables in place of the live ones. */
  String incoming(String statement) {
    return PrintedSql.retarget(statement, incomingNames);
  }

  void requireNoOrphan(ForeignKey key) {
    patiently(
        () -> {
          List<String> orphans = sql.strings(incoming(key.orphanQuery()));
          if (!orphans.isEmpty()) {
            throw key.orphan(orphans.get(0));
          }
        });
  }

  private void add(ForeignKey key) {
    try {
      patiently(
          () -> {
            sql.execute(incoming(key.add(key.isValid())));
            sql.execute(incoming(key.commentWith(Catalog.LINKED_MARK)));
          });
    } catch (SqlFailure e) {
      if (e.sqlState().equals(ForeignKey.VIOLATION)) {
        requireNoOrphan(key);
      }
      throw e;
    }
  }

  private void makeTwins(List<String> twins) {
    List<Catalog.Fact> facts = catalog.facts("definition.sql");
    Catalog.statements(facts, "twin create").forEach(statement -> sql.execute(incoming(statement)));
    twins.forEach(twin -> PostgresImporter.revokeDefaultGrants(sql, twin));
    Catalog.texts(parts, "mark").forEach(sql::execute);
    Catalog.statements(facts, "twin index").forEach(sql::execute);
    Catalog.statements(facts, "twin finish").forEach(sql::execute);
    // Last, since each is filled with the rights of its owner.
    Catalog.texts(catalog.facts("moves.sql"), "fill").forEach(sql::execute);
  }

  /** Of the application's tables this only reads, so its waits block no query. */
  private void patiently(Runnable work) {
    sql.inTransaction(
        () -> {
          sql.execute("SET LOCAL lock_timeout = " + LockBudget.PATIENCE);
          work.run();
        });
  }
}
