package dev.swapload.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.swapload.error.ErrorCode;
import dev.swapload.job.file.JobFile;
import dev.swapload.testing.Authority;
import dev.swapload.testing.aws.AuroraExample;
import dev.swapload.testing.db.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. */
class DocsTest {
  private static final Path ROOT = Programs.projectRoot();
  private static final Pattern JOB = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");

  /** These keys complete an example that shows only a part of a job. */
  private static final Map<String, String> REST =
      Map.of(
          "source",
          "{url: 'bigquery://my-project/mart'}",
          "target",
          "{url: 'postgresql://app@host/shop'}",
          "staging",
          "gs://my-bucket/swapload",
          "tables",
          "{orders: {}}");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  static List<Arguments> jobs() throws IOException {
    List<Arguments> jobs = new ArrayList<>();
    for (Path page : pages()) {
      JOB.matcher(Files.readString(page))
          .results()
          .forEach(block -> jobs.add(Arguments.of(page.getFileName(), block.group(1))));
    }
    try (Stream<Path> examples =
        Files.find(
            ROOT.resolve("terraform/examples"),
            2,
            (file, attributes) -> file.toString().endsWith(".yaml"))) {
      for (Path file : examples.toList()) {
        jobs.add(
            Arguments.of(
                ROOT.relativize(file),
                StringSubstitutor.replace(Files.readString(file), AuroraExample.JOB_VARIABLES)));
      }
    }
    return jobs;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("jobs")
  void everyJobFileParsesAndMeetsTheSchema(Path page, String example, @TempDir Path folder)
      throws Exception {
    JsonNode shown = JobSchema.YAML.readTree(example);
    String job =
        example
            + REST.entrySet().stream()
                .filter(key -> !shown.has(key.getKey()))
                .map(key -> key.getKey() + ": " + key.getValue() + "\n")
                .collect(joining());
    Files.writeString(
        folder.resolve("rds-bundle.pem"), Authority.pem(new Authority().certificate()));

    assertThat(
            JobFile.parse(
                    job,
                    "mart.yaml",
                    folder + "/",
                    Map.of(
                        "DB_PASSWORD",
                        "a",
                        "SOURCE_PASSWORD",
                        "b",
                        "PROJECT",
                        "my-project",
                        "REGION",
                        "us-central1",
                        "INSTANCE",
                        "shop"))
                .name())
        .isNotEmpty();
    assertThat(JobSchema.faultsOf(JobSchema.YAML.readTree(job))).as("in %s", page).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(ErrorCode.class)
  void everyErrorIsListedWithItsExitStatus(ErrorCode code) throws IOException {
    assertThat(Files.readString(ROOT.resolve("docs/reference/errors.md")))
        .containsPattern("`%s`[^|\n]*\\| %d\\b".formatted(code, code.exitStatus()));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(DocsTest::anchor))
            .as("%s in %s", link.group(), page)
            .contains(link.group(2));
      }
    }
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    Path readme = ROOT.resolve("README.md");

    assertThat(Files.readString(readme))
        .contains(
            pages().stream()
                .filter(page -> !page.equals(readme))
                .map(page -> "](" + ROOT.relativize(page) + ")")
                .toList());
  }

  private static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip().replace(' ', '-');
  }
}
