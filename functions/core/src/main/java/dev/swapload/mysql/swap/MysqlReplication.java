package dev.swapload.mysql.swap;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.IgnoredByReaders;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.MysqlCatalog;
import dev.swapload.mysql.session.MysqlErrors;
import dev.swapload.mysql.session.MysqlRights;
import dev.swapload.mysql.session.TableName;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.target.database.engine.Replication;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Inspects the readers of MySQL's binary log, and the filters between it and a replica. */
record MysqlReplication(Sql sql, Schemas schemas) implements Replication {
  private static final Set<Integer> SYNTAX_ERROR = Set.of(1064);
  private static final String READERS =
      """
      SELECT concat(user, '@', host) FROM information_schema.processlist
      WHERE command LIKE 'Binlog Dump%' ORDER BY 1\
      """;
  private static final String APPLIER_FILTERS =
      "SELECT channel_name, filter_name, filter_rule FROM"
          + " performance_schema.replication_applier_filters";

  private record Rule(String channel, String option, String value) {}

  @Override
  public List<String> checkSource(PublishScope scope, int listedReplicas) {
    IgnoredByReaders ignored = scope.policy().readersIgnore();
    if (ignored == IgnoredByReaders.JOB_TABLES) {
      return List.of();
    }
    if (ignored == IgnoredByReaders.NOTHING) {
      show("BINARY LOG STATUS", "MASTER STATUS", "binlog_")
          .ifPresent(logs -> logs.forEach(this::requireAllOrNoneLogged));
    }
    return scope.swapped().isEmpty() || sql.strings(READERS).size() <= listedReplicas
        ? List.of()
        : describeReaders(scope);
  }

  @Override
  public List<String> checkReplica(PublishScope scope, String address, boolean needsLedger) {
    Optional<List<ReplicationFilters>> channels =
        show("REPLICA STATUS", "SLAVE STATUS", "replicate_").or(this::applierFilters);
    if (channels.isEmpty()) {
      return List.of(
          "The user cannot read the filters of replica %s, and a filter can make it stop or skip a publish. Run GRANT REPLICATION CLIENT ON *.* TO %s."
              .formatted(address, MysqlRights.grantee(sql)));
    }
    // With several sources, only a channel that passes one of the databases can carry the run.
    List<ReplicationFilters> relevant =
        channels.get().size() == 1
            ? channels.get()
            : channels.get().stream().filter(this::passesAnyDatabase).toList();
    List<String> warnings = new ArrayList<>();
    for (ReplicationFilters filters : relevant) {
      warnings.addAll(new FilteredReplica(address, filters, schemas, scope).check(needsLedger));
    }
    return warnings;
  }

  @Override
  public List<String> describeReaders(PublishScope scope) {
    List<String> readers = sql.strings(READERS);
    if (readers.isEmpty()) {
      return List.of();
    }
    return List.of(
        "The binary log is read by %s.%s List each replica in target.replicas, so that its filters are checked and its readers are waited for."
            .formatted(
                String.join(", ", readers),
                scope.swapped().isEmpty()
                    ? ""
                    : " A swap gives them no row events for the live table, only a RENAME TABLE. A"
                        + " replica without filters follows the rename, but change data capture"
                        + " does not, so use mode: sync for each captured table."));
  }

  @Override
  public Supplier<List<String>> watchStandbys(int listedReplicas) {
    // A MySQL replica tells its source nothing of its readers.
    return List::of;
  }

  /**
   * Requires that the binary log has all of the job's databases or none. Otherwise it would hold
   * statements on tables whose creation or rows it has left out.
   */
  private void requireAllOrNoneLogged(ReplicationFilters log) {
    List<String> left = databases().stream().filter(each -> !log.passesDatabase(each)).toList();
    if (!left.isEmpty() && left.size() < databases().size()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "The server has %s, so its binary log would leave out %s and hold only a part of a run. A"
              + " replica or a point-in-time recovery would stop there. Change the filters so that"
              + " the server logs all of %s. If no reader replays swapload's statements, set"
              + " publish.readers_ignore: swapload_schemas.",
          log.describe("binlog"), String.join(", ", left), String.join(", ", databases()));
    }
  }

  private boolean passesAnyDatabase(ReplicationFilters filters) {
    return databases().stream()
        .anyMatch(
            database ->
                filters.passesDatabase(database)
                    && filters.passesTable(new TableName(database, "any")));
  }

  private List<String> databases() {
    return List.of(schemas.live(), schemas.importing(), schemas.old(), schemas.ledger());
  }

  /** Reads the columns with this prefix from a SHOW statement, under either of its names. */
  private Optional<List<ReplicationFilters>> show(String name, String formerName, String prefix) {
    Sql.RowReader<Map<String, String>> reader = row -> rules(row, prefix);
    return MysqlErrors.unless(SYNTAX_ERROR, () -> ifAllowed("SHOW " + name, reader))
        .orElseGet(() -> ifAllowed("SHOW " + formerName, reader))
        .map(this::filters);
  }

  private Optional<List<ReplicationFilters>> applierFilters() {
    return ifAllowed(
            APPLIER_FILTERS,
            row -> new Rule(row.getString(1), option(row.getString(2)), row.getString(3)))
        .map(List::stream)
        .map(rules -> rules.collect(groupingBy(Rule::channel, toMap(Rule::option, Rule::value))))
        .map(byChannel -> filters(byChannel.values()));
  }

  private List<ReplicationFilters> filters(Collection<Map<String, String>> channels) {
    MysqlCatalog catalog = new MysqlCatalog(sql);
    return channels.stream().map(rules -> new ReplicationFilters(rules, catalog::fold)).toList();
  }

  private static Map<String, String> rules(ResultSet row, String prefix) throws SQLException {
    Map<String, String> rules = new HashMap<>();
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      String label = row.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT);
      if (label.startsWith(prefix) && (label.endsWith("_db") || label.endsWith("_table"))) {
        rules.put(option(label), row.getString(column));
      }
    }
    return rules;
  }

  private static String option(String name) {
    return name.substring(name.indexOf('_') + 1).toLowerCase(Locale.ROOT);
  }

  private <T> Optional<List<T>> ifAllowed(String query, Sql.RowReader<T> reader) {
    return MysqlErrors.unless(
            MysqlErrors.NEEDS_PRIVILEGE,
            () -> MysqlErrors.unless(MysqlErrors.DENIED, () -> sql.rows(query, reader)))
        .flatMap(rows -> rows);
  }
}
