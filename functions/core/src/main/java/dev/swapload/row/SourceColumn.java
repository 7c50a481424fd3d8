package dev.swapload.row;

/** A column as a source or a shard declares it. */
public record SourceColumn(String name, SourceType type, boolean nullable) {}
