package dev.swapload.job.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swapload.error.SwaploadException;
import dev.swapload.job.DatabaseSpec;
import dev.swapload.job.Engine;
import dev.swapload.job.Job;
import dev.swapload.job.Pace;
import dev.swapload.job.RunnerKind;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.TableSpec;
import dev.swapload.job.TargetSpec;
import dev.swapload.job.Wildcard;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.TableEntries;
import dev.swapload.job.yaml.YamlDocument;
import dev.swapload.job.yaml.YamlMapping;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Webhook;
import dev.swapload.store.Stores;
import dev.swapload.util.Registry;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.TargetProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Reads a job file. Its keys start in {@link JobKeys}, and docs/reference/job-file.md describes
 * them.
 */
public final class JobFile {
  private JobFile() {}

  public static Job read(Path file, Map<String, String> env) {
    return read(JobText.of(file), env);
  }

  public static Job read(JobText file, Map<String, String> env) {
    return parse(file.yaml(), file.name(), file.base(), env);
  }

  /** Reads only the name and the workflow, so the other keys' variables need not be set. */
  public static DeployedJob readDeployed(JobText file, Map<String, String> env) {
    YamlValue root = root(file, env);
    YamlMapping job = YamlMapping.ofNames(root);
    return new DeployedJob(
        name(file, root), JobKeys.WORKFLOW.type().read(job.required(JobKeys.WORKFLOW.name())));
  }

  /** Reads only the job's name. */
  public static String readName(JobText file, Map<String, String> env) {
    return name(file, root(file, env));
  }

  /**
   * Reads only the name and {@code notify}, so that a fault in another key can be reported there.
   */
  public static Optional<Webhook> readWebhook(JobText file, Map<String, String> env) {
    YamlValue root = root(file, env);
    return JobKeys.NOTIFY
        .in(YamlMapping.ofNames(root))
        .flatMap(notify -> NotifySection.read(name(file, root), notify));
  }

  /**
   * Reads a job from its text. Relative paths start from the base, which is an absolute path or a
   * URI that ends in a slash.
   */
  public static Job parse(String yaml, String fileName, String base, Map<String, String> env) {
    JobText.requireSmall(yaml.getBytes(UTF_8), fileName);
    return parse(new YamlDocument(yaml, fileName, base, env), fileName);
  }

  /** A job whose secrets have stand-in values, so that it can be examined but not run. */
  public record Redacted(Job job, Set<String> secretsUsed) {}

  /** Reads a job where the values of these variables are not known. */
  public static Redacted readWithoutSecrets(
      JobText file, Map<String, String> env, Set<String> secretNames) {
    List<SwaploadException> faults = new ArrayList<>();
    // A secret URL hides its engine, so the job is accepted if it is valid for any engine.
    for (Engine engine : Registry.of(Engine.class)) {
      SecretStandIns standIns = new SecretStandIns(secretNames, engine);
      try {
        return new Redacted(
            parse(
                new YamlDocument(file.yaml(), file.name(), file.base(), env, standIns),
                file.name()),
            standIns.used());
      } catch (SwaploadException e) {
        faults.add(e);
      }
    }
    throw faults.get(0);
  }

  private static Job parse(YamlDocument document, String fileName) {
    YamlValue root = document.root();
    Section file = JobKeys.KEYS.read(root);
    SourceSpec source = file.orNull(JobKeys.SOURCE);
    TargetSpec target = file.get(JobKeys.TARGET);
    String staging =
        file.has(JobKeys.STAGING)
            ? staging(file.get(JobKeys.STAGING), source)
            : target.defaultStaging();
    List<DatabaseSpec> replicas = DatabaseSection.replicas(file.at(JobKeys.TARGET), target);
    file.refuseIf(
        JobKeys.MAX_REPLICA_LAG,
        replicas.isEmpty(),
        "needs target.replicas, which names the replicas to watch.");
    file.refuseIf(
        JobKeys.AFTER_PUBLISH,
        !(target instanceof DatabaseSpec),
        "is for a target that is a database. Remove it, and run the SQL once swapload has"
            + " succeeded, as in `swapload run JOB && bq query ...`.");
    TablesSection tables = new TablesSection(file, target, source, staging != null);
    List<TableSpec> named = tables.named();
    Wildcard wildcard = tables.wildcard();
    Job job =
        new Job(
            file.find(JobKeys.NAME).orElseGet(() -> nameOfFile(fileName, root)),
            source,
            target,
            staging,
            file.get(JobKeys.WORKERS),
            new Pace(file.orNull(JobKeys.MAX_RATE), file.orNull(JobKeys.MAX_REPLICA_LAG)),
            replicas,
            file.get(JobKeys.TIMEZONE),
            PublishSection.read(file),
            ChecksSection.assertions(file.section(JobKeys.CHECKS)),
            TriggersSection.read(file.section(JobKeys.TRIGGERS), source),
            runner(file, source, target, JobPaths.of(source, target, staging, named, wildcard)),
            file.find(JobKeys.AWS).map(AwsSection::role).orElse(null),
            named,
            wildcard,
            entries(file.at(JobKeys.TABLES)));
    TargetProvider.of(target).checkJob(job, YamlMapping.ofNames(root));
    return job;
  }

