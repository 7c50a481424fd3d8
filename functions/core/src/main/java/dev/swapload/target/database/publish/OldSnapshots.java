package dev.swapload.target.database.publish;

import dev.swapload.error.SwaploadException;
import dev.swapload.target.database.context.RunContext;
import dev.swapload.target.database.engine.Database;
import dev.swapload.target.database.engine.Session;
import dev.swapload.target.database.ledger.Pacing;
import dev.swapload.target.database.load.ReplicaWatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the transactions whose snapshot is older than the load: on the primary, on the standbys
 * that report to it, and on the job's replicas. They would see the new tables empty.
 */
final class OldSnapshots implements AutoCloseable {
  private final RunContext context;
  private final Supplier<List<String>> onPrimary;
  private final Supplier<List<String>> onStandbys;
  private final List<OnReplica> onReplicas = new ArrayList<>();

  /** Starts watching. The whole load must be committed by now. */
  OldSnapshots(RunContext context) {
    this.context = context;
    onPrimary = context.publisher().watchOldSnapshots();
    onStandbys =
        context.catalog().replication().watchStandbys(context.services().replicas().size());
    if (!context.services().replicas().isEmpty()) {
      Pacing pacing = context.pacing();
      pacing.beat();
      Instant beat = pacing.lastBeat();
      context
          .services()
          .replicas()
          .forEach((address, replica) -> onReplicas.add(new OnReplica(address, replica, beat)));
    }
  }

  /** Names the transactions and replicas that the swap still has to wait for. */
  List<String> open() {
    List<String> open = new ArrayList<>(onPrimary.get());
    open.addAll(onStandbys.get());
    onReplicas.forEach(replica -> open.addAll(replica.open()));
    return open;
  }

  @Override
  public void close() {
    onReplicas.forEach(OnReplica::disconnect);
  }

  /** Until a replica has replayed the load, even a new snapshot there is older than the load. */
  private final class OnReplica {
    private final String address;
    private final Database replica;
    private final Instant beat;
    private @Nullable Session session;
    private @Nullable Supplier<List<String>> snapshots;
    private boolean isClear;

    OnReplica(String address, Database replica, Instant beat) {
      this.address = address;
      this.replica = replica;
      this.beat = beat;
    }

    List<String> open() {
      if (isClear) {
        return List.of();
      }
      try {
        if (session == null) {
          session = ReplicaWatch.connect(replica);
        }
        if (snapshots == null) {
          if (!ReplicaWatch.hasBeat(session, context.run(), beat)) {
            return List.of("replica " + address + " (it has not replayed the load yet)");
          }
          snapshots = session.publisher(context.schemas()).watchOldSnapshots();
        }
        List<String> open = snapshots.get();
        isClear = open.isEmpty();
        return open.stream().map(holder -> holder + " on replica " + address).toList();
      } catch (SwaploadException e) {
        disconnect();
        return List.of("replica " + address + " (it cannot be queried: " + e.getMessage() + ")");
      }
    }

    void disconnect() {
      if (session != null) {
        session.close();
      }
      session = null;
      snapshots = null;
    }
  }
}
