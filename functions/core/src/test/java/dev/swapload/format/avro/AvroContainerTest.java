package dev.swapload.format.avro;

import static dev.swapload.format.Shards.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.Format;
import dev.swapload.format.Shards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroContainerTest {
  private static final Format AVRO = new AvroFormat();
  private static final Schema SCHEMA = AvroFiles.schema("['null','long']", "['string','null']");

  @Property(tries = 60, seed = "1")
  void whatApacheAvroWritesIsReadBack(
      @ForAll @Size(max = 40) List<Long> numbers,
      @ForAll("codecs") String codec,
      @ForAll @IntRange(min = 1, max = 20) int rowsPerBlock)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (long number : numbers) {
      String text = "é😀".repeat(Math.floorMod(number, 5000));
      rows.add(Arrays.asList(number, null));
      rows.add(Arrays.asList(null, text));
      expected.addAll(List.of(number + "\t\\N", "\\N\t" + text));
    }
    assertThat(Shards.rows(AVRO, AvroFiles.write(SCHEMA, codec, rowsPerBlock, rows)))
        .isEqualTo(expected);
  }

  @Provide
  Arbitrary<String> codecs() {
    return Arbitraries.of("null", "deflate", "snappy", "bzip2", "xz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy"})
  void everyCutIsCorruptUnlessItFallsBetweenBlocks(String codec) throws IOException {
    byte[] whole = file(codec, 9);
    Map<Integer, Integer> rowsAtBoundary = new HashMap<>();
    for (int rows = 0; rows <= 9; rows += 3) {
      rowsAtBoundary.put(file(codec, rows).length, rows);
    }
    for (int length = 0; length <= whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (rowsAtBoundary.containsKey(length)) {
        assertThat(Shards.rows(AVRO, cut)).hasSize(rowsAtBoundary.get(length));
      } else {
        assertFails(() -> Shards.rows(AVRO, cut), ErrorCode.SHARD_CORRUPT, "cut short");
      }
    }
  }

  @Test
  void noFlippedBitInASnappyBlockChangesARow() throws IOException {
    byte[] whole = file("snappy", 3);
    for (int bit = file("snappy", 0).length * 8; bit < whole.length * 8; bit++) {
      byte[] damaged = whole.clone();
      damaged[bit / 8] ^= (byte) (1 << bit % 8);
      try {
        assertThat(Shards.rows(AVRO, damaged)).isEqualTo(Shards.rows(AVRO, whole));
      } catch (SwaploadException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.SHARD_CORRUPT);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "long, 1, 2, 0202, left over",
    "long, 0, 1, 02, left over",
    "long, 2, 1, 02, past the end",
    "long, -1, 1, 02, negative row count",
    "long, 1, -1, 02, negative length",
    "long, 1, 1, 0202, sync marker",
    "long, 1, 134217729, 02, 128 MB",
    "long, 1, 10, ffffffffffffffffff7f, 64 bits",
    "int, 1, 5, ffffffff7f, 32 bits",
    "string, 1, 1, 01, negative length",
    "string, 1, 2, 0461, past the end",
    "boolean, 1, 1, 02, boolean"
  })
  void aDamagedBlockNamesItsFault(String type, long rows, long size, String hex, String fault)
      throws IOException {
    byte[] file = AvroFiles.withBlock("'" + type + "'", rows, size, hex);
    assertFails(() -> Shards.rows(AVRO, file), ErrorCode.SHARD_CORRUPT, fault);
  }

  @Test
  void anotherCodecOrFormatIsNamed() throws IOException {
    byte[] lz77 =
        new String(file("null", 1), ISO_8859_1).replace("\bnull", "\blz77").getBytes(ISO_8859_1);
    assertFails(() -> Shards.rows(AVRO, lz77), ErrorCode.SHARD_CORRUPT, "lz77", "snappy");
    assertFails(
        () -> Shards.rows(AVRO, "a,b\n1,2\n".getBytes(UTF_8)), ErrorCode.SHARD_CORRUPT, "not Avro");
  }

  @Test
  void aResumeStartsAtAnyRow() throws IOException {
    byte[] file = file("deflate", 10);
    List<String> all = Shards.rows(AVRO, file);
    for (int skipped = 0; skipped <= 10; skipped++) {
      assertThat(Shards.rowsAfter(skipped, AVRO, file)).isEqualTo(all.subList(skipped, 10));
    }
    assertFails(() -> Shards.rowsAfter(11, AVRO, file), ErrorCode.SHARD_CHANGED, "fewer rows");
  }

  @Test
  void aWholeSkippedBlockIsNotDecoded() throws IOException {
    assertThat(Shards.rowsAfter(2, AVRO, AvroFiles.withBlock("'string'", 2, 1, "01"))).isEmpty();
  }

  @Test
  void theStreamsOwnFailurePassesThrough() throws IOException {
    Shards.assertLeavesTheStreamToItsOwner(AVRO, file("snappy", 4));
  }

  private static byte[] file(String codec, int rows) throws IOException {
    return AvroFiles.write(
        SCHEMA,
        codec,
        3,
        LongStream.range(0, rows).mapToObj(row -> List.<Object>of(row, "row " + row)).toList());
  }
}
