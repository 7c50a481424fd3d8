package dev.swapload.job.file;

import dev.swapload.job.Job;
import dev.swapload.job.PathTemplate;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.Wildcard;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The paths that a job names, as they are written. Each list is empty if the job has no such key.
 *
 * @param tables the job's tables, and one that stands for those of its wildcard
 */
public record JobPaths(
    List<TableSpec> tables, List<String> source, List<String> staging, List<String> target) {

  public static JobPaths of(Job job) {
    return of(job.source(), job.target(), job.staging(), job.tables(), job.wildcard());
  }

  /** A wildcard's tables are not known yet. They share their options, so one stands for all. */
  public static JobPaths of(
      @Nullable SourceSpec source,
      TargetSpec target,
      @Nullable String staging,
      List<TableSpec> named,
      @Nullable Wildcard wildcard) {
    return new JobPaths(
        Stream.concat(
                named.stream(), Stream.ofNullable(wildcard).map(all -> all.options().apply("any")))
            .toList(),
        source == null ? List.of() : source.paths(),
        Stream.ofNullable(staging).toList(),
        target instanceof TargetSpec.Folder folder ? List.of(folder.uri()) : List.of());
  }

  public List<String> files() {
    return tables.stream()
        .flatMap(table -> table.files().stream())
        .map(PathTemplate::template)
        .toList();
  }

  public List<String> awaited() {
    return tables.stream()
        .flatMap(table -> Stream.ofNullable(table.readiness().marker()))
        .map(PathTemplate::template)
        .toList();
  }

  public Stream<String> all() {
    return Stream.of(source, staging, target, files(), awaited()).flatMap(List::stream);
  }
}
