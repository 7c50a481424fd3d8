package dev.swapload.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.swapload.job.file.JobFile;
import dev.swapload.util.Json;
import java.net.URI;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "schema",
    description = "Print the job file's JSON Schema, for an editor.",
    footer = {"%nExample:", "  swapload schema > swapload.schema.json"})
final class SchemaCommand implements Runnable {
  private static final Pattern LINK = Pattern.compile("\\[([^]\\[\\n]+)]\\(([\\w./#-]+)\\)");

  /** The links in the keys' descriptions are relative to this folder of the manual. */
  private static final URI REFERENCE = URI.create("docs/reference/");

  @ParentCommand @Nullable Main main;

  @Override
  public void run() {
    ObjectMapper sorting =
        Json.MAPPER.copy().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    String schema = sorting.valueToTree(JobFile.schema()).toPrettyString();
    String text = LINK.matcher(schema).replaceAll(SchemaCommand::namingItsPage);
    requireNonNull(main).console.out().println(text);
  }

  /** An editor cannot follow a link into the manual, so the text names the page. */
  private static String namingItsPage(MatchResult link) {
    return Matcher.quoteReplacement(link.group(1) + " (" + REFERENCE.resolve(link.group(2)) + ")");
  }
}
