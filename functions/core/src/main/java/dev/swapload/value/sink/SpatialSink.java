package dev.swapload.value.sink;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.swapload.value.ColumnSink;
import dev.swapload.value.RowWriter;
import dev.swapload.value.ShapeType;
import dev.swapload.value.TargetColumn;
import dev.swapload.value.TargetType;
import dev.swapload.value.WireBuffer;
import dev.swapload.value.geo.GeoJson;
import dev.swapload.value.geo.Shape;
import dev.swapload.value.geo.Wkb;
import dev.swapload.value.geo.Wkt;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Loads a spatial column from WKT, GeoJSON or WKB. The writer gets the hex of the stored form. */
final class SpatialSink extends ColumnSink {
  private static final int LEAST_RING_VERTICES = 4;

  private final TargetType.Spatial type;
  private final WireBuffer stored = new WireBuffer();

  /**
   * A value that states no SRID gets this one. Both servers use 0 where the column has none either.
   */
  private final int defaultSrid;

  private int srid;
  private boolean statesSrid;

  SpatialSink(
      TargetColumn column, TargetType.Spatial type, boolean fromGeography, RowWriter writer) {
    super(column, writer);
    this.type = type;
    defaultSrid = Objects.requireNonNullElse(type.srid(), fromGeography ? Shape.SRID : 0);
  }

  @Override
  public void pushBytes(byte[] bytes, int offset, int length) {
    begin();
    byte[] given = Arrays.copyOfRange(bytes, offset, offset + length);
    byte[] wkb = Wkb.isMysqlForm(given) ? Wkb.ofMysqlForm(given) : given;
    boolean postgis = type.storage() == TargetType.ShapeStorage.EXTENDED_WKB;
    if (postgis && Wkb.isBeyondFlat(wkb)) {
      // The server compares the type, the axes and the SRID with the column's.
      if (type.geography()) {
        check(Wkb.readFlattened(ByteBuffer.wrap(wkb), this, this::noteSrid), true);
      }
      writeHex(wkb, wkb.length);
      return;
    }
    Shape shape = Wkb.read(ByteBuffer.wrap(wkb), this, this::noteSrid);
    // PostGIS's own form of a geometry cannot have its axes confused, and may have a longitude of
    // 270.
    write(shape, type.geography() || (srid == Shape.SRID && !(postgis && statesSrid)));
  }

  @Override
  public void pushText(byte[] utf8, int offset, int length) {
    String text = decode(utf8, offset, length).strip();
    int digits = text.startsWith("0x") || text.startsWith("\\x") ? 2 : 0;
    if (text.length() > digits
        && text.length() % 2 == 0
        && text.chars().skip(digits).allMatch(HexFormat::isHexDigit)) {
      byte[] bytes = HexFormat.of().parseHex(text, digits, text.length());
      pushBytes(bytes, 0, bytes.length);
      return;
    }
    begin();
    Shape shape;
    if (text.startsWith("{")) {
      shape = GeoJson.read(text, this);
      noteSrid(Shape.SRID);
    } else {
      shape = Wkt.read(text, this, this::noteSrid);
    }
    write(shape, type.geography() || srid == Shape.SRID);
  }

  private void begin() {
    srid = defaultSrid;
    statesSrid = false;
  }

  private void noteSrid(int stated) {
    if (stated != srid && (statesSrid || type.srid() != null)) {
      throw rejection("is a shape with another SRID than " + srid);
    }
    srid = stated;
    statesSrid = true;
  }

  private void write(Shape shape, boolean inDegrees) {
    check(shape, inDegrees);
    stored.clear();
    Wkb.write(asColumnsType(shape), srid, type.storage(), stored);
    writeHex(stored.array(), stored.size());
  }

  private void writeHex(byte[] bytes, int length) {
    byte[] hex = HexFormat.of().formatHex(bytes, 0, length).getBytes(US_ASCII);
    writer.writeText(hex, 0, hex.length);
  }

  /** BigQuery writes a MULTIPOLYGON of one polygon as that POLYGON, and so for points and lines. */
  private Shape asColumnsType(Shape shape) {
    ShapeType wanted = type.only();
    if (wanted == null || wanted == shape.type) {
      return shape;
    }
    if (wanted != ShapeType.POLYGON && wanted.part().equals(Optional.of(shape.type))) {
      return new Shape(wanted, shape.isEmpty() ? List.of() : List.of(shape));
    }
    throw rejection("is a " + shape.type + ", not a " + wanted);
  }

  private void check(Shape shape, boolean inDegrees) {
    if (shape.isEmpty()
        && shape.type != ShapeType.GEOMETRYCOLLECTION
        && type.storage() == TargetType.ShapeStorage.SRID_THEN_WKB) {
      throw rejection(
          "has an empty " + shape.type + ", and only a collection can be empty in MySQL");
    }
    double[] coordinates = shape.coordinates;
    if (shape.type == ShapeType.LINESTRING && coordinates.length == 2) {
      throw rejection("has a line of one point");
    }
    for (int i = 0; inDegrees && i < coordinates.length; i += 2) {
      if (Math.abs(coordinates[i]) > 180 || Math.abs(coordinates[i + 1]) > 90) {
        throw rejection(
            "has a longitude beyond 180 or a latitude beyond 90; longitude comes first");
      }
    }
    for (Shape part : shape.parts) {
      if (shape.type == ShapeType.POLYGON && !isRing(part.coordinates)) {
        throw rejection("has a ring that is not closed, or has fewer than four points");
      }
      check(part, inDegrees);
    }
  }

  private static boolean isRing(double[] line) {
    return line.length >= 2 * LEAST_RING_VERTICES
        && line[0] == line[line.length - 2]
        && line[1] == line[line.length - 1];
  }
}
