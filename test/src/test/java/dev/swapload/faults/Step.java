package dev.swapload.faults;

/** A request that changes or locks something. Between two of them, every moment is alike. */
record Step(Stage stage, boolean commits, String sql) {}
