package dev.swapload.job;

import dev.swapload.format.Formats;
import dev.swapload.store.Uris;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a job's tables go. A TargetProvider reads and opens it. */
public interface TargetSpec {
  /** Returns one of the schemes under which its provider is registered. */
  String scheme();

  /** Returns the schemas that a run works in, or null for a target that has none. */
  default @Nullable Schemas schemas() {
    return null;
  }

  /**
   * Returns the texts whose digests may name the job's journal. A new job uses the first. They must
   * never change for the same target. A target that keeps a ledger has none.
   */
  default List<String> journalNames() {
    return List.of();
  }

  /** Returns the staging folder of a job that names none, or null if there is no default. */
  default @Nullable String defaultStaging() {
    return null;
  }

  /**
   * Files in a bucket or on this machine.
   *
   * @param uri has no trailing slash
   * @param extension names the format, and ends in .gz if the files are gzipped
   */
  record Folder(String uri, String extension) implements TargetSpec {
    @Override
    public String scheme() {
      return Uris.isLocal(uri) ? "file" : Uris.scheme(uri);
    }

    /** The journal is named after the format that the job first had, which may be any. */
    @Override
    public List<String> journalNames() {
      return Stream.concat(
              Stream.of(extension),
              Formats.written().stream().flatMap(format -> Stream.of(format, format + ".gz")))
          .distinct()
          .map(each -> "Folder[uri=%s, extension=%s]".formatted(uri, each))
          .toList();
    }

    @Override
    public String defaultStaging() {
      return uri + "/.swapload";
    }
  }
}