  private static TableEntries entries(YamlValue tables) {
    Map<String, Map<String, String>> options = new HashMap<>();
    YamlMapping.ofNames(tables)
        .entries()
        .forEach((name, entry) -> options.put(name, onOneLineEach(entry)));
    return new TableEntries(options);
  }

  private static Map<String, String> onOneLineEach(YamlValue mapping) {
    Map<String, String> values = new LinkedHashMap<>();
    YamlMapping.ofNames(mapping)
        .entries()
        .forEach((key, value) -> values.put(key, onOneLine(value)));
    return values;
  }

  private static String onOneLine(YamlValue value) {
    if (value.node() instanceof MappingNode) {
      return TableEntries.mapping(onOneLineEach(value));
    }
    if (value.node() instanceof SequenceNode) {
      return value.items().stream().map(JobFile::onOneLine).collect(joining(", ", "[", "]"));
    }
    return value.isAbsent() ? "null" : TableEntries.scalar(value.spelling());
  }

  /**
   * Returns the JSON Schema of a job file. Its descriptions are Markdown, with links into docs/.
   */
  public static Map<String, Object> schema() {
    return JobKeys.KEYS
        .type()
        .with("$schema", "http://json-schema.org/draft-07/schema#")
        .with("title", "swapload job")
        .schema();
  }

  /** A job with no source has a use for staging only if a cloud service is to read from there. */
  private static String staging(YamlValue value, @Nullable SourceSpec source) {
    if (source == null) {
      return Folders.inBucket(value, Stores.schemes());
    }
    String scheme = SourceProvider.of(source).kind().stagingScheme();
    return scheme == null ? Folders.anywhere(value) : Folders.inBucket(value, List.of(scheme));
  }

  private static YamlValue root(JobText file, Map<String, String> env) {
    return new YamlDocument(file.yaml(), file.name(), file.base(), env).root();
  }

  private static String name(JobText file, YamlValue root) {
    return JobKeys.NAME
        .in(YamlMapping.ofNames(root))
        .orElseGet(() -> nameOfFile(file.name(), root));
  }

  private static String nameOfFile(String fileName, YamlValue root) {
    String stem = FilenameUtils.getBaseName(fileName);
    if (!stem.matches(JobKeys.NAME_PATTERN)) {
      throw root.fault(
          "needs the key \"name\", as the file's name is not " + JobKeys.NAME_RULE + ".");
    }
    return stem;
  }

  private static RunnerKind runner(
      Section file, @Nullable SourceSpec source, TargetSpec target, JobPaths paths) {
    boolean suitsFunctions =
        TargetProvider.of(target).runsInFunctions()
            && SourceProvider.allows(source, SourceProvider.Feature.FUNCTIONS)
            && paths.all().allMatch(Stores::runsInFunctions)
            && !file.has(JobKeys.AWS);
    RunnerKind runner =
        file.find(JobKeys.RUNNER).orElse(suitsFunctions ? RunnerKind.FUNCTIONS : RunnerKind.JOB);
    file.refuseIf(
        JobKeys.RUNNER,
        runner == RunnerKind.FUNCTIONS && !suitsFunctions,
        "is functions, which only load a database from BigQuery or from files, and cannot reach"
            + " AWS. Set runner: job.");
    return runner;
  }
}
