package dev.swapload.format.avro;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.format.Expected;
import dev.swapload.format.LegacyCalendar;
import dev.swapload.format.ShardReader;
import dev.swapload.format.avro.AvroType.Decoder;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import dev.swapload.value.SourceType.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A field of the top record: the column it stands for, and how to read it. */
record AvroColumn(SourceColumn column, Decoder decoder) {
  static final Pattern AVRO_NAME = Pattern.compile("[A-Za-z_]\\w*");

  /** BigQuery can write these as strings. Without logical types that includes dates and times. */
  private static final Set<Kind> WRITTEN_AS_STRING =
      EnumSet.of(
          Kind.STRING,
          Kind.DATE,
          Kind.TIME,
          Kind.DATETIME,
          Kind.TIMESTAMP,
          Kind.JSON,
          Kind.GEOGRAPHY,
          Kind.INTERVAL,
          Kind.RANGE);

  /** Fields match {@code declared} by position. Only a name that Avro forbids may be aliased. */
  static List<AvroColumn> of(Schema schema, LegacyCalendar calendar, Expected expected) {
    List<SourceColumn> declared = expected.declared();
    if (schema.getType() != Schema.Type.RECORD || schema.getFields().isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the Avro file does not hold records with fields, so it has no columns.");
    }
    List<Schema.Field> fields = schema.getFields();
    if (fields.size() > ShardReader.MOST_COLUMNS) {
      throw AvroFormat.corrupt(
          "is over the limit of %,d columns".formatted(ShardReader.MOST_COLUMNS));
    }
    // Untyped columns come from a file with no schema, and must not rename Avro's fields.
    boolean typed = declared.stream().anyMatch(column -> column.type().kind() != Kind.UNTYPED);
    if (typed && declared.size() != fields.size()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the Avro file has %s fields, but the source has %s columns.",
          fields.size(), declared.size());
    }
    Predicate<String> ignored = expected.ignored();
    return fields.stream()
        .map(field -> of(field, typed ? declared.get(field.pos()) : null, calendar, ignored))
        .toList();
  }

  private static AvroColumn of(
      Schema.Field field,
      @Nullable SourceColumn declared,
      LegacyCalendar calendar,
      Predicate<String> ignored) {
    if (declared != null
        && AVRO_NAME.matcher(declared.name()).matches()
        && !declared.name().equalsIgnoreCase(field.name())) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the source had column \"%s\" when the run began, and the Avro file has \"%s\" in its"
              + " place. Start a new run.",
          declared.name(), field.name());
    }
    Schema schema = field.schema();
    SourceColumn unread =
        requireNonNullElse(
            declared, new SourceColumn(nameOf(field), SourceType.of(Kind.BYTES), true));
    if (ignored.test(unread.name())) {
      return new AvroColumn(unread, new Skipper(schema));
    }
    List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of(schema);
    List<Schema> values =
        branches.stream().filter(branch -> !branch.isNullable() && !isPrinted(branch)).toList();
    if (values.size() > 1 || branches.isEmpty()) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "the Avro field \"%s\" is a union of several types; a column needs one type, with or"
              + " without null. Write the field with one type, or skip the column.",
          field.name());
    }
    Schema value = values.isEmpty() ? branches.get(0) : values.get(0);
    AvroType type =
        declared == null ? AvroType.of(value, calendar) : asDeclared(value, calendar, declared);
    SourceColumn own = new SourceColumn(nameOf(field), type.source(), schema.isNullable());
    Decoder decoder = type.decoder();
    return new AvroColumn(
        requireNonNullElse(declared, own),
        schema.isUnion() ? unionOf(branches, branches.indexOf(value), decoder) : decoder);
  }

  /** swapload writes a name that Avro forbids into the doc of a field that it names by position. */
  private static String nameOf(Schema.Field field) {
    String doc = field.doc();
    return doc != null && field.name().equals("_column_" + (field.pos() + 1)) ? doc : field.name();
  }

  private static AvroType asDeclared(Schema value, LegacyCalendar calendar, SourceColumn declared) {
    AvroType written = AvroType.of(value, calendar);
    Kind kind = written.source().kind();
    Kind meant = declared.type().kind();
    if (kind == meant
        || (value.getType() == Schema.Type.STRING && WRITTEN_AS_STRING.contains(meant))) {
      return written;
    }
    if (meant == Kind.TIMESTAMP && kind == Kind.INT64 && value.getType() == Schema.Type.LONG) {
      return AvroType.TIMESTAMP_MICROS;
    }
    throw ErrorCode.SCHEMA_MISMATCH.exception(
        "column \"%s\" is %s in the source, but %s in the Avro file.",
        declared.name(), declared.type(), written.source());
  }

  private static boolean isPrinted(Schema branch) {
    return branch.getType() == Schema.Type.STRING && branch.getProp(WrittenSchema.PRINTED) != null;
  }

  private static Decoder unionOf(List<Schema> branches, int valueBranch, Decoder value) {
    int count = branches.size();
    int printedBranch =
        IntStream.range(0, count).filter(at -> isPrinted(branches.get(at))).findFirst().orElse(-1);
    return (block, sink) -> {
      int branch = block.readIndex(count);
      if (branch == valueBranch) {
        value.decode(block, sink);
      } else if (branch == printedBranch) {
        AvroType.decodeString(block, sink);
      } else {
        sink.pushNull();
      }
    };
  }
}
