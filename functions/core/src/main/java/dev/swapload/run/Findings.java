package dev.swapload.run;

import dev.swapload.error.Failure;
import dev.swapload.error.SwaploadException;
import dev.swapload.report.Preview;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a run's refusals and warnings, so that one attempt reports all of them. */
public final class Findings {
  private final List<SwaploadException> refusals = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final boolean continuesAfterOutage;
  private final boolean coversRows;

  /** A run stops at an outage, since that may pass. {@code check} notes it and goes on. */
  public Findings(boolean continuesAfterOutage) {
    this(continuesAfterOutage, false);
  }

  public Findings(boolean continuesAfterOutage, boolean coversRows) {
    this.continuesAfterOutage = continuesAfterOutage;
    this.coversRows = coversRows;
  }

  /** Returns whether every bad row is to be among the findings, as under {@code check --rows}. */
  public boolean coversRows() {
    return coversRows;
  }

  /** Returns nothing if the work is refused. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (SwaploadException e) {
      if (e.code().isTransient() && !continuesAfterOutage) {
        throw e;
      }
      refuse(e);
      return Optional.empty();
    }
  }

  public void check(Runnable work) {
    attempt(
        () -> {
          work.run();
          return true;
        });
  }

  public <T> void checkEachTable(List<T> tables, Function<T, String> name, Consumer<T> work) {
    for (T table : tables) {
      attempt(
          () ->
              SwaploadException.inTable(
                  name.apply(table),
                  () -> {
                    work.accept(table);
                    return true;
                  }));
    }
  }

  public void refuse(SwaploadException refusal) {
    refusals.add(refusal);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** Warns in a preview that a new run would supersede this one. */
  public void warnOfUnfinished(String runId) {
    warn(
        "Run %s is unfinished, and a new run would drop what it has loaded. `swapload resume` continues it."
            .formatted(runId));
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public void requireNoRefusal() {
    if (!refusals.isEmpty()) {
      throw new SwaploadException(
          Failure.joined(refusals.stream().map(Failure::of).toList(), ""), refusals.get(0));
    }
  }

  public Preview preview(String job, Preview.@Nullable Server server, List<Preview.Table> tables) {
    return Preview.of(
        job, server, tables, refusals.stream().map(Failure::of).distinct().toList(), warnings());
  }
}
