package dev.swapload.job;

import org.jspecify.annotations.Nullable;

/** How a database server is reached: directly, or through the Cloud SQL connector. */
public sealed interface Route {
  /** Returns the host and port, or the instance. Stored digests depend on this text. */
  String address();

  /**
   * A direct connection to a host. An IPv6 address keeps its brackets.
   *
   * @param sslMode in libpq's words: disable, prefer, require, verify-ca or verify-full; or {@link
   *     #SSL_MODE_NOT_GIVEN}
   * @param rootCertificates the authorities to trust, as PEM text; null for those of the JVM
   */
  record Direct(String host, int port, String sslMode, @Nullable String rootCertificates)
      implements Route {
    /** This means require, or prefer if the host is this machine. */
    public static final String SSL_MODE_NOT_GIVEN = "";

    public boolean verifiesServer() {
      return sslMode.startsWith("verify-");
    }

    @Override
    public String address() {
      return host + ":" + port;
    }

    @Override
    public String toString() {
      return address();
    }
  }

  /**
   * A connection through Google's connector.
   *
   * @param ip null for the public address if the instance has one, and otherwise the private one
   * @param impersonate the service account to connect as; null for the process's own
   */
  record CloudSql(String instance, boolean iamAuth, @Nullable Ip ip, @Nullable String impersonate)
      implements Route {
    public enum Ip {
      PUBLIC,
      PRIVATE,
      PSC
    }

    @Override
    public String address() {
      return instance;
    }

    @Override
    public String toString() {
      return address();
    }
  }
}
