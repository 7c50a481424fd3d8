package dev.swapload.sql;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Route;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Opens a connection directly or through Cloud SQL, and explains a failure to connect.
 *
 * @param cloudSqlFactory the class name of Google's socket factory for the driver
 * @param verifying the driver's properties that make it use {@link VerifiedTls}
 * @param lacksTls recognises the driver's error for a server that offers no TLS
 */
public record Dialer(
    String cloudSqlFactory,
    Map<String, String> verifying,
    Predicate<SQLException> lacksTls,
    Function<SQLException, SqlFailure> translate) {
  /** Logs in with the driver, adding these properties to its own. */
  public interface Login {
    Connection open(String address, String sslMode, Map<String, String> added) throws SQLException;
  }

  public Connection dial(DatabaseSpec server, Connector cloudSql, Login login) {
    try {
      if (server.route() instanceof Route.CloudSql route) {
        return cloudSql.connect(cloudSqlFactory, route, added -> login.open("", "disable", added));
      }
      Route.Direct route = (Route.Direct) server.route();
      Map<String, String> tls = new HashMap<>();
      if (route.verifiesServer()) {
        tls.putAll(VerifiedTls.properties(route));
        tls.putAll(verifying);
      }
      return login.open(route.host() + ":" + route.port(), sslMode(route), tls);
    } catch (SQLException e) {
      throw failure(e).at("Cannot connect to " + server);
    } catch (SwaploadException e) {
      throw e.at("Cannot connect to " + server);
    }
  }

  /** Returns whether the route stays on this machine, where nobody can listen in. */
  public static boolean isLoopback(Route route) {
    try {
      return route instanceof Route.Direct direct
          && Stream.of(InetAddress.getAllByName(direct.host()))
              .allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      // The driver reports the unknown host.
      return false;
    }
  }

  /** Describes for {@code check} how a connection over this route is protected. */
  public static String protection(Route route, boolean serverSeesTls) {
    if (!(route instanceof Route.Direct direct)) {
      return "encrypted and verified by the Cloud SQL connector";
    }
    return switch (sslMode(direct)) {
      case "verify-full" -> "encrypted, and the server's certificate and name are verified";
      case "verify-ca" -> "encrypted, and the server's certificate is verified but not its name";
      case "require" -> "encrypted, but the server is not verified";
      case "prefer" ->
          serverSeesTls ? "encrypted, but the server is not verified" : "not encrypted";
      default -> "not encrypted";
    };
  }

  private static String sslMode(Route.Direct route) {
    if (!route.sslMode().equals(Route.Direct.SSL_MODE_NOT_GIVEN)) {
      return route.sslMode();
    }
    return isLoopback(route) ? "prefer" : "require";
  }

  private SqlFailure failure(SQLException e) {
    if (lacksTls.test(e)) {
      return new SqlFailure(
          ErrorCode.DATABASE_ERROR,
          "the server offers no TLS. Turn it on there or, to send the rows unencrypted, put"
              + " sslmode=disable in the URL.",
          e);
    }
    if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
      return new SqlFailure(
          ErrorCode.DATABASE_ERROR,
          "the server's certificate failed verification (%s). Check that the URL's host is a name in the certificate, and that sslrootcert or root_certificates holds the certificate of its CA."
              .formatted(ExceptionUtils.getRootCause(e).getMessage()),
          e);
    }
    return translate.apply(e);
  }
}
