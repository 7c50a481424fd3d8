package dev.swapload.postgres.swap;

import dev.swapload.postgres.session.PostgresErrors;
import dev.swapload.postgres.session.PostgresUserSettings;
import dev.swapload.postgres.swap.MaterializedViews.Refresh;
import dev.swapload.sql.Sql;
import dev.swapload.sql.SqlFailure;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Refreshes materialized views inside the transaction of a publish. */
record ViewRefresher(Sql sql, Duration lockBudget) {
  /**
   * CONCURRENTLY fails with these SQLSTATEs if the view has no unique index, a column has no
   * equality operator, or the owner lacks TEMPORARY.
   */
  private static final Set<String> NOT_CONCURRENTLY = Set.of("55000", "0A000", "42883", "42501");

  /**
   * Runs the views' queries under the user's own settings, for as long as they take.
   *
   * @param shadowName gives the name that a view's shadow has at this point
   */
  void refresh(List<Refresh> views, UnaryOperator<String> shadowName) {
    if (views.isEmpty()) {
      return;
    }
    String searchPath = sql.string("SHOW search_path");
    String timeout = sql.string("SHOW statement_timeout");
    sql.execute(
        "SET LOCAL search_path TO DEFAULT; SET LOCAL row_security = on; SET LOCAL statement_timeout"
            + " = 0; SET LOCAL lock_timeout = "
            + lockBudget.toMillis());
    for (Refresh view : views) {
      try {
        if (view.hasShadow()) {
          refreshShadow(sql, shadowName.apply(view.name()));
        } else {
          refreshLive(view.name());
        }
      } catch (SqlFailure e) {
        // The caller must still be able to recognise a lock timeout.
        throw PostgresErrors.isWorthRetrying(e) ? e : e.at("Materialized view " + view.name());
      }
    }
    sql.strings(
        "SELECT set_config('search_path', ?, true), set_config('statement_timeout', ?, true)",
        searchPath,
        timeout);
  }

  static void refreshShadow(Sql sql, String shadow) {
    refreshAsUser(sql, shadow);
    sql.execute("ANALYZE " + shadow);
  }

  private static void refreshAsUser(Sql sql, String target) {
    PostgresUserSettings.during(sql, () -> sql.change("REFRESH MATERIALIZED VIEW " + target));
  }

  /** The view's readers wait only if it cannot be refreshed concurrently. */
  private void refreshLive(String view) {
    sql.execute("SAVEPOINT refresh");
    try {
      refreshAsUser(sql, "CONCURRENTLY " + view);
    } catch (SqlFailure e) {
      if (!NOT_CONCURRENTLY.contains(e.sqlState())) {
        throw e;
      }
      sql.execute("ROLLBACK TO refresh");
      refreshAsUser(sql, view);
    }
    sql.execute("RELEASE refresh");
  }
}
