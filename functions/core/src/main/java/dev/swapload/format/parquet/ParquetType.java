package dev.swapload.format.parquet;

import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.intBitsToFloat;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.format.LogicalValues;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import dev.swapload.value.ValueSink;
import dev.swapload.value.geo.ShapeText;
import java.math.BigDecimal;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** What a primitive Parquet type means in BigQuery's terms, and how to read a value of it. */
record ParquetType(SourceType source, Decoder decoder) {
  @FunctionalInterface
  interface Decoder {
    void decode(PageValues values, ValueSink sink);
  }

  private static final int UNSIGNED_LONG_DIGITS = 20;
  private static final int BIGNUMERIC_BYTES = 32;
  private static final SourceType BIGNUMERIC_AS_EXPORTED = SourceType.decimal(76, 38);

  /** The last digit is a partial one, which the export's schema leaves out. */
  private static final SourceType BIGNUMERIC = SourceType.decimal(77, 38);

  private static final ParquetType GEOGRAPHY = of(Kind.GEOGRAPHY, ParquetType::decodeShape);
  private static final ParquetType BYTES = of(Kind.BYTES, ParquetType::decodeBytes);

  /**
   * @param geography whether GeoParquet metadata marks the column as a geography
   */
  static ParquetType of(SchemaElement column, WriterHints hints, boolean geography) {
    Type physical = column.getType();
    if (physical == Type.FIXED_LEN_BYTE_ARRAY && column.getType_length() < 1) {
      throw ParquetFormat.damaged("its schema has a fixed length that is not positive");
    }
    if (geography && physical == Type.BYTE_ARRAY) {
      return GEOGRAPHY;
    }
    if (column.getConverted_type() == ConvertedType.INTERVAL) {
      return ofFixed(
          column, LogicalValues.DURATION_BYTES, Kind.INTERVAL, ParquetType::decodeDuration);
    }
    LogicalType logical = Annotations.of(column);
    return logical == null ? ofPhysical(physical, hints) : ofLogical(column, logical, hints);
  }

  static ParquetType of(Kind kind, Decoder decoder) {
    return new ParquetType(SourceType.of(kind), decoder);
  }

  private static ParquetType ofPhysical(Type physical, WriterHints hints) {
    return switch (physical) {
      case BOOLEAN -> of(Kind.BOOL, (values, sink) -> sink.pushBoolean(values.nextNumber() != 0));
      case INT32 -> of(Kind.INT64, (values, sink) -> sink.pushInteger(values.nextInt()));
      case INT64 -> of(Kind.INT64, (values, sink) -> sink.pushInteger(values.nextNumber()));
      case INT96 -> TemporalTypes.int96(hints.int96Calendar());
      case FLOAT ->
          of(Kind.FLOAT64, (values, sink) -> sink.pushFloating(intBitsToFloat(values.nextInt())));
      case DOUBLE ->
          of(
              Kind.FLOAT64,
              (values, sink) -> sink.pushFloating(longBitsToDouble(values.nextNumber())));
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> BYTES;
    };
  }

  private static ParquetType ofLogical(
      SchemaElement column, LogicalType logical, WriterHints hints) {
    return switch (logical.getSetField()) {
      case STRING, ENUM ->
          require(
              column,
              Type.BYTE_ARRAY,
              of(hints.kindOfText(column.getName()), ParquetType::decodeText));
      case JSON -> require(column, Type.BYTE_ARRAY, of(Kind.JSON, ParquetType::decodeText));
      case BSON, GEOMETRY -> require(column, Type.BYTE_ARRAY, BYTES);
      case GEOGRAPHY -> {
        // WKT cannot state a reference system, so a shape in an unusual one stays bytes.
        String crs = logical.getGEOGRAPHY().getCrs();
        boolean usual = crs == null || crs.matches("(?i)|OGC:CRS84|(EPSG|srid):4326");
        yield require(column, Type.BYTE_ARRAY, usual ? GEOGRAPHY : BYTES);
      }
      case UUID -> ofFixed(column, LogicalValues.UUID_BYTES, Kind.STRING, ParquetType::decodeUuid);
      case FLOAT16 -> ofFixed(column, Short.BYTES, Kind.FLOAT64, ParquetType::decodeFloat16);
      case INTEGER -> ofInteger(column, logical.getINTEGER(), hints);
      case DECIMAL -> ofDecimal(column, logical.getDECIMAL(), hints);
      case DATE -> require(column, Type.INT32, TemporalTypes.date(hints.calendar()));
      case TIME -> {
        TimeUnit unit = logical.getTIME().getUnit();
        yield require(
            column, unit.isSetMILLIS() ? Type.INT32 : Type.INT64, TemporalTypes.time(unit));
      }
      case TIMESTAMP -> {
        ParquetType type = TemporalTypes.timestamp(logical.getTIMESTAMP(), hints.calendar());
        yield require(column, Type.INT64, type);
      }
      case UNKNOWN ->
          of(
              Kind.STRING,
              (values, sink) -> {
                throw ParquetFormat.damaged("a column that can only be NULL has a value");
              });
      default -> throw unsupported(logical.getSetField().name());
    };
  }

