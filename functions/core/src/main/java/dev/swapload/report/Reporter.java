package dev.swapload.report;

/** Takes events, from any thread. */
public interface Reporter {
  void report(Event event);
}
