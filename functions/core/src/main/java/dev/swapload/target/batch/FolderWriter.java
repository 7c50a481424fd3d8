package dev.swapload.target.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.ColumnRule;
import dev.swapload.job.ColumnRules;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.run.SqlChecks;
import dev.swapload.source.files.Manifest;
import dev.swapload.store.Glob;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import dev.swapload.util.Json;
import dev.swapload.value.Notation;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.SourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Each run writes a folder of its own, which is published once its manifest exists. */
public record FolderWriter(Store store, TargetSpec.Folder folder) implements BatchWriter {
  @Override
  public void check(List<TableSpec> tables, SqlChecks checks) {
    // A listing shows that the bucket exists. Only a write would show more.
    store.list(new Glob(folder.uri() + "/manifest.json"));
  }

  @Override
  public List<SourceColumn> exportedColumns(TableSpec table, List<SourceColumn> columns) {
    ColumnRules rules = table.columns();
    if (columns.isEmpty() && folder.extension().equals("parquet")) {
      throw ErrorCode.SCHEMA_MISMATCH.exception(
          "it has no columns, and a Parquet file needs one. Leave the table out, or use format:"
              + " avro.");
    }
    List<SourceColumn> renamed = new ArrayList<>();
    for (SourceColumn column : columns) {
      String name = rules.nameOf(column.name());
      String from = rules.ruleOf(name).from();
      if (from != null && !from.equalsIgnoreCase(column.name())) {
        throw ErrorCode.SCHEMA_MISMATCH.exception(
            "column \"%s\" is from \"%s\", and the source has both. Give the source's \"%1$s\""
                + " another name with from, or leave it out in a query if the source takes one.",
            name, from);
      }
      renamed.add(
          new SourceColumn(
              name,
              inFiles(column.type()),
              column.nullable(),
              /* surrogate= */ false,
              column.declaredType()));
    }
    for (ColumnRule rule : rules.withValues()) {
      renamed.add(
          new SourceColumn(rule.name(), SourceType.of(requireNonNull(rule.value()).kind()), false));
    }
    return renamed;
  }

  @Override
  public String patternOf(String run, String table, boolean keys) {
    return folderOf(run) + table + "/part-*." + folder.extension();
  }

  @Override
  public List<Staged> stage(ExportedRun run) {
    List<Staged> staged = new ArrayList<>();
    for (ExportedTable table : run.tables()) {
      requireFiles(run, table);
      List<ExportedFiles.File> files = table.rows().files();
      staged.add(Staged.of(files.stream().mapToLong(file -> requireNonNull(file.rows())).sum()));
    }
    return staged;
  }

  @Override
  public Predicate<String> findsRows(ExportedRun run) {
    return query -> {
      throw new IllegalStateException("A job that writes a folder has no SQL checks.");
    };
  }

  @Override
  public void publish(ExportedRun run) {
    try (Upload manifest = store.create(manifestUri(run))) {
      manifest.write(Json.write(manifest(run)).getBytes(UTF_8));
      manifest.commit();
    } catch (Upload.Taken written) {
      // An earlier attempt has written the same manifest.
    } catch (SwaploadException e) {
      // A failure after the manifest has appeared must not pass for one that changed nothing.
      throw store.list(new Glob(manifestUri(run))).isEmpty()
          ? e
          : ErrorCode.STORE_UNAVAILABLE.exception(e, e.getMessage());
    }
  }

  @Override
  public void undo(ExportedRun published, String run) {
    store.delete(manifestUri(published));
  }

  @Override
  public void tidy(ExportedRun run, boolean published) {
    if (!published) {
      remove(run);
    }
  }

  @Override
  public void retire(ExportedRun published) {
    remove(published);
  }

  /** A decimal that no fixed scale is sure to hold stays text, which keeps every digit. */
  private static SourceType inFiles(SourceType type) {
    if (type.notation() != Notation.DECIMAL) {
      return type;
    }
    return type.hasAtMost(SourceType.WIDEST_DECIMAL.scale())
        ? type.atEveryScale(SourceType.WIDEST_DECIMAL)
        : SourceType.of(SourceType.Kind.STRING).in(Notation.NUMBER);
  }

  private void requireFiles(ExportedRun run, ExportedTable table) {
    List<StoredObject> listed =
        store.list(new Glob(folderOf(run.id()) + table.name() + "/part-*." + extensionOf(run)));
    if (!listed.stream()
        .map(StoredObject::generation)
        .toList()
        .equals(table.rows().files().stream().map(file -> file.object().generation()).toList())) {
      throw ErrorCode.SHARD_CHANGED.exception(
          "The files of %s were changed after they were written. Start a new run.", table.name());
    }
  }

  /** The manifest goes first, so that it never vouches for files that are gone. */
  private void remove(ExportedRun run) {
    store.delete(manifestUri(run));
    store.deleteFolder(folderOf(run.id()));
  }

  private String manifestUri(ExportedRun run) {
    return folderOf(run.id()) + Manifest.NAME;
  }

  private String folderOf(String run) {
    return folder.uri() + "/" + run + "/";
  }

  /** The job's format may have changed since the run was staged, so this asks the run's files. */
  private static String extensionOf(ExportedRun run) {
    String file = run.tables().get(0).rows().files().get(0).object().uri();
    return StringUtils.substringAfter(FilenameUtils.getName(file), ".");
  }

  private Manifest manifest(ExportedRun run) {
    return new Manifest(
        Manifest.FORMAT,
        run.id(),
        run.job(),
        run.parameters().runTime(),
        run.parameters().runDate(),
        extensionOf(run),
        run.tables().stream().map(table -> describe(table, folderOf(run.id()))).toList());
  }

  private static Manifest.Table describe(ExportedTable table, String folder) {
    List<Manifest.Column> columns = new ArrayList<>();
    for (SourceColumn column : table.rows().columns()) {
      columns.add(new Manifest.Column(column.name(), column.type().toString(), column.nullable()));
    }
    List<Manifest.File> files = new ArrayList<>();
    for (ExportedFiles.File file : table.rows().files()) {
      String path = file.object().uri().substring(folder.length());
      String crc32c = "%08x".formatted(file.object().crc32c());
      files.add(new Manifest.File(path, requireNonNull(file.rows()), file.object().size(), crc32c));
    }
    long rows = requireNonNull(table.rows().rows());
    return new Manifest.Table(table.name(), rows, table.change().days(), columns, files);
  }
}
