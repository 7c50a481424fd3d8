package dev.swapload.run;

import dev.swapload.engine.Database;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.store.Store;

/** What the stages work with. */
public record Services(
    Database database, Store store, Source source, Reporter reporter, Limits limits) {}
