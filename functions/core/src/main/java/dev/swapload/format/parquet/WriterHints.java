package dev.swapload.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.swapload.format.LegacyCalendar;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType.Kind;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.KeyValue;

/** What a footer's properties say about the meaning of values. */
final class WriterHints {

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Under this key swapload lists its GEOGRAPHY and INTERVAL columns, which it writes as text. */
  private static final String KINDS_KEY = "swapload.kinds";

  private static final Set<Kind> TEXT_KINDS = EnumSet.of(Kind.GEOGRAPHY, Kind.INTERVAL);

  private final Map<String, Kind> textKinds = new HashMap<>();
  private boolean bySwapload;
  private final Set<String> geographies = new HashSet<>();
  private boolean bySpark;
  private final Map<String, String> calendarKeys = new HashMap<>();

  /** Returns the property that swapload puts in each file that it writes. */
  static KeyValue describing(List<SourceColumn> columns) {
    ObjectNode kinds = JSON.createObjectNode();
    columns.stream()
        .filter(column -> TEXT_KINDS.contains(column.type().kind()))
        .forEach(column -> kinds.put(column.name(), column.type().kind().name()));
    return new KeyValue(KINDS_KEY).setValue(kinds.toString());
  }

  void note(String key, String value) {
    if (key.equals("geo")) {
      noteGeoParquet(value);
    } else if (key.equals(KINDS_KEY)) {
      noteKinds(value);
    } else if (LegacyCalendar.KEYS.contains(key)) {
      calendarKeys.put(key, value);
    }
    bySpark |= key.equals("org.apache.spark.sql.parquet.row.metadata");
  }

  private void noteGeoParquet(String json) {
    try {
      for (Map.Entry<String, JsonNode> column : JSON.readTree(json).path("columns").properties()) {
        JsonNode about = column.getValue();
        boolean longitudeAndLatitude =
            !about.has("crs") || about.at("/crs/id/code").asText().matches("CRS84|4326");
        if (about.path("encoding").asText().equals("WKB")
            && about.path("edges").asText().equals("spherical")
            && longitudeAndLatitude) {
          geographies.add(column.getKey());
        }
      }
    } catch (JsonProcessingException e) {
      throw ParquetFormat.corrupt("has GeoParquet metadata that is not JSON", e);
    }
  }

  private void noteKinds(String json) {
    bySwapload = true;
    try {
      for (Map.Entry<String, JsonNode> column : JSON.readTree(json).properties()) {
        TEXT_KINDS.stream()
            .filter(kind -> kind.name().equals(column.getValue().asText()))
            .forEach(kind -> textKinds.put(column.getKey(), kind));
      }
    } catch (JsonProcessingException e) {
      throw ParquetFormat.corrupt("has a property " + KINDS_KEY + " that is not JSON", e);
    }
  }

  boolean isBySwapload() {
    return bySwapload;
  }

  Kind kindOfText(String column) {
    return textKinds.getOrDefault(column, Kind.STRING);
  }

  boolean isGeography(String column) {
    return geographies.contains(column);
  }

  LegacyCalendar calendar() {
    return LegacyCalendar.of(calendarKeys, bySpark);
  }

  LegacyCalendar int96Calendar() {
    return LegacyCalendar.ofInt96(calendarKeys, bySpark);
  }
}
