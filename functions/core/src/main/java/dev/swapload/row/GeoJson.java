package dev.swapload.row;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.swapload.error.SwaploadException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a GeoJSON geometry, as ST_ASGEOJSON writes it. */
final class GeoJson {
  private static final ObjectReader TREES =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .build()
          .readerFor(JsonNode.class);

  /** Only the GeoJSON of 2008 names its coordinate system, as PostGIS still does. */
  private static final Pattern WGS_84 = Pattern.compile(".*:(4326|CRS84)");

  private final ValueSink sink;

  private GeoJson(ValueSink sink) {
    this.sink = sink;
  }

  static Shape read(String text, ValueSink sink) {
    return new GeoJson(sink).geometry(JsonText.<JsonNode>read(text, sink, TREES::readValue), 0);
  }

  private Shape geometry(JsonNode object, int depth) {
    Shape.checkDepth(depth, sink);
    ShapeType type = ShapeType.named(object.path("type").asText()).orElseThrow(this::malformed);
    if (object.has("crs")
        && !WGS_84.matcher(object.at("/crs/properties/name").asText()).matches()) {
      throw Shape.otherSrid(sink);
    }
    return type == ShapeType.GEOMETRYCOLLECTION
        ? new Shape(
            type, items(object.path("geometries")).map(part -> geometry(part, depth + 1)).toList())
        : body(type, object.path("coordinates"));
  }

  private Shape body(ShapeType type, JsonNode array) {
    if (!type.hasCoordinates()) {
      ShapeType part = type.part().orElseThrow();
      return new Shape(type, items(array).map(item -> body(part, item)).toList());
    }
    Stream<JsonNode> positions =
        type == ShapeType.POINT && !array.isEmpty() ? Stream.of(array) : items(array);
    return new Shape(type, positions.flatMap(this::pair).mapToDouble(this::coordinate).toArray());
  }

  private Stream<JsonNode> pair(JsonNode position) {
    if (position.size() != 2) {
      throw position.size() > 2 ? Shape.notFlat(sink) : malformed();
    }
    return items(position);
  }

  private double coordinate(JsonNode number) {
    if (!number.isNumber()) {
      throw malformed();
    }
    return Shape.coordinate(number.decimalValue(), sink);
  }

  private Stream<JsonNode> items(JsonNode array) {
    if (!array.isArray()) {
      throw malformed();
    }
    return IntStream.range(0, array.size()).mapToObj(array::get);
  }

  private SwaploadException malformed() {
    return sink.rejection("is JSON, but not a GeoJSON geometry such as a Point");
  }
}
