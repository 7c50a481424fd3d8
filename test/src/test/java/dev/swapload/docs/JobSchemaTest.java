package dev.swapload.docs;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.swapload.job.file.JobFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the schema to the parser, whose refusals list the keys and the words that it takes. */
class JobSchemaTest {
  private static final String WRONG = "wrong";
  private static final String JOB =
      """
      source: {url: "bigquery://my-project/mart"}
      target: {url: "postgresql://app@host/shop"}
      staging: gs://bucket
      tables: {any: {}}
      """;

  /** This maps the title of each kind of source and target to a URL of that kind. */
  private static final Map<String, String> URLS =
      Map.of(
          "BigQuery",
          "bigquery://my-project/mart",
          "a database",
          "postgresql://app@host/shop",
          "a JDBC database",
          "jdbc:any:x",
          "Aurora or RDS",
          "arn:aws:rds:us-east-1:123456789012:cluster:shop",
          "a finished export",
          "file://export",
          "a folder",
          "file://out");

  /** A job with one wrong key or word, and all that the schema allows in its place. */
  private record Probe(String place, JsonNode job, Set<String> allowed) {
    @Override
    public String toString() {
      return place;
    }
  }

  static List<Probe> probes() throws IOException {
    List<Probe> probes = new ArrayList<>();
    collect(JobSchema.TREE, JsonPointer.empty(), (ObjectNode) JobSchema.YAML.readTree(JOB), probes);
    assertThat(probes).hasSizeGreaterThan(40);
    return probes;
  }

  @ParameterizedTest
  @MethodSource("probes")
  void parserTakesWhatTheSchemaLists(Probe probe) {
    String refusal =
        catchThrowable(() -> JobFile.parse(probe.job().toString(), "mart.yaml", "/", Map.of()))
            .getMessage();

    Matcher listed = Pattern.compile("(?:The keys are|must be) (.*)\\.$").matcher(refusal);
    assertThat(listed.find()).as(refusal).isTrue();
    assertThat(listed.group(1).split(",? or |, ", -1))
        .as(refusal)
        .containsExactlyInAnyOrderElementsOf(probe.allowed());
    assertThat(JobSchema.faultsOf(probe.job())).isNotEmpty();
  }

  @Test
  void anEditorIsGivenPagesInPlaceOfLinks() {
    assertThat(JobSchema.TREE.at("/properties/workers/description").asText())
        .endsWith("See Sizing (docs/reference/sizing.md). Default: `4`.");
    assertThat(JobSchema.TREE.at("/properties/defaults/properties/mode/description").asText())
        .contains("Choose a mode (docs/guides/choose-a-mode.md)");
    assertThat(JobSchema.TREE.at("/properties/exclude/description").asText())
        .contains("`\"*\"` (docs/reference/job-file.md#all-tables-of-a-source)");
    assertThat(JobSchema.TREE.toString()).doesNotContain("](");
  }

  private static void collect(JsonNode schema, JsonPointer at, ObjectNode job, List<Probe> probes) {

    for (JsonNode kind : schema.path("anyOf")) {
      String url = URLS.get(kind.path("title").asText());
      collect(kind, at, url == null ? job : with(job, at.appendProperty("url"), url), probes);
    }
    if (schema.has("enum")) {

      probes.add(
          new Probe(
              at.toString(),
              with(job, at, WRONG),
              schema.get("enum").valueStream().map(JsonNode::asText).collect(toSet())));
    }
    if (schema.has("properties")) {
      probes.add(
          new Probe(
              at + "/*",
              with(job, at.appendProperty(WRONG), WRONG),
              schema.get("properties").propertyStream().map(Map.Entry::getKey).collect(toSet())));
      for (Map.Entry<String, JsonNode> key : schema.get("properties").properties()) {
        collect(key.getValue(), at.appendProperty(key.getKey()), job, probes);
      }
    }
    if (schema.path("additionalProperties").isObject()) {
      collect(schema.get("additionalProperties"), at.appendProperty("any"), job, probes);
    }
  }

  private static ObjectNode with(ObjectNode job, JsonPointer at, String value) {
    ObjectNode changed = job.deepCopy();
    changed.withObject(at.head()).put(at.last().getMatchingProperty(), value);
    return changed;
  }
}
