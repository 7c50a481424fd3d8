package dev.swapload.testing.db;

/**
 * A server for one test class alone, which writes durably and may be stopped. It comes back on the
 * same port with the same data.
 */
public interface OwnServer extends DatabaseServer {
  /** Shuts down in good order, as for maintenance, without waiting for clients. */
  void stop() throws Exception;

  /** Ends every process of the server with SIGKILL. */
  void kill() throws Exception;

  /** Returns once it takes logins again. */
  void start() throws Exception;

  /** For every ordinary user's connection, also those that are open. */
  void setReadOnly(boolean readOnly) throws Exception;

  /** Offers TLS to new connections with this PEM text, in place of any earlier. */
  void serveTls(String authority, String certificate, String privateKey) throws Exception;

  /** Offers no TLS to new connections. */
  void refuseTls() throws Exception;

  /** Stops it for good and deletes its files. */
  void destroy() throws Exception;
}
