package dev.swapload.wiring.builtin;

import static dev.swapload.job.yaml.ValueType.TEXT;
import static java.util.Objects.requireNonNull;

import dev.swapload.job.Job;
import dev.swapload.job.SourceSpec;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.report.Reporter;
import dev.swapload.source.Source;
import dev.swapload.source.database.DatabaseSource;
import dev.swapload.source.database.JdbcServer;
import dev.swapload.wiring.SourceProvider;
import dev.swapload.wiring.SourceProvider.Feature;
import dev.swapload.wiring.Wiring;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Registers any other database as a source, through a driver of the user's. */
public record JdbcSourceProvider() implements SourceProvider {
  private static final Keys OWN = new Keys();
  private static final Key<String> URL =
      OWN.required("url", TEXT).means("The database's `jdbc:` URL.");
  private static final Key<String> USER =
      OWN.optional("user", TEXT).means("The user to log in as.");
  private static final Key<String> PASSWORD =
      OWN.optional("password", TEXT).means("The user's password.");
  private static final Key<String> DRIVER =
      OWN.required("driver", TEXT)
          .means("The path of the JDBC driver's jar, which may be relative to the job file.");
  private static final Keys KEYS = new Keys(OWN, DatabaseSourceProvider.READING);

  @Override
  public Kind kind() {
    return new Kind("a JDBC database", List.of("jdbc:..."), KEYS, null);
  }

  @Override
  public Set<Feature> features() {
    return new DatabaseSourceProvider().features();
  }

  @Override
  public SourceSpec read(Section source) {
    Path driver = Path.of(source.place().document().base()).resolve(source.get(DRIVER));
    return new SourceSpec.Jdbc(
        source.get(URL),
        source.orNull(USER),
        source.orNull(PASSWORD),
        driver,
        DatabaseSourceProvider.reading(source));
  }

  @Override
  public Source open(Job job, Wiring wiring, Reporter reporter) {
    SourceSpec.Jdbc spec = (SourceSpec.Jdbc) requireNonNull(job.source());
    return new DatabaseSource(JdbcServer.of(spec), spec.reading(), job, wiring.store(), reporter);
  }
}
