package dev.swapload.target.database.context;

/** Writes a count with its noun for a message, such as "1 row" or "1,204 rows". */
public final class Plural {
  private Plural() {}

  /** The noun is in the singular, and its plural must end in a plain s. */
  public static String of(long count, String noun) {
    return "%,d %s%s".formatted(count, noun, count == 1 ? "" : "s");
  }
}
