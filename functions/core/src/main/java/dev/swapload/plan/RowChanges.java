package dev.swapload.plan;

/** How many rows of a live table one publish changed. */
public record RowChanges(long inserted, long updated, long deleted) {}
