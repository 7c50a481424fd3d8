package dev.swapload.postgres.swap;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.job.ViewRule;
import dev.swapload.postgres.session.Catalog;
import dev.swapload.sql.Sql;
import dev.swapload.target.database.engine.PublishScope;
import dev.swapload.util.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a publish refreshes each materialized view, so that none mixes old and new rows. A
 * view that reads a replaced table is itself replaced, by a shadow view in the import schema.
 */
final class MaterializedViews {
  /** The phases are in order. A view is refreshed no sooner than any view that it reads. */
  enum Phase {
    /** The view's shadow reads the import tables, before the publish's transaction. */
    BEFORE,
    /** The view is refreshed in that transaction, after the in-place changes. */
    AFTER_IN_PLACE,
    /** The view is refreshed while readers wait, as a function finds only the live names. */
    AFTER_SWAP
  }

  /**
   * The refresh of one view.
   *
   * @param name the quoted name of the live view
   * @param key its name in {@code publish.materialized_views}
   * @param hasShadow whether the swap replaces the view, as it reads a replaced table directly
   */
  record Refresh(String name, String key, boolean hasShadow, Phase phase) {}

  private static final String ALL =
      """
      SELECT 'r' || c.oid, format('%I.%I', nspname, relname), nspname, relname, relispopulated,
        CASE WHEN NOT has_schema_privilege(n.oid, 'USAGE') THEN format('GRANT USAGE ON SCHEMA %I TO %I', nspname, current_user)
          WHEN pg_has_role(relowner, 'USAGE') THEN NULL
          WHEN current_setting('server_version_num')::int < 170000 THEN format('GRANT %s TO %I', relowner::regrole, current_user)
          WHEN NOT has_table_privilege(c.oid, 'MAINTAIN') THEN format('GRANT MAINTAIN ON %I.%I TO %I', nspname, relname, current_user) END
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind = 'm' AND obj_description(c.oid, 'pg_class') IS DISTINCT FROM ? ORDER BY 2\
      """;

  /** The grant is null if the user may refresh the view. */
  private record View(
      String id,
      String name,
      String schema,
      String bareName,
      boolean isPopulated,
      @Nullable String missingGrant) {}

  private final String liveSchema;
  private final PublishScope scope;
  private final ChangedTables changed;
  private final ReadGraph graph;
  private final Map<String, View> views = new LinkedHashMap<>();
  private final Set<String> visited = new HashSet<>();
  private final Set<String> shadowed = new HashSet<>();
  private final Map<String, Refresh> refreshes = new LinkedHashMap<>();
  private final List<String> obstacles = new ArrayList<>();

  MaterializedViews(Sql sql, String liveSchema, PublishScope scope) {
    this.liveSchema = liveSchema;
    this.scope = scope;
    if (!scope.swapped().isEmpty() || !scope.inPlace().isEmpty()) {
      sql.list(
              ALL,
              row ->
                  new View(
                      row.getString(1),
                      row.getString(2),
                      row.getString(3),
                      row.getString(4),
                      row.getBoolean(5),
                      row.getString(6)),
              Catalog.OWN_COMMENT)
          .forEach(view -> views.put(view.id(), view));
    }
    changed =
        views.isEmpty()
            ? new ChangedTables(Map.of(), Map.of())
            : ChangedTables.of(sql, liveSchema, scope, scope.cascading());
    graph = new ReadGraph(sql, views.keySet());
    views.values().forEach(this::decide);
  }

  /** Returns the reasons to refuse the publish, each with its way out. */
  List<String> obstacles() {
    return obstacles;
  }

  /** Returns the refreshes in the order in which they must run. Throws if there is an obstacle. */
  List<Refresh> refreshes() {
    if (!obstacles.isEmpty()) {
      throw ErrorCode.TABLE_UNSUPPORTED.exception(String.join("\n", obstacles));
    }
    return List.copyOf(refreshes.values());
  }

