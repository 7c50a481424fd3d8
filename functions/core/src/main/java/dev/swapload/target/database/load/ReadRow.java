package dev.swapload.target.database.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swapload.error.BadRow;
import dev.swapload.error.SwaploadException;
import dev.swapload.util.Json;
import dev.swapload.value.CanonicalTextSink;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.ValueSink;
import dev.swapload.value.WireBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One row of a shard that may be bad. It keeps its values for the reject's text, since the server
 * may yet refuse the row.
 */
final class ReadRow {

  private static final int LONGEST_TEXT = 16_384;

  /** This counts from 1 in the file. */
  final long number;

  /**
   * Each pushes the value of one of the reader's columns again, and is null if there is none to
   * push.
   */
  final List<@Nullable Consumer<ValueSink>> values;

  /** The row is good while this is empty. */
  final List<BadRow> causes = new ArrayList<>(0);

  /** This is the row in the form that the server takes. */
  byte[] encoded = {};

  Runnable undoLosses = () -> {};

  ReadRow(long number, int columns) {
    this.number = number;
    values = new ArrayList<>(Collections.<@Nullable Consumer<ValueSink>>nCopies(columns, null));
  }

  boolean isGood() {
    return causes.isEmpty();
  }

  /** Returns the start of a malformed row, or else a JSON object of the values that were pushed. */
  String text(List<SourceColumn> columns, Predicate<SourceColumn> loaded) {
    String text = causes.get(0).text();
    if (text == null) {
      Map<String, @Nullable String> object = new LinkedHashMap<>();
      for (int column = 0; column < columns.size(); column++) {
        if (loaded.test(columns.get(column))) {
          object.put(columns.get(column).name(), new ValueText().of(values.get(column)));
        }
      }
      text = Json.write(object);
    }
    return StringUtils.abbreviate(text, LONGEST_TEXT);
  }

  /** Gives any value a text, even one that no column takes. */
  private static final class ValueText extends CanonicalTextSink {

    private @Nullable String text = "(unreadable)";

    @Nullable String of(@Nullable Consumer<ValueSink> value) {
      try {
        if (value != null) {
          value.accept(this);
        }
        return text;
      } catch (BadRow e) {
        return "(out of range)";
      }
    }

    @Override
    public void pushNull() {
      text = null;
    }

    @Override
    public void pushText(byte[] utf8, int offset, int length) {
      text = new String(utf8, offset, length, UTF_8);
    }

    @Override
    protected void accept(WireBuffer ascii, boolean jsonLiteral) {
      pushText(ascii.array(), 0, ascii.size());
    }

    @Override
    public SwaploadException rejection(String cause) {
      return new BadRow(null, cause);
    }
  }
}
