package dev.swapload.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a footer's properties say about the meaning of values. */
final class WriterHints {
  private static final String SPARK = "org.apache.spark.";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Set<String> geographies = new HashSet<>();
  private boolean bySpark;
  private String sparkVersion = "";
  private boolean legacyDates;
  private boolean legacyInt96;

  void note(String key, String value) {
    switch (key) {
      case "geo" -> noteGeoParquet(value);
      case SPARK + "sql.parquet.row.metadata" -> bySpark = true;
      case SPARK + "version" -> sparkVersion = value;
      case SPARK + "legacyDateTime" -> legacyDates = true;
      case SPARK + "legacyINT96" -> legacyInt96 = true;
      default -> {}
    }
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

  boolean isGeography(String column) {
    return geographies.contains(column);
  }

  /** Whether days before 15 October 1582 are counted in the Julian calendar, as Spark 2 did. */
  boolean hasJulianDates() {
    return legacyDates || (bySpark && (sparkVersion.isEmpty() || sparkVersion.startsWith("2.")));
  }

  boolean hasJulianInt96() {
    return legacyInt96 || hasJulianDates() || sparkVersion.startsWith("3.0.");
  }
}
