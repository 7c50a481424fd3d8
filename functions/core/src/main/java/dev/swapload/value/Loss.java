package dev.swapload.value;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.stream.Stream;

/** A change to a value that a job may allow for a column. */
public enum Loss {
  ROUND("rounded"),
  TRUNCATE("truncated"),
  STRIP_NUL("stripped of NUL characters"),
  NAN_AS_NULL("loaded as NULL in place of NaN or infinity"),
  ZERO_DATE_AS_NULL("loaded as NULL in place of a zero date");

  private final String participle;

  Loss(String participle) {
    this.participle = participle;
  }

  /** Returns the name that job files and results use. */
  @JsonValue
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the words that complete "the values were ...". */
  public String participle() {
    return participle;
  }

  public boolean givesNull() {
    return this == NAN_AS_NULL || this == ZERO_DATE_AS_NULL;
  }

  /** Returns the words that end a refusal which any of these losses would have avoided. */
  public static String hint(Loss... losses) {
    return Stream.of(losses)
        .map(Loss::word)
        .collect(joining("] or [", " (to accept that, set the column's option allow: [", "])"));
  }
}
