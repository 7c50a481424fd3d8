package dev.swapload.source.rds;

import static dev.swapload.job.yaml.ValueType.TEXT;
import static dev.swapload.job.yaml.ValueType.integer;
import static java.util.Objects.requireNonNullElse;

import dev.swapload.job.Job;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import org.jspecify.annotations.Nullable;

/**
 * The keys of {@code source} that say how an export is read, whoever has started it.
 *
 * @param schema null for PostgreSQL's {@code public}, and for MySQL, which has no schemas
 */
public record ExportSettings(String database, @Nullable String schema, int workers) {
  public static final Keys KEYS = new Keys();

  static final String USUAL_SCHEMA = "public";

  private static final Key<String> DATABASE =
      KEYS.required("database", TEXT).means("The database to read from the export.");
  private static final Key<String> SCHEMA =
      KEYS.optional("schema", TEXT)
          .means(
              "On PostgreSQL, the schema of the tables whose `from` names no schema. Default:"
                  + " `public`.");
  private static final Key<Integer> WORKERS =
      KEYS.optional("workers", integer(1, Job.MAX_WORKERS), "4")
          .means("How many of the export's Parquet files are copied in parallel.");

  public static ExportSettings read(Section source) {
    return new ExportSettings(source.get(DATABASE), source.orNull(SCHEMA), source.get(WORKERS));
  }

  /** Returns the value for {@code SourceSpec.namespace}. */
  public String namespace() {
    return requireNonNullElse(schema, USUAL_SCHEMA);
  }

  /** Returns the part of {@code SourceSpec.identity} that these keys decide. */
  public String identity() {
    return database + " " + namespace();
  }
}