  private static void decodeText(PageValues values, ValueSink sink) {
    int length = values.nextBytes();
    sink.pushText(values.array, values.offset, length);
  }

  private static void decodeBytes(PageValues values, ValueSink sink) {
    int length = values.nextBytes();
    sink.pushBytes(values.array, values.offset, length);
  }

  private static void decodeShape(PageValues values, ValueSink sink) {
    int length = values.nextBytes();
    ShapeText.push(values.array, values.offset, length, sink);
  }

  private static void decodeDuration(PageValues values, ValueSink sink) {
    values.nextBytes();
    LogicalValues.pushDuration(values.array, values.offset, sink);
  }

  private static void decodeUuid(PageValues values, ValueSink sink) {
    values.nextBytes();
    LogicalValues.pushUuid(values.array, values.offset, sink);
  }

  private static void decodeUnsigned(PageValues values, ValueSink sink) {
    long bits = values.nextNumber();
    sink.pushDecimal(
        bits >= 0 ? BigDecimal.valueOf(bits) : new BigDecimal(Long.toUnsignedString(bits)));
  }

  private static ParquetType ofFixed(SchemaElement column, int length, Kind kind, Decoder decoder) {
    if (column.getType_length() != length) {
      throw typeMismatch();
    }
    return require(column, Type.FIXED_LEN_BYTE_ARRAY, of(kind, decoder));
  }

  private static void decodeFloat16(PageValues values, ValueSink sink) {
    values.nextBytes();
    int high = values.array[values.offset + 1];
    int exponent = (high >> 2) & 0x1F;
    int fraction = (high & 3) << Byte.SIZE | (values.array[values.offset] & 0xFF);
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    sink.pushFloating(high < 0 ? -magnitude : magnitude);
  }

  private static ParquetType ofInteger(SchemaElement column, IntType integer, WriterHints hints) {
    Type physical = integer.getBitWidth() == Long.SIZE ? Type.INT64 : Type.INT32;
    ParquetType type;
    if (integer.isIsSigned()) {
      type = ofPhysical(physical, hints);
    } else if (physical == Type.INT32) {
      type = of(Kind.INT64, (values, sink) -> sink.pushInteger(values.nextNumber() & 0xFFFF_FFFFL));
    } else {
      type =
          new ParquetType(SourceType.decimal(UNSIGNED_LONG_DIGITS, 0), ParquetType::decodeUnsigned);
    }
    return require(column, physical, type);
  }

  private static ParquetType ofDecimal(
      SchemaElement column, DecimalType decimal, WriterHints hints) {
    int scale = decimal.getScale();
    int precision = decimal.getPrecision();
    if (precision < 1 || scale < 0 || scale > Math.min(precision, LogicalValues.LARGEST_SCALE)) {
      throw ParquetFormat.corrupt("declares a decimal without a valid precision and scale");
    }
    SourceType source = SourceType.decimal(precision, scale);
    boolean bignumeric =
        source.equals(BIGNUMERIC_AS_EXPORTED)
            && column.getType_length() == BIGNUMERIC_BYTES
            && !hints.isBySwapload();
    return new ParquetType(
        bignumeric ? BIGNUMERIC : source,
        switch (column.getType()) {
          case INT32 -> (values, sink) -> sink.pushDecimal(values.nextInt(), scale);
          case INT64 -> (values, sink) -> sink.pushDecimal(values.nextNumber(), scale);
          case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
              (values, sink) -> {
                int length = values.nextBytes();
                if (length == 0) {
                  throw ParquetFormat.damaged("a decimal has no bytes");
                }
                LogicalValues.pushDecimal(values.array, values.offset, length, scale, sink);
              };
          case BOOLEAN, INT96, FLOAT, DOUBLE -> throw typeMismatch();
        });
  }

  private static ParquetType require(SchemaElement column, Type physical, ParquetType type) {
    if (column.getType() != physical) {
      throw typeMismatch();
    }
    return type;
  }

  private static SwaploadException typeMismatch() {
    return ParquetFormat.damaged("a logical type in its schema does not fit the physical type");
  }

  static SwaploadException unsupported(String type) {
    return ErrorCode.SCHEMA_MISMATCH.exception(
        "it holds %s, which swapload does not read from Parquet. Skip the column, or write it as"
            + " JSON or text.",
        type);
  }
}
