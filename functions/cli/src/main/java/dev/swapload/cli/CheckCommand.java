package dev.swapload.cli;

import dev.swapload.cli.output.PreviewText;
import dev.swapload.cli.output.ResultPrinter;
import dev.swapload.cli.output.ShortLists;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.Failure;
import dev.swapload.error.Operation;
import dev.swapload.job.RunOptions;
import dev.swapload.report.Preview;
import dev.swapload.workflow.Action;
import dev.swapload.workflow.WorkflowArgument;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description =
        "Show what a run would do, and every problem that would stop it. Changes nothing.",
    footer = {
      "%nExamples:",
      "  swapload check mart.yaml",
      "  swapload check mart.yaml --verbose",
      "  swapload check mart.yaml --tables orders --date 2026-01-31"
    })
final class CheckCommand extends JobCommand {
  @Mixin RowFlags rows = new RowFlags();

  @Option(
      names = "--rows",
      description =
          "Also read every row, and report the bad ones. This exports the job's source, if it has"
              + " one.")
  boolean readsRows;

  @Override
  Operation operation() {
    return Operation.CHECK;
  }

  @Override
  int execute(ResultPrinter printer) {
    RunOptions options =
        rows.options(/* noPublish= */ false, /* force= */ false, /* resume= */ false);
    if (readsRows && cloud) {
      throw ErrorCode.INVALID_ARGUMENT.exception(
          "--rows reads the rows in this process. Leave out --cloud, or use `swapload run"
              + " --no-publish --cloud`, which reports the same rows.");
    }
    Preview preview =
        readsRows
            ? runner().check(options, true)
            : perform(WorkflowArgument.of(Action.CHECK, options), Preview.class);
    Failure first = preview.error();
    StringJoiner messages = new StringJoiner("\n");
    for (Failure problem : verbose ? preview.problems() : ShortLists.problems(preview)) {
      messages.add(
          (problem.equals(first) ? "" : "Error " + problem.code() + ": ") + problem.message());
    }
    Failure all = first == null ? null : new Failure(first.code(), messages.toString());
    return printer.print(
        preview,
        () -> PreviewText.of(preview, verbose),
        verbose ? preview.warnings() : ShortLists.warnings(preview),
        all);
  }
}
