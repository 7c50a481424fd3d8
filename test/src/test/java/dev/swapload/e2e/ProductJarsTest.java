package dev.swapload.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProductJarsTest {
  @ParameterizedTest
  @CsvSource({
    "functions/handlers/target/deploy/swapload-functions.jar, dev/swapload/handlers/Loader.class",
    "functions/cli/target/swapload.jar, dev/swapload/cli/Main.class"
  })
  void holdNoTestAndNoStandIn(String jar, String entryPoint) throws IOException {
    try (ZipFile file = new ZipFile(FunctionProcess.ROOT.resolve(jar).toFile())) {
      List<String> names = file.stream().map(ZipEntry::getName).toList();

      assertThat(names).contains(entryPoint);
      assertThat(names)
          .filteredOn(
              name ->
                  name.matches("dev/swapload/((testing|e2e|contract|benchmark)/.*|.*Test\\.class)")
                      || name.matches("(org/junit|org/assertj|net/jqwik)/.*"))
          .isEmpty();
    }
  }
}
