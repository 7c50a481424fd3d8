package dev.swapload.wiring.builtin;

import static dev.swapload.job.yaml.ValueType.UNREAD;
import static java.util.Objects.requireNonNull;

import dev.swapload.job.Job;
import dev.swapload.job.PathTemplate;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.source.rds.ExportLocation;
import dev.swapload.source.rds.ExportSettings;
import dev.swapload.source.rds.FinishedExportSource;
import dev.swapload.store.Stores;
import dev.swapload.store.Uris;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.SourceProvider.Feature;
import dev.swapload.wiring.Wiring;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Registers the folder of a finished Aurora or RDS export, on any store, as a source. */
public record FinishedExportProvider() implements SourceProvider {
  private static final Keys OWN = new Keys();
  private static final Key<YamlValue> URL =
      OWN.required("url", UNREAD)
          .means(
              "The export's folder, which holds `export_tables_info`: a bucket URI or"
                  + " `file://FOLDER`. It may have [placeholders](job-file.md#paths).");
  private static final Keys KEYS = new Keys(OWN, ExportSettings.KEYS);

  /** The folder of a finished export, whose path may follow the run's date. */
  public record Spec(PathTemplate folder, ExportSettings settings) implements SourceSpec {
    @Override
    public String scheme() {
      return StringUtils.defaultIfEmpty(Uris.scheme(folder.base() + folder.template()), "file");
    }

    @Override
    public String identity() {
      return folder.base() + folder.template() + " " + settings.identity();
    }

    @Override
    public List<String> paths() {
      return List.of(folder.template());
    }

    @Override
    public boolean isFolder() {
      return true;
    }

    @Override
    public String namespace() {
      return settings.namespace();
    }
  }

  @Override
  public Kind kind() {
    Stream<String> buckets = Stores.schemes().stream().map(scheme -> scheme + "://BUCKET/PREFIX");
    return new Kind(
        "a finished export",
        Stream.concat(Stream.of("file://FOLDER"), buckets).toList(),
        KEYS,
        null);
  }

  /** A local path has no scheme, so the argument is then the whole path. */
  @Override
  public boolean takes(String scheme) {
    return SourceProvider.super.takes(scheme) || scheme.matches("(?s)\\.{0,2}/.*");
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.BATCH_TARGETS);
  }

  @Override
  public SourceSpec read(Section source) {
    YamlValue url = source.get(URL);
    String path = url.text().replaceFirst("^file://", "");
    if (path.contains("{table}") || StringUtils.containsAny(path, '*', '?')) {
      throw url.fault(
          "must be the one folder that holds export_tables_info, with no {table}, * or ?.");
    }
    return new Spec(
        url.locate(() -> PathTemplate.parse(url.document().base(), path)),
        ExportSettings.read(source));
  }

  @Override
  public Source open(Job job, Wiring wiring, Reporter reporter) {
    Spec spec = (Spec) requireNonNull(job.source());
    return new FinishedExportSource(
        wiring.store(),
        job,
        reporter,
        spec.settings(),
        parameters -> ExportLocation.ofFolder(spec.folder().render("", parameters)));
  }
}
