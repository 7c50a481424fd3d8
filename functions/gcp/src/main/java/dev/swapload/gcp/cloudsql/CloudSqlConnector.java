package dev.swapload.gcp.cloudsql;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.sql.ConnectorConfig;
import com.google.cloud.sql.ConnectorRegistry;
import com.google.cloud.sql.RefreshStrategy;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.Route;
import dev.swapload.sql.Connector;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Connects through Google's connector, which finds the instance, encrypts, and logs in by IAM. */
public final class CloudSqlConnector implements Connector {
  /** The connector itself would wait for minutes on an address with no route. */
  private static final int TIMEOUT_SECONDS = 25;

  /** The instance reads the token in the client certificate, but the drivers want a password. */
  private static final String IAM_PASSWORD = "iam";

  private final @Nullable String emulator;
  private final Map<Optional<String>, String> connectorsByAccount = new ConcurrentHashMap<>();

  public CloudSqlConnector(Map<String, String> environment) {
    String host = environment.get("CLOUD_SQL_EMULATOR_HOST");
    emulator = host == null || host.contains("://") ? host : "http://" + host;
  }

  @Override
  public Connection connect(String socketFactory, Route.CloudSql route, Login login)
      throws SQLException {
    Map<String, String> properties = properties(socketFactory, route);
    CompletableFuture<Connection> attempt = new CompletableFuture<>();
    Thread thread = new Thread(() -> open(login, properties, attempt), "swapload-connect");
    thread.setDaemon(true);
    thread.start();
    try {
      return attempt.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw CloudSqlErrors.unreachable("no answer in " + TIMEOUT_SECONDS + " s", e);
      }
      Optional<SwaploadException> ofConnector = CloudSqlErrors.translate(e, route);
      if (ofConnector.isEmpty() && e.getCause() instanceof SQLException ofDatabase) {
        throw ofDatabase;
      }
      throw ofConnector.orElseGet(() -> SwaploadException.of(requireNonNullElse(e.getCause(), e)));
    }
  }

  private static void open(
      Login login, Map<String, String> properties, CompletableFuture<Connection> attempt) {
    try {
      Connection connection = login.open(properties);
      if (!attempt.complete(connection)) {
        connection.close();
      }
    } catch (SQLException | RuntimeException | Error e) {
      attempt.completeExceptionally(e);
    }
  }

  private Map<String, String> properties(String socketFactory, Route.CloudSql route) {
    Map<String, String> properties = new HashMap<>();
    properties.put("socketFactory", socketFactory);
    properties.put("cloudSqlInstance", route.instance());
    properties.put(
        "cloudSqlNamedConnector",
        connectorsByAccount.computeIfAbsent(
            Optional.ofNullable(route.impersonate()), this::register));
    properties.put("ipTypes", route.ip() == null ? "PUBLIC,PRIVATE" : route.ip().name());
    if (route.iamAuth()) {
      properties.put("enableIamAuth", "true");
      properties.put("password", IAM_PASSWORD);
    }
    return properties;
  }

  /** Returns the new connector's name. It keeps each instance's certificate until that expires. */
  private String register(Optional<String> account) {
    ConnectorConfig.Builder config =
        new ConnectorConfig.Builder()
            // A function has no CPU between requests to refresh with.
            .withRefreshStrategy(RefreshStrategy.LAZY)
            .withGoogleCredentials(CloudSqlCredentials.of(account.orElse(null), emulator));
    if (emulator != null) {
      config.withAdminRootUrl(emulator + "/");
    }
    String name = "swapload-" + UUID.randomUUID();
    try {
      ConnectorRegistry.register(name, config.build());
    } catch (IllegalStateException e) {
      // Registering asks a function's metadata server about the credentials.
      throw ErrorCode.DATABASE_UNAVAILABLE.exception(
          e, "the Google credentials could not be read: " + e.getMessage());
    }
    return name;
  }
}
