package dev.swapload.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The limits that slow a run down, to spare the database and its replicas.
 *
 * @param maxRate the most bytes that all workers together send in a second
 */
public record Pace(@Nullable Long maxRate, @Nullable Duration maxReplicaLag) {
  public static final Pace UNLIMITED = new Pace(null, null);
}
