package dev.swapload.mysql.swap;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.TableName;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides whether a replica with these filters can follow a run.
 *
 * <p>A swap is one RENAME TABLE across all four databases, so the replica must have every table in
 * it. A change in place is logged as row events, so the replica may lack any of swapload's
 * databases, as long as it lacks the whole database.
 */
record FilteredReplica(
    String address, ReplicationFilters filters, Schemas schemas, PublishScope scope) {
  private static final List<String> LEDGER_TABLES =
      List.of(
          "runs",
          "run_tables",
          "shards",
          "builds",
          "generations",
          "batches",
          "events",
          "ledger_format",
          "published_tables");

  /** This stands for the run's id in the names of the tables that belong to one run. */
  private static final String RUN = "0";

  /** Throws if the replica would stop or skip a part of a step. Returns warnings. */
  List<String> check(boolean needsLedger) {
    if (filters.isEmpty()) {
      return List.of();
    }
    Optional<String> problem =
        Stream.of(schemas.live(), schemas.importing(), schemas.old(), schemas.ledger())
            .flatMap(database -> problem(database, needsLedger).stream())
            .findFirst();
    if (problem.isPresent()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "Replica %s has %s, which %s. Its replication would stop, or skip a part of the run."
              + " Change its filters so that they let every table of %s, %s, %s and %s through.",
          address,
          filters.describe("replicate"),
          problem.get(),
          schemas.live(),
          schemas.importing(),
          schemas.old(),
          schemas.ledger());
    }
    String skipped =
        scope.inPlace().stream()
            .filter(table -> !filters.passesTable(new TableName(schemas.live(), table)))
            .collect(joining(", "));
    return skipped.isEmpty()
        ? List.of()
        : List.of(
            "Replica %s filters out %s, and will not get these changes."
                .formatted(address, skipped));
  }

  private Optional<String> problem(String database, boolean needsLedger) {
    if (filters.rewrites(database)) {
      return Optional.of("renames database " + database + " in row events only");
    }
    // The session's default database decides for DDL, so this filter splits a table from its rows.
    if (!filters.passesDatabase(database)) {
      return Optional.of("leaves out database " + database);
    }
    List<TableName> tables = tablesIn(database).map(name -> new TableName(database, name)).toList();
    List<TableName> left = tables.stream().filter(table -> !filters.passesTable(table)).toList();
    boolean isRequired =
        !scope.swapped().isEmpty() || (needsLedger && database.equals(schemas.ledger()));
    if (left.size() == tables.size() && !isRequired) {
      return Optional.empty();
    }
    if (!left.isEmpty()) {
      return Optional.of("leaves out table " + left.get(0));
    }
    return database.equals(schemas.live()) || filters.createsDatabase(database)
        ? Optional.empty()
        : Optional.of("leaves out CREATE DATABASE " + database);
  }

  private Stream<String> tablesIn(String database) {
    List<String> swapped = scope.swapped().stream().map(TableDefinition::name).toList();
    if (database.equals(schemas.live())) {
      return swapped.stream();
    }
    if (database.equals(schemas.ledger())) {
      return Stream.concat(
          LEDGER_TABLES.stream(),
          Stream.of("pending_", "published_", "discard_", ParentWatch.TABLE_PREFIX)
              .filter(unused -> !swapped.isEmpty())
              .map(prefix -> prefix + RUN));
    }
    if (database.equals(schemas.old())) {
      return Stream.concat(
          swapped.stream(), scope.inPlace().stream().map(table -> SideTables.undo(table, RUN)));
    }
    return Stream.concat(swapped.stream(), scope.inPlace().stream())
        .flatMap(table -> Stream.of(table, SideTables.incoming(table), SideTables.keys(table)));
  }
}
