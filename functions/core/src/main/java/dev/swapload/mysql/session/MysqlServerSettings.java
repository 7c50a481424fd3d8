package dev.swapload.mysql.session;

import static java.util.stream.Collectors.joining;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.Schemas;
import dev.swapload.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the server's settings that would stop a run, and that an ordinary user cannot change. */
public record MysqlServerSettings(Sql sql) {
  /** This names the key that {@link #withRequiredKey} gives swapload's own tables. */
  public static final String OWN_KEY = "swapload_row_id";

  static final String STATEMENT_FORMAT =
      "The server has binlog_format = STATEMENT, which cannot log swapload's writes. Set it to ROW"
          + " or MIXED; it needs no restart.";

  private static final Set<Integer> OPTION_PREVENTS_STATEMENT = Set.of(1290);

  /** MySQL has this table from 8.0.22, when a database could first be made read-only. */
  private static final String READ_ONLY_DATABASES =
      """
      SELECT schema_name FROM information_schema.schemata_extensions
      WHERE schema_name IN (?, ?, ?, ?) AND options LIKE '%READ ONLY=1%' ORDER BY 1\
      """;

  private static final Set<Integer> UNKNOWN_TABLE = Set.of(1109);

  /** Returns the reasons to refuse a run, each with its way out. */
  public List<String> obstacles() {
    List<String> obstacles = new ArrayList<>();
    if (!sql.isTrue("SELECT @@local_infile")) {
      obstacles.add(
          "The server refuses LOAD DATA LOCAL. Set its flag local_infile to ON; it needs no"
              + " restart.");
    }
    if (sql.isTrue("SELECT @@log_bin AND @@sql_log_bin AND @@binlog_format = 'STATEMENT'")) {
      obstacles.add(STATEMENT_FORMAT);
    }
    return obstacles;
  }

  /** Throws if the server, or one of the run's databases, takes no writes from this user. */
  public void requireWritable(Schemas schemas) {
    for (String flag :
        List.of("innodb_read_only", "transaction_read_only", "super_read_only", "read_only")) {
      if (sql.isTrue("SELECT @@" + flag) && !(flag.equals("read_only") && isExempt())) {
        // This is transient, since a server is also read-only for a moment around a failover.
        throw ErrorCode.DATABASE_UNAVAILABLE.exception(
            "The server is read-only, as %s is ON. Point target.url at the primary, or turn that"
                + " setting off.",
            flag);
      }
    }
    List<String> readOnly =
        MysqlErrors.unless(
                UNKNOWN_TABLE,
                () ->
                    sql.strings(
                        READ_ONLY_DATABASES,
                        schemas.live(),
                        schemas.importing(),
                        schemas.old(),
                        schemas.ledger()))
            .orElse(List.of());
    if (!readOnly.isEmpty()) {
      throw ErrorCode.DATABASE_ERROR.exception(
          readOnly.stream()
              .map(
                  name ->
                      "Database %s is read-only. Run ALTER DATABASE %s READ ONLY = 0."
                          .formatted(name, MysqlDialect.DIALECT.quote(name)))
              .collect(joining("\n")));
    }
  }

  /**
   * read_only spares administrators, whose privilege may come from a role, so the server is asked.
   */
  private boolean isExempt() {
    return MysqlErrors.succeeds(
        () -> {
          sql.execute("START TRANSACTION READ WRITE");
          sql.execute("ROLLBACK");
        },
        OPTION_PREVENTS_STATEMENT);
  }

  /** Returns the names of the settings by which this server insists on primary keys. */
  public List<String> keyFlags() {
    return sql.strings(
        """
        SHOW VARIABLES WHERE variable_name IN ('sql_generate_invisible_primary_key', 'sql_require_primary_key')
          AND value = 'ON'\
        """);
  }

  /**
   * Adds an invisible key to a table that has none, if the server insists on one. That is what
   * sql_generate_invisible_primary_key does, but it fails if the table has a column my_row_id.
   *
   * @param create a CREATE TABLE statement
   */
  public String withRequiredKey(String create, String column) {
    ShownTable table = ShownTable.parse(create);
    if (table.hasPrimaryKey() || keyFlags().isEmpty()) {
      return create;
    }
    int end = create.length() - table.options().length() - 1;
    return create.substring(0, end)
        + ", "
        + MysqlDialect.DIALECT.quote(column)
        + " bigint unsigned NOT NULL AUTO_INCREMENT /*!80023 INVISIBLE */ PRIMARY KEY"
        + create.substring(end);
  }
}
