package dev.swapload.target.database.engine;

import dev.swapload.job.Schemas;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Locks;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One connection to the target. All of its roles share its transactions and locks. */
public interface Session extends AutoCloseable {
  Ledger ledger();

  Locks locks();

  CatalogReader catalog(Schemas schemas);

  ServerInfo serverInfo(Schemas schemas);

  Importer importer(Schemas schemas);

  Publisher publisher(Schemas schemas);

  InPlaceWriter inPlaceWriter(Schemas schemas);

  CheckQueries checkQueries(Schemas schemas);

  SumQueries sumQueries(Schemas schemas);

  RowJudge rowJudge(Schemas schemas);

  /** Opens another connection, on which SQL means what it does in the user's own client. */
  UserSession openAsUser();

  /** Makes the connection count as lost once the server has been silent for this long. */
  void limitSilence(Duration longest);

  /**
   * Asks the server whether it still has this connection, and waits only briefly for the answer.
   */
  boolean isAlive();

  /**
   * Frees the locks and other state of the last step, so that another step can use the connection.
   * It waits only briefly for the server.
   */
  void reset();

  /** Closes the connection from another thread, so that a read that waits on it fails. */
  void abort();

  /** Commits the work, or rolls it back if it throws. Inside a transaction, it joins that one. */
  <T> T transaction(Supplier<T> work);

  /**
   * Undoes the work unless it returns true. Call it in a transaction, which must roll back if the
   * work throws.
   */
  void inSavepoint(BooleanSupplier work);

  default void inTransaction(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  @Override
  void close();
}
