package dev.swapload.plan;

import dev.swapload.job.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For a table whose shards load into another one first, from which a query fills it.
 *
 * @param incoming the table that the shards load into
 * @param columns of the import table, which the query gives
 * @param latestBy with {@code key}: of the rows that share one, only the latest is taken
 */
public record Fill(
    TableDefinition incoming,
    List<String> columns,
    @Nullable Transform transform,
    List<String> key,
    @Nullable String latestBy) {}
