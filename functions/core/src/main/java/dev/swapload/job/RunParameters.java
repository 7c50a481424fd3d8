package dev.swapload.job;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is fixed when a run begins, and fills its paths and query parameters. */
public record RunParameters(
    Instant runTime, LocalDate runDate, Map<String, String> params, @Nullable Backfill backfill) {}
