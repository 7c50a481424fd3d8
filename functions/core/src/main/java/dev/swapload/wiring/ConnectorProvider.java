package dev.swapload.wiring;

import dev.swapload.error.ErrorCode;
import dev.swapload.sql.Connector;
import dev.swapload.util.Registry;
import java.util.Map;

/** Offers the connector for Cloud SQL, which lives in the module that has Google's libraries. */
public interface ConnectorProvider {
  Connector connector(Map<String, String> environment);

  static ConnectorProvider registered() {
    return Registry.of(ConnectorProvider.class).stream()
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.INVALID_JOB.exception(
                    "This build of swapload has no connector for cloud_sql. Name a host in the"
                        + " URL."));
  }
}