  private void decide(View view) {
    if (!visited.add(view.id())) {
      return;
    }
    ReadGraph.Reads reads = graph.of(view.id());
    Phase phase = null;
    ReadGraph.Input indirect = null;
    for (ReadGraph.Input input : reads.inputs()) {
      View beneath = views.get(input.id());
      if (beneath != null) {
        decide(beneath);
      }
      boolean moves = changed.replaced().containsKey(input.id()) || shadowed.contains(input.id());
      if (moves && input.through() == null) {
        shadowed.add(view.id());
        phase = later(phase, Phase.BEFORE);
      } else if (moves) {
        indirect = input;
      }
      if (changed.inPlace().containsKey(input.id())) {
        phase = later(phase, Phase.AFTER_IN_PLACE);
      }
      Refresh earlier = refreshes.get(input.id());
      if (earlier != null) {
        phase = later(phase, earlier.phase());
      }
    }
    if (view.isPopulated()) {
      applyRule(view, phase, indirect, reads.opaque());
    }
  }

  private void applyRule(
      View view,
      @Nullable Phase seen,
      ReadGraph.@Nullable Input indirect,
      @Nullable String opaque) {
    Map<String, ViewRule> rules = scope.policy().materializedViews();
    String qualified = view.schema() + "." + view.bareName();
    String key = view.schema().equals(liveSchema) ? view.bareName() : qualified;
    ViewRule rule = rules.containsKey(key) ? rules.get(key) : rules.get(qualified);
    boolean hasShadow = shadowed.contains(view.id());
    boolean changesRows = !changed.replaced().isEmpty() || !changed.inPlace().isEmpty();
    Phase phase = seen;
    if (rule == ViewRule.REFRESH) {
      boolean unseen = seen == null || opaque != null;
      if (indirect != null || (unseen && !scope.swapped().isEmpty())) {
        phase = Phase.AFTER_SWAP;
      } else if (unseen) {
        phase = Phase.AFTER_IN_PLACE;
      }
    } else if (rule == ViewRule.KEEP && !hasShadow) {
      return;
    } else if (indirect != null) {
      obstacles.add(
          readsOldRows(
              view.name(), key, indirect.name(), requireNonNull(indirect.through()), hasShadow));
    } else if (rule == null && opaque != null && changesRows) {
      obstacles.add(
          "Materialized view %s uses %s, which builds its query as it runs, so swapload cannot tell whether it reads the job's tables. If it does, set %s. If it does not, set %s."
              .formatted(view.name(), opaque, setting(key, "refresh"), setting(key, "keep")));
    }
    if (phase == null) {
      return;
    }
    if (!hasShadow && view.missingGrant() != null) {
      obstacles.add(
          "Materialized view %s would be stale after the publish, and this user may not refresh it. Run %s, or if you refresh it yourself, set %s."
              .formatted(view.name(), view.missingGrant(), setting(key, "keep")));
    }
    refreshes.put(view.id(), new Refresh(view.name(), key, hasShadow, phase));
  }

  static String readsOldRows(
      String view, String key, String table, String through, boolean hasShadow) {
    return "Materialized view %s reads %s through %s, which finds the new rows only after the swap, so the view would %s. Set %s to refresh it within the swap, while the readers wait. Or let the view's own query read the table%s."
        .formatted(
            view,
            table,
            through,
            hasShadow ? "mix old and new rows" : "stay stale",
            setting(key, "refresh"),
            hasShadow ? "" : ", or if you refresh it yourself, set " + setting(key, "keep"));
  }

  private static String setting(String key, String rule) {
    return "publish.materialized_views: {%s: %s}"
        .formatted(key.matches("[\\w.]+") ? key : Json.write(key), rule);
  }

  private static Phase later(@Nullable Phase one, Phase other) {
    return one == null || one.compareTo(other) < 0 ? other : one;
  }
}
