package dev.swapload.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.swapload.util.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the archive's folder {@code licenses} from its SBOM: an index of the libraries, the text
 * of each standard license, and the notices that each library's jar holds.
 */
public final class Licenses {
  private static final Pattern NOTICE =
      Pattern.compile("(?i)(?!.*\\.class$).*(licen[cs]e|notice|copyright).*");

  private final Path libraries;
  private final Path folder;

  private Licenses(Path archive) {
    libraries = archive.resolve("lib");
    folder = archive.resolve("licenses");
  }

  /** Takes the path of the SBOM, and the archive's folder with its libraries in {@code lib}. */
  public static void main(String[] arguments) throws IOException {
    File file = new File(arguments[0]);
    JsonNode sbom = Json.MAPPER.readTree(file);
    correctJline(sbom.path("components"));
    Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(file, sbom);
    new Licenses(Path.of(arguments[1])).write(sbom.path("components"));
  }

  /** CycloneDX takes JLine's "BSD License" for the one of four clauses, but it has three. */
  private static void correctJline(JsonNode components) {
    JsonNode threeClauses =
        components.findValues("licenses").stream()
            .filter(licenses -> licenses.findValuesAsText("id").equals(List.of("BSD-3-Clause")))
            .findFirst()
            .orElseThrow();
    for (JsonNode component : components) {
      if (component.path("group").asText().equals("org.jline")) {
        ((ObjectNode) component).set("licenses", threeClauses);
      }
    }
  }

  private void write(JsonNode components) throws IOException {
    Files.createDirectories(folder);
    List<String> index = new ArrayList<>();
    for (JsonNode component : components) {
      String group = component.path("group").asText();
      if (!group.equals("dev.swapload")) {
        String library =
            "%s.%s-%s"
                .formatted(
                    group, component.path("name").asText(), component.path("version").asText());
        index.add(library + ": " + String.join("; ", writeTexts(component.path("licenses"))));
        copyNotices(library);
      }
    }
    Files.write(folder.resolve("INDEX.txt"), index.stream().sorted().distinct().toList());
  }

  /** Returns the licenses' names. A license that has no standard text is named with its URL. */
  private List<String> writeTexts(JsonNode licenses) throws IOException {
    List<String> names = new ArrayList<>();
    for (JsonNode entry : licenses) {
      JsonNode license = entry.path("license");
      if (license.has("text")) {
        String id = license.path("id").asText();
        Files.write(
            folder.resolve(id + ".txt"),
            Base64.getDecoder().decode(license.at("/text/content").asText()));
        names.add(id);
      } else {
        names.add(
            String.join(
                    " ",
                    entry.path("expression").asText(),
                    license.path("id").asText(license.path("name").asText()),
                    license.path("url").asText())
                .strip());
      }
    }
    return names;
  }

  private void copyNotices(String library) throws IOException {
    Path jar = libraries.resolve(library + ".jar");
    // An artifact that exists only with a classifier holds native code, and no notices.
    if (!Files.exists(jar)) {
      return;
    }
    try (FileSystem contents = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(contents.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        String name = entry.toString().substring(1);
        if (NOTICE.matcher(name).matches()) {
          Path copy = folder.resolve(library).resolve(name.replace('/', '-'));
          Files.createDirectories(folder.resolve(library));
          Files.copy(entry, copy);
        }
      }
    }
  }
}
