package dev.swapload.target.database.planner;

import static java.util.Objects.requireNonNull;

import dev.swapload.error.ErrorCode;
import dev.swapload.error.RowValues;
import dev.swapload.error.SwaploadException;
import dev.swapload.job.ExportMethod;
import dev.swapload.job.Mode;
import dev.swapload.job.TableSpec;
import dev.swapload.source.Baselines;
import dev.swapload.source.ChangeQuery;
import dev.swapload.source.ColumnAggregate;
import dev.swapload.source.SourceRequest;
import dev.swapload.source.SourceTable;
import dev.swapload.stored.Digests;
import dev.swapload.target.database.ledger.Generation;
import dev.swapload.target.database.ledger.Ledger;
import dev.swapload.target.database.plan.Baseline;
import dev.swapload.target.database.plan.BaselinePlan;
import dev.swapload.target.database.plan.SideTables;
import dev.swapload.target.database.plan.TablePlan;
import dev.swapload.target.database.publish.SummedColumns;
import dev.swapload.util.Digest;
import dev.swapload.value.ColumnNames;
import dev.swapload.value.SourceColumn;
import dev.swapload.value.TargetColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether the source can find the changes of a table in mode sync. */
final class BaselinePlanner {
  private final Planning planning;
  private final TableSpec spec;
  private final SourceTable source;
  private final TablePlan table;
  private final Baselines baselines;
  private final SourceRequest request;

  /** These are the key's columns in the table. */
  private final List<String> key;

  private BaselinePlanner(Planning planning, TableInput input, TablePlan table) {
    this.planning = planning;
    this.table = table;
    spec = input.spec();
    source = requireNonNull(input.source());
    baselines = planning.services().source().baselines().orElseThrow();
    request = planning.request().ofSource(planning.runId(), spec, null);
    key = table.changesInPlace() ? table.inPlace().key() : spec.key();
  }

  /** Returns nothing unless the table is a sync from a source that has a work dataset. */
  static Optional<BaselinePlanner> of(Planning planning, TableInput input, TablePlan table) {
    return input.source() != null
            && input.spec().mode().mode() == Mode.SYNC
            && requireNonNull(planning.job().source()).workDataset() != null
        ? Optional.of(new BaselinePlanner(planning, input, table))
        : Optional.empty();
  }

  /** A work dataset that cannot be used is a problem for {@code check}, and a warning for a run. */
  BaselinePlan plan() {
    try {
      return obstacle().map(BaselinePlan::none).orElseGet(this::withBaseline);
    } catch (SwaploadException e) {
      if (e.code() != ErrorCode.SOURCE_ERROR) {
        throw e;
      }
      if (planning.isCheck()) {
        planning.findings().refuse(e);
      } else {
        planning.warn("Tables are compared in full. " + RowValues.withhold(e.getMessage()));
      }
      return BaselinePlan.none("source.work_dataset cannot be used");
    }
  }

  /** Plans the helper table for the keys that the source has lost. */
  TablePlan goneKeys(ChangeQuery changes) {
    String name = SideTables.gone(table.name());
    return TablePlan.helper(
        planning
            .inPlaceWriter()
            .defineImportTable(name, table.name(), key, key, /* unique= */ false),
        changes.goneKeys(),
        sourceKey(),
        spec.format(),
        table.columns());
  }

  private Optional<String> obstacle() {
    if (spec.transform() != null) {
      return Optional.of("its transform can change rows that are the same in the source");
    }
    if (spec.export() == ExportMethod.EXTRACT) {
      return Optional.of("it has export: extract, and a comparison in BigQuery would be billed");
    }
    if (sourceKey().isEmpty()) {
      return Optional.of("it has no key from the source");
    }
    return Stream.concat(key.stream(), table.comparedColumns().stream())
        .filter(table.columns()::followsTheRun)
        .findFirst()
        .map("column \"%s\" gets the run's date or time, and is compared"::formatted);
  }

