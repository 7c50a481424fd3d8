package dev.swapload.testing.db;

import dev.swapload.job.TargetSpec;
import java.io.IOException;

/**
 * A server for one test class alone, which writes durably and may be stopped. It comes back on the
 * same port with the same data.
 */
public interface OwnServer extends DatabaseServer {
  /** Hands each commit to the operating system without waiting for the disk: enough for SIGKILL. */
  static OwnServer unsynced(TargetSpec.Engine engine) throws IOException, InterruptedException {
    return engine == TargetSpec.Engine.MYSQL
        ? new OwnMysql(
            "--innodb-flush-log-at-trx-commit=2",
            "--innodb-flush-method=nosync",
            "--innodb-doublewrite=OFF",
            "--sync-binlog=0")
        : new OwnPostgres("off");
  }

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
