package dev.swapload.target.database.load;

import dev.swapload.error.SwaploadException;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.Database;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.ledger.Pacing;
import dev.swapload.target.database.ledger.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a replica that lags, by the age of the run's last heartbeat there. That needs no right
 * beyond the owner's, and also finds a replica that has lost its connection to the primary.
 */
public final class ReplicaWatch implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final RunContext context;
  private final Map<String, Session> sessions = new HashMap<>();

  ReplicaWatch(RunContext context) {
    this.context = context;
  }

  /** Describes the first replica that lags by more than this, if any does. */
  Optional<String> behindBy(Duration most) {
    Pacing primary = context.pacing();
    primary.beat();
    Instant oldest = primary.lastBeat().minus(most);
    for (Map.Entry<String, Database> replica : context.services().replicas().entrySet()) {
      String address = replica.getKey();
      try {
        Session session = sessions.computeIfAbsent(address, unused -> connect(replica.getValue()));
        if (!hasBeat(session, context.run(), oldest)) {
          return Optional.of("replica " + address + " is further behind than max_replica_lag");
        }
      } catch (SwaploadException e) {
        close();
        return Optional.of("replica " + address + " cannot be queried (" + e.getMessage() + ")");
      }
    }
    return Optional.empty();
  }

  /**
   * Returns whether the replica has replayed everything that was committed before this heartbeat.
   */
  public static boolean hasBeat(Session replica, Run run, Instant beat) {
    Ledger ledger = replica.ledger();
    return ledger.schema().exists() && !ledger.pacing(run).lastBeat().isBefore(beat);
  }

  public static Session connect(Database replica) {
    Session session = replica.connect();
    session.limitSilence(PATIENCE);
    return session;
  }

  @Override
  public void close() {
    sessions.values().forEach(Session::close);
    sessions.clear();
  }
}
