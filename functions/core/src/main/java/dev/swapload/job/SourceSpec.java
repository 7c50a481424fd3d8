package dev.swapload.job;

import dev.swapload.job.yaml.YamlValue;
import dev.swapload.util.Digest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a job's tables come from, unless they have files. A SourceProvider reads and opens it. */
public interface SourceSpec {
  /** Returns one of the schemes under which its provider is registered. */
  String scheme();

  /**
   * Returns text that tells this source from any other, and holds no secret. Stored digests depend
   * on it, so it must never change for the same source.
   */
  String identity();

  /** Returns the part of the identity that decides whether a watermark still holds, if any. */
  default @Nullable String watermarkIdentity() {
    return identity();
  }

  /**
   * Returns the folder, with a final slash, where the source writes one export for all tables of a
   * run. Returns null for a source whose tables can be described before they are exported.
   */
  default @Nullable String taskFolder() {
    return null;
  }

  /**
   * Returns where the source keeps baselines to find a sync's changes, or null if it keeps none.
   */
  default @Nullable String workDataset() {
    return null;
  }

  /** Returns the dataset or schema of the tables that need no qualifier, or an empty text. */
  default String namespace() {
    return "";
  }

  /** Returns the folders that the source's rows are read from, as the job file has them. */
  default List<String> paths() {
    return List.of();
  }

  /** Returns the source's name for the table that a {@code from} gives. */
  default String resolveFrom(YamlValue from) {
    return from.text();
  }

  /** Returns the source's name for a table that has no {@code from}. Errors point to its entry. */
  default String defaultFrom(String table, YamlValue entry) {
    return table;
  }

  /** PostgreSQL or MySQL, reached as a target would be. */
  record Server(DatabaseSpec server, Reading reading) implements SourceSpec {
    @Override
    public String scheme() {
      return server.scheme();
    }

    @Override
    public String identity() {
      return "%s://%s@%s/%s %s"
          .formatted(
              scheme(), server.user(), server.route().address(), server.database(), namespace());
    }

    @Override
    public String namespace() {
      return server.schemas().live();
    }
  }

  /** Any other database, through a driver of the user's. */
  record Jdbc(
      String url, @Nullable String user, @Nullable String password, Path driver, Reading reading)
      implements SourceSpec {
    @Override
    public String scheme() {
      return "jdbc";
    }

    @Override
    public String identity() {
      // Drivers take a password among the properties, or before an at sign.
      return Digest.hex(url.replaceAll("(?i)(password|pwd)=[^;&,]*|(?<!/)[:/][^:/]*@", ""));
    }

    /** Leaves out all after the driver's name, since any of it could be a password. */
    @Override
    public String toString() {
      return url.replaceFirst("(?s)(jdbc:\\w*).*", "$1:...");
    }
  }

  /**
   * How a database is read.
   *
   * @param queryTimeout limits each query from its start to its last row, or is null for no limit
   * @param lagTimeout how long a replica that is further behind than {@code maxLag} is waited for
   */
  record Reading(
      int workers,
      @Nullable Duration queryTimeout,
      @Nullable Duration maxLag,
      Duration lagTimeout) {}

  /** Returns whether the source is a folder that another program writes. */
  default boolean isFolder() {
    return false;
  }
}
