package dev.swapload.target.database.plan;

import static java.util.Objects.requireNonNull;

import dev.swapload.job.Checks.MaxRejects;
import dev.swapload.job.Job;
import dev.swapload.job.Pace;
import dev.swapload.job.PublishPolicy;
import dev.swapload.job.RunParameters;
import dev.swapload.job.Schemas;
import dev.swapload.source.ExportQuery;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the stages need besides a connection.
 *
 * @param staged null when no table is exported
 * @param tables those to load, largest first; a table's number is its position
 * @param undoes the run whose publish this one rolls back, if it is a rollback
 * @param baselines has each sync from a source with a work dataset, by the table's name
 */
public record Plan(
    Schemas schemas,
    int workers,
    Pace pace,
    PublishPolicy publish,
    RunParameters parameters,
    @Nullable Staged staged,
    List<TablePlan> tables,
    List<UnchangedTable> unchanged,
    Map<String, String> assertions,
    @Nullable String undoes,
    Map<String, BaselinePlan> baselines) {

  /**
   * Says where the tables are exported to, and as of which instant.
   *
   * @param folder belongs to this run alone, and ends in a slash
   */
  public record Staged(String folder, Instant snapshot) {}

  public Plan withLimitsOf(Job job) {
    return new Plan(
        schemas,
        job.workers(),
        job.pace(),
        job.publish(),
        parameters,
        staged,
        isRollback() ? tables : tables.stream().map(table -> withMaxRejectsOf(job, table)).toList(),
        unchanged,
        assertions,
        undoes,
        baselines);
  }

  private static TablePlan withMaxRejectsOf(Job job, TablePlan table) {
    Job named =
        job.wildcard() == null || !table.goesLive() ? job : job.withTables(List.of(table.name()));
    return named.tables().stream()
        .filter(spec -> spec.name().equals(table.name()))
        .findFirst()
        .map(
            spec ->
                new TablePlan(
                    table.definition(),
                    table.export(),
                    table.sourceColumns(),
                    table.files(),
                    table.format(),
                    table.columns(),
                    table.addedColumns(),
                    table.checks().rejecting(spec.checks().maxRejects()),
                    table.version(),
                    table.transformStep(),
                    table.method(),
                    table.fileRules(),
                    table.coverage()))
        .orElse(table);
  }

  /** Returns the table that this keys table serves. Any other table is its own owner. */
  public TablePlan ownerOf(int number) {
    TablePlan table = table(number);
    return table.goesLive()
        ? table
        : tables.stream()
            .filter(owner -> table.name().equals(owner.keysTable()))
            .findFirst()
            .orElse(table);
  }

  public @Nullable BaselinePlan baselineOf(int number) {
    return baselines.get(table(number).name());
  }

  /** Returns the sums that a table's last publish left. The run must compare with its baseline. */
  public TableSums publishedSums(int number) {
    return requireNonNull(requireNonNull(baselineOf(number)).previous()).sums();
  }

  /**
   * If this is a helper table of keys that the source has deleted, returns the number of the table
   * that it serves. The plan lists that table just before it.
   */
  public OptionalInt ownerOfGoneKeys(int number) {
    return !table(number).goesLive()
            && number > 0
            && table(number).name().equals(SideTables.gone(table(number - 1).name()))
        ? OptionalInt.of(number - 1)
        : OptionalInt.empty();
  }

  /** Returns null for a table that may have no bad row. */
  public @Nullable MaxRejects maxRejects(int number) {
    return cannotSpareRejects(number) ? null : ownerOf(number).checks().maxRejects();
  }

  /**
   * Returns whether the publish would delete the live version of a rejected row, since the table
   * has no key to find that version by.
   */
  public boolean cannotSpareRejects(int number) {
    TablePlan owner = ownerOf(number);
    return owner.changesInPlace() && owner.syncsWholeRows();
  }

  /** Returns whether the publish deletes the live rows whose keys this table lacks. */
  public boolean decidesDeletes(int number) {
    TablePlan owner = ownerOf(number);
    return owner.changesInPlace()
        && (owner.inPlace().deleteMissing() || owner.sparesRejectsInWindow())
        && (owner.keysTable() == null || !table(number).goesLive());
  }

  public boolean keepsRejectedKeys(int number) {
    return maxRejects(number) != null
        && (decidesDeletes(number) || table(number).mergesLatestBy() != null);
  }

  public boolean isRollback() {
    return undoes != null;
  }

  /** Returns the definitions of the tables that are swapped. */
  public List<TableDefinition> definitions() {
    return tables.stream().filter(TablePlan::swaps).map(TablePlan::definition).toList();
  }

  /** Returns the queries of the tables that are exported. */
  public List<ExportQuery> exports() {
    return tables.stream().map(TablePlan::export).filter(Objects::nonNull).toList();
  }

  public List<TablePlan> changedInPlace() {
    return tables.stream().filter(TablePlan::changesInPlace).toList();
  }

  public TablePlan table(int number) {
    return tables.get(number);
  }

  /**
   * Returns the tables that the run holds. They include the unchanged ones, which no other run may
   * replace meanwhile.
   */
  public List<String> tableNames() {
    return Stream.concat(
            tables.stream().map(TablePlan::name), unchanged.stream().map(UnchangedTable::name))
        .toList();
  }
}
