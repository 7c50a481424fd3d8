package dev.swapload.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.format.Compression;
import dev.swapload.job.DayRange;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.util.Json;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the contents of a published folder. Its JSON is public: see docs/reference/targets.md. */
public record Manifest(
    int format,
    String run,
    String job,
    Instant runTime,
    LocalDate runDate,
    String extension,
    List<Table> tables) {
  public record Table(
      String name, long rows, @Nullable DayRange window, List<Column> columns, List<File> files) {}

  public record Column(String name, String type, boolean nullable) {}

  /** The path is relative to the manifest. */
  public record File(String path, long rows, long bytes, String crc32c) {}

  public static final String NAME = "manifest.json";

  public static final int FORMAT = 1;
  private static final int START_BYTES = 256;
  private static final Pattern START =
      Pattern.compile("\\s*\\{.*\"(format|run|job)\"\\s*:.*", Pattern.DOTALL);

  /** Returns nothing for a file that swapload did not write, which may be of any size. */
  public static Optional<Manifest> read(Store store, StoredObject file) {
    try (InputStream stored = store.open(file);
        InputStream in = new BufferedInputStream(Compression.content(stored))) {
      in.mark(START_BYTES);
      if (!START.matcher(new String(in.readNBytes(START_BYTES), UTF_8)).matches()) {
        return Optional.empty();
      }
      in.reset();
      JsonNode json = Json.MAPPER.readTree(in);
      if (!Stream.of("format", "run", "job", "run_time", "tables").allMatch(json::has)) {
        return Optional.empty();
      }
      if (json.path("format").asInt() > FORMAT) {
        throw ErrorCode.LEDGER_TOO_NEW.exception(
            file.uri() + " was written by a later release. Upgrade swapload.");
      }
      return Optional.of(Json.MAPPER.treeToValue(json, Manifest.class));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading " + file.uri() + " failed: " + e);
    }
  }
}
