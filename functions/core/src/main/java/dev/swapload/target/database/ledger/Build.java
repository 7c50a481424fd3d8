package dev.swapload.target.database.ledger;

/**
 * One step of the work on a fully loaded table: its transform, its vacuum, an index, or the finish
 * after them.
 *
 * @param number tells the index stage which step it is
 */
public record Build(int table, int number, int attempts) {}
