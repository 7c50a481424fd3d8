package dev.swapload.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.job.file.JobFile;
import dev.swapload.testing.db.Programs;
import dev.swapload.util.Json;
import dev.swapload.util.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Generates the tables of docs/reference/job-file.md from the declarations of the keys. */
class JobFilePageTest {
  private static final String REGENERATE =
      "test/run -Dtest=JobFilePageTest -Dsurefire.failIfNoSpecifiedTests=false"
          + " -Dswapload.regenerate=true";

  /** The opening comment names a key of the job, or "job" for all keys at the top. */
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(<!-- Generated keys: (\\w+) -->\n).*?(<!-- End of keys -->)");

  /** These keys have tables of their own. */
  private static final List<String> APART = List.of("source", "target", "defaults", "tables");

  private final JsonNode schema = Json.MAPPER.valueToTree(JobFile.schema());

  @Test
  void theTablesOfKeysAreUpToDate() throws IOException {
    Path page = Programs.projectRoot().resolve("docs/reference/job-file.md");
    String written = Files.readString(page);
    String generated =
        BLOCK
            .matcher(written)
            .replaceAll(
                block ->
                    Matcher.quoteReplacement(
                        block.group(1) + tables(block.group(2)) + block.group(3)));
    if (Boolean.getBoolean("swapload.regenerate")) {
      Files.writeString(page, generated);
    }

    assertThat(BLOCK.matcher(written).results().map(block -> block.group(2)))
        .containsExactly("job", "defaults", "source", "target");
    assertThat(Files.readString(page))
        .as("docs/reference/job-file.md is stale. Regenerate it with `%s`", REGENERATE)
        .isEqualTo(generated);
  }

  private String tables(String key) {
    JsonNode section = key.equals("job") ? schema : schema.path("properties").path(key);
    return section.has("anyOf")
        ? section
                .get("anyOf")
                .valueStream()
                .map(
                    kind ->
                        "\n### The %s is %s\n%s"
                            .formatted(key, kind.get("title").asText(), table(kind)))
                .collect(joining())
            + "\n"
        : table(section) + "\n";
  }

  private String table(JsonNode section) {
    return "\n| Key | Default | Meaning |\n|---|---|---|\n" + rows("", section);
  }

  /** Returns a row for each key in this value, at any depth. */
  private String rows(String prefix, JsonNode value) {
    StringBuilder rows = new StringBuilder();
    for (Map.Entry<String, JsonNode> key : value.path("properties").properties()) {
      String name = key.getKey();
      boolean required =
          value.path("required").valueStream().anyMatch(each -> each.asText().equals(name));
      rows.append(row(prefix + name, key.getValue(), required));
      if (!value.equals(schema) || !APART.contains(name)) {
        rows.append(rows(prefix + name + ".", key.getValue()));
      }
    }
    value.path("anyOf").forEach(form -> rows.append(rows(prefix, form)));
    if (value.path("additionalProperties").isObject()) {
      rows.append(rows(prefix + "NAME.", value.get("additionalProperties")));
    }
    return rows.toString();
  }

  private static String row(String name, JsonNode key, boolean required) {
    String[] parts =
        key.get("description").asText().replace("(job-file.md#", "(#").split(" ?Default: ", 2);
    String usual =
        required ? "Required " : parts.length == 2 ? parts[1].replaceFirst("\\.$", " ") : "";
    return "| `%s` | %s| %s |\n"
        .formatted(name, usual, (words(key) + parts[0]).replaceFirst("\\.$", ""));
  }

  /** Lists the words that a key takes, or each of its items. */
  private static String words(JsonNode key) {
    JsonNode first = key;
    while (first.has("anyOf")) {
      first = first.get("anyOf").get(0);
    }
    List<String> words =
        first.path("enum").valueStream().map(word -> "`" + word.asText() + "`").toList();
    return words.isEmpty() ? "" : Spelling.alternatives(words) + ". ";
  }
}