  private BaselinePlan withBaseline() {
    String options =
        Digests.baselineOptions(planning.job(), spec, planning.request().parameters(), keyNames());
    String schema = Digest.hex(baselines.schema(request, source));
    Baseline previous = liveBaseline();
    Baselines.Request full = request(null, List.of());
    Baselines.Request first = full;
    String reason = table.swaps() ? "the table is new" : "no publish has left it a baseline";
    if (previous != null) {
      SummedColumns columns = SummedColumns.of(table, liveColumns());
      reason =
          reasonToCompareInFull(previous, new Baseline.Origin(options, schema, columns.digest()));
      first = reason == null ? request(previous.name(), columns.inSource()) : full;
    }
    Optional<Baselines.Estimate> billed = baselines.estimate(first);
    if (reason == null && billed.filter(this::isOverLimit).isPresent()) {
      reason = "its source and its baseline together are over source.max_bytes_billed";
      billed = baselines.estimate(full);
    }
    if (billed.isEmpty()) {
      return BaselinePlan.none("BigQuery cannot compare its query as a subquery");
    }
    planning.billedBeyondExport().put(spec.name(), billed.get().total() - source.billedBytes());
    return reason == null
        ? new BaselinePlan(
            options, schema, previous, baselines.write(first), baselines.write(full), null)
        : new BaselinePlan(options, schema, null, null, baselines.write(full), reason);
  }

  private boolean isOverLimit(Baselines.Estimate billed) {
    Long limit = source.query().maxBytesBilled();
    return limit != null && billed.largestJob() > limit;
  }

  /** Returns null if the previous baseline is still valid. */
  private @Nullable String reasonToCompareInFull(Baseline previous, Baseline.Origin now) {
    if (!previous.origin().options().equals(now.options())) {
      return "its options or parameters have changed";
    }
    if (!previous.origin().source().equals(now.source())) {
      return "the source's columns have changed";
    }
    if (!previous.origin().columns().equals(now.columns())) {
      return "the table's columns have changed";
    }
    Optional<String> version = baselines.version(previous.name());
    if (version.isEmpty()) {
      return "its baseline has expired or was dropped";
    }
    return version.get().equals(previous.version()) ? null : "its baseline has been altered";
  }

  private @Nullable Baseline liveBaseline() {
    Ledger ledger = planning.session().ledger();
    return table.changesInPlace() && ledger.schema().exists()
        ? ledger
            .generations()
            .find(planning.schemas().live(), table.name())
            .map(Generation::baseline)
            .orElse(null)
        : null;
  }

  private List<TargetColumn> liveColumns() {
    return planning
        .session()
        .catalog(planning.schemas())
        .columns(planning.schemas().live(), table.name());
  }

  private Baselines.Request request(@Nullable String previous, List<ColumnAggregate> aggregates) {
    List<String> covered = new ArrayList<>(key);
    covered.addAll(table.comparedColumns());
    // The column of latest_by decides which row is taken, even if it is not compared.
    Optional.ofNullable(spec.mode().latestBy()).ifPresent(covered::add);
    List<String> compared = inSource(covered).stream().map(SourceColumn::name).toList();
    return new Baselines.Request(request, source, keyNames(), compared, previous, aggregates);
  }

  private List<String> keyNames() {
    return sourceKey().stream().map(SourceColumn::name).toList();
  }

  private List<SourceColumn> sourceKey() {
    return inSource(key);
  }

  /**
   * Returns the source's columns that load into these columns of the table, in the source's order.
   */
  private List<SourceColumn> inSource(List<String> columns) {
    List<String> names = source.columns().stream().map(SourceColumn::name).toList();
    return table.columns().sourceNames(columns).stream()
        .map(name -> ColumnNames.position(name, names))
        .distinct()
        .sorted()
        .map(source.columns()::get)
        .toList();
  }
}
