package dev.swapload.testing.google;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job that BigQuery accepted, as it stood when the test asked.
 *
 * @param id empty for a dry run
 * @param parameters each value as the client wrote it
 * @param parameterTypes each parameter's type, such as DATE
 * @param state PENDING, RUNNING or DONE
 * @param errorReason null unless the job failed
 * @param cancelled whether anyone asked to cancel it, in time or not
 * @param extractedTable with any decorator; null for a query job
 */
public record ReceivedJob(
    String id,
    String sql,
    Map<String, String> parameters,
    Map<String, String> parameterTypes,
    boolean dryRun,
    String state,
    @Nullable String errorReason,
    boolean cancelled,
    @Nullable String extractedTable,
    Map<String, String> labels,
    @Nullable Long maxBytesBilled) {}
