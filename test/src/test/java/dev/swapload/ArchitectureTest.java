package dev.swapload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds each package to the others that it may use. */
class ArchitectureTest {
  /**
   * A name stands for its subpackages too, unless they have a line of their own. Every package may
   * use error and util. A line names only earlier lines, so there is no cycle.
   */
  private static final String MAY_USE =
      """
      error:
      util:
      store:
      value:
      format: value
      store.verified: store format
      job.yaml:
      job: store value format job.yaml
      report: value job
      source: store value job
      sql: value job source
      stored: store value format job report source
      columns: store value format job source
      source.files: store store.verified value format job source stored
      source.database: store value format job report source sql
      source.rds: store store.verified value format job job.yaml report source source.files source.database
      run: store value job report source stored
      run.append: store store.verified format job source.files run
      workflow: job job.yaml report run
      target.batch: store store.verified value format job report source source.files stored columns run run.append
      target.database.plan: value format job source stored
      target.database.ledger: store store.verified value job report source source.files sql stored run run.append target.database.plan
      target.database.engine: value job report source sql target.database.plan target.database.ledger
      target.database.inplace: value job report source sql target.database.plan target.database.ledger target.database.engine
      target.database: store store.verified value format job job.yaml report source source.files stored columns run run.append target.database.plan target.database.ledger target.database.engine
      wiring: store job job.yaml report source source.database sql run target.batch target.database target.database.engine
      job.file: store value format job job.yaml report wiring
      wiring.builtin: store format job job.yaml report source source.database source.rds sql run target.batch target.database wiring job.file
      postgres: value job source source.database sql target.database.plan target.database.ledger target.database.engine target.database.inplace wiring
      mysql: value job source source.database sql target.database.plan target.database.ledger target.database.engine target.database.inplace wiring
      gcp: store value format job job.yaml job.file report source source.database sql run target.batch target.database target.database.engine wiring
      aws: store job wiring
      aws.s3: store store.verified aws
      aws.rds: store job job.yaml job.file report source source.rds wiring aws
      cli: workflow store value format job job.file job.yaml report source source.files source.rds run target.database target.database.ledger wiring wiring.builtin gcp
      handlers: workflow target.database.engine store job job.file report run target.database wiring gcp
      handlers.deploy: store job job.yaml job.file gcp
      release:
      """;

  private static final String ROOT = "dev.swapload.";
  private static final int MOST_FILES = 32;
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.swapload");

  private final Map<String, List<String>> allowed = new LinkedHashMap<>();

  ArchitectureTest() {
    MAY_USE
        .lines()
        .map(line -> List.of(line.split(":? |:")))
        .forEach(words -> allowed.put(words.get(0), words.subList(1, words.size())));
  }

  @Test
  void eachPackageUsesOnlyThoseOnItsLine() {
    assertThat(
            PRODUCT.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(
                    use -> !isAllowed(lineOf(use.getOriginClass()), lineOf(use.getTargetClass())))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void aLineNamesOnlyEarlierLines() {
    List<String> order = List.copyOf(allowed.keySet());
    allowed.forEach(
        (user, used) ->
            assertThat(used).as(user).isSubsetOf(order.subList(0, order.indexOf(user))));
  }

  @Test
  void noPackageHasMoreFilesThanAReaderCanScan() {
    assertThat(
            PRODUCT.stream()
                .filter(JavaClass::isTopLevelClass)
                .collect(groupingBy(JavaClass::getPackageName, counting())))
        .isNotEmpty()
        .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(MOST_FILES));
  }

  @Test
  void theStagesKnowNoJdbc() {
    noClasses()
        .that(JavaClass.Predicates.resideInAnyPackage(ROOT + "run", ROOT + "target.."))
        .and()
        .resideOutsideOfPackages("..ledger", "..engine", "..inplace")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.sql..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheRegistryNamesAFormat() {
    for (String format : List.of("avro", "csv", "json", "parquet")) {
      String own = ROOT + "format." + format + "..";
      noClasses()
          .that()
          .resideOutsideOfPackage(own)
          .and()
          .doNotHaveSimpleName("Formats")
          .should()
          .dependOnClassesThat()
          .resideInAPackage(own)
          .check(PRODUCT);
    }
  }

  @Test
  void onlyTheAdaptersAndFunctionsKnowGoogleCloud() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + "gcp..", ROOT + "handlers..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.google.cloud..", "com.google.api..")
        .check(PRODUCT);
  }

  private boolean isAllowed(String user, String used) {
    return List.of(user, "error", "util").contains(used) || allowed.get(user).contains(used);
  }

  private String lineOf(JavaClass type) {
    return allowed.keySet().stream()
        .filter(name -> (type.getPackageName() + ".").startsWith(ROOT + name + "."))
        .max(Comparator.comparing(String::length))
        .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no line"));
  }
}
