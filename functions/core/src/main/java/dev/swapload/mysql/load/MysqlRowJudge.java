package dev.swapload.mysql.load;

import static dev.swapload.mysql.session.MysqlDialect.DIALECT;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.mysql.session.MysqlLocks;
import dev.swapload.mysql.session.MysqlRights;
import dev.swapload.mysql.session.ShownTable;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import dev.swapload.target.database.engine.Importer;
import dev.swapload.target.database.engine.RowRules;
import dev.swapload.target.database.inplace.SqlRowJudge;
import dev.swapload.target.database.inplace.StatementScope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a live table's rules from SHOW CREATE TABLE. Its trial table is an ordinary one in the
 * ledger's database, since a temporary table has no partitions and the catalog does not list it.
 */
public final class MysqlRowJudge extends SqlRowJudge {

  private static final Pattern GENERATED =
      Pattern.compile("`(?:[^`]|``)++` [^']*? GENERATED ALWAYS AS .*", Pattern.DOTALL);
  private static final Pattern CHECK =
      Pattern.compile("CONSTRAINT `(?:[^`]|``)++` CHECK .*\\)", Pattern.DOTALL);
  private static final Pattern PARTITIONS =
      Pattern.compile("\n/\\*!\\d+ PARTITION BY (?:RANGE|LIST).*", Pattern.DOTALL);

  /**
   * The first four errors report a missing column, the next two a duplicate name, and the last a
   * unique key that lacks a partitioning column.
   */
  private static final Set<Integer> INAPPLICABLE = Set.of(1054, 1488, 3107, 3820, 1060, 3822, 1503);

  private final Supplier<Sql> watchdog;

  public MysqlRowJudge(StatementScope scope, Supplier<Sql> watchdog) {
    super(scope);
    this.watchdog = watchdog;
  }

  @Override
  public RowRules rulesOf(String liveTable) {
    ShownTable shown = ShownTable.read(sql(), DIALECT.quote(schemas().live(), liveTable));
    List<String> triggers =
        sql()
            .strings(
                "SELECT action_statement FROM information_schema.triggers WHERE event_object_schema"
                    + " = ? AND event_object_table = ? AND action_timing = 'BEFORE'",
                schemas().live(),
                liveTable);
    return new RowRules(
        added(shown, GENERATED),
        added(shown, CHECK),
        PARTITIONS.matcher(shown.options()).results().map(MatchResult::group).toList(),
        String.join("\n", triggers));
  }

  @Override
  public void requireRightsForRejects() {
    Optional<String> grant = MysqlRights.missingToDelete(sql(), schemas().old());
    if (grant.isPresent()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          "With max_rejects, the text of bad rows is kept in the database of the old tables, where"
              + " the user lacks DELETE. Run: %s;",
          grant.get());
    }
  }

  private static List<String> added(ShownTable shown, Pattern kind) {
    return shown.parts().stream()
        .filter(kind.asMatchPredicate())
        .map(part -> "ADD " + part)
        .toList();
  }

  @Override
  protected boolean isInapplicable(SqlFailure failure) {
    return INAPPLICABLE.contains(failure.vendorCode());
  }

  /** The lock keeps two checks from sharing the trial table, and ends with the connection. */
  @Override
  protected Schemas trialSchemas() {
    new MysqlLocks(sql(), schemas().ledger()).lock("check --rows");
    DIALECT.createSchemaIfMissing(sql(), schemas().ledger());
    return new Schemas(schemas().live(), schemas().ledger(), schemas().old(), schemas().ledger());
  }

  @Override
  protected Importer importer(Schemas schemas) {
    return new MysqlImporter(sql(), schemas, watchdog);
  }
}
