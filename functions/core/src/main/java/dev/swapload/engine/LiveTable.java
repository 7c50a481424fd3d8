package dev.swapload.engine;

import dev.swapload.plan.TableDefinition;
import java.util.List;

/**
 * A table that the application uses.
 *
 * @param obstacles what a swap would lose or break, each named as in "view shop.top uses it"
 */
public record LiveTable(TableDefinition definition, List<String> obstacles) {}
