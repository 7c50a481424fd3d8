package dev.swapload.job;

/** The four schemas that a run works in. On MySQL each is a database. */
public record Schemas(String live, String importing, String old, String ledger) {
  public static Schemas around(String live) {
    return new Schemas(live, live + "_import", live + "_old", "swapload");
  }
}
