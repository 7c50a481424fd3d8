package dev.swapload.engine;

/** A target database. */
public interface Database {
  Session connect();
}
