package dev.swapload.source;

import dev.swapload.job.RunParameters;
import java.time.Instant;

/**
 * One attempt to export one table.
 *
 * @param id the same whenever this attempt is asked for, so that it runs once
 * @param pattern of the shards, with one {@code *} for the shard's number
 */
public record Export(
    String id, ExportQuery query, String pattern, RunParameters parameters, Instant snapshot) {}
