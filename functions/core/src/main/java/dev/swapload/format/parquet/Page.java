package dev.swapload.format.parquet;

/** A data page, ready to decode. */
record Page(int entries, Runs repetitions, Runs definitions, Values values) {
  static final Page NONE = new Page(0, Runs.zeros(), Runs.zeros(), Values.NONE);
}
