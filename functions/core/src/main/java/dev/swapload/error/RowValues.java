package dev.swapload.error;

import java.util.regex.Pattern;

/**
 * Marks the parts of a message that may quote a row. The marks are plain text, so they survive
 * being wrapped in other messages and stored in the ledger.
 */
public final class RowValues {
  /** If a message was cut off before its closing mark, all that follows the opening one matches. */
  private static final Pattern MARKED = Pattern.compile("«[^»]*+»?");

  private RowValues() {}

  /**
   * Puts the text between « and ». Any « or » inside it is replaced, so it cannot end the quote.
   */
  public static String mark(String text) {
    return "«" + text.replace('«', '‹').replace('»', '›') + "»";
  }

  /** Returns the message without its marked parts, for logs and others who may not see the rows. */
  public static String withhold(String message) {
    return MARKED.matcher(message).replaceAll("(withheld, as it may quote a row)");
  }
}
