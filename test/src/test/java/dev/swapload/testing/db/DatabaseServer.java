package dev.swapload.testing.db;

/** A real database server. One that was started for this JVM is stopped and deleted at its exit. */
public interface DatabaseServer {
  /** An empty database with an ordinary owner of its own. Closing it drops both. */
  TestDatabase newDatabase();
}
