package dev.swapload.target.database;

import dev.swapload.error.SwaploadException;
import dev.swapload.target.database.engine.Database;
import dev.swapload.target.database.engine.Session;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes connections on from one step of a run to the next. A login costs more than most steps, and
 * a new connection has to fill its caches and plan its queries again.
 */
final class SessionPool implements Database, AutoCloseable {
  /** A connection is closed long before the server or a network would give up on it. */
  private static final long IDLE_SECONDS = 20;

  private final Database database;

  /** The last connection to be used comes first. Those that are still logging in come last. */
  private final Deque<CompletableFuture<Session>> idle = new ConcurrentLinkedDeque<>();

  private final AtomicInteger toOpenAhead;
  private volatile boolean closed;

  /**
   * @param ahead how many more connections to open in the background, once the first login has
   *     succeeded
   */
  SessionPool(Database database, int ahead) {
    this.database = database;
    toOpenAhead = new AtomicInteger(ahead);
  }

  @Override
  public Session connect() {
    return take(idle::pollFirst);
  }

  /** Returns the least recently used connection, for work that gains nothing from warm caches. */
  Session connectUnused() {
    return take(idle::pollLast);
  }

  @Override
  public void release(Session session) {
    try {
      session.reset();
      idle.addFirst(expiring(CompletableFuture.completedFuture(session)));
    } catch (SwaploadException lost) {
      session.close();
    }
    if (closed) {
      closeIdle();
    }
  }

  @Override
  public void closeIdle() {
    for (CompletableFuture<Session> next; (next = idle.poll()) != null; ) {
      await(next).ifPresent(Session::close);
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }

  private Session take(Supplier<@Nullable CompletableFuture<Session>> from) {
    for (CompletableFuture<Session> next; (next = from.get()) != null; ) {
      Optional<Session> session = await(next);
      if (session.filter(Session::isAlive).isPresent()) {
        return session.get();
      }
      session.ifPresent(Session::abort);
    }
    Session session = database.connect();
    for (int left = toOpenAhead.getAndSet(0); left > 0; left--) {
      idle.addLast(
          expiring(
              CompletableFuture.supplyAsync(
                  database::connect, login -> new Thread(login, "swapload-login").start())));
    }
    return session;
  }

  @SuppressWarnings("CollectionUndefinedEquality") // Only this very entry is meant.
  private CompletableFuture<Session> expiring(CompletableFuture<Session> session) {
    CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS)
        .execute(
            () -> {
              if (idle.remove(session)) {
                await(session).ifPresent(Session::close);
              }
            });
    return session;
  }

  /**
   * A login that failed in the background is not reported, since whoever needs it logs in again.
   */
  private static Optional<Session> await(CompletableFuture<Session> login) {
    return login.handle((session, failure) -> Optional.ofNullable(session)).join();
  }
}
