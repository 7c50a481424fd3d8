package dev.swapload.job;

import java.util.List;
import java.util.Optional;

/** The {@code target} of a job file. */
final class TargetSection {
  private static final List<String> KEYS =
      List.of("url", "password", "schema", "import_schema", "old_schema", "ledger_schema");

  private TargetSection() {}

  static TargetSpec read(YamlValue value) {
    YamlMapping target = YamlMapping.of(value, KEYS, List.of("cloud_sql"));
    YamlValue urlValue = target.required("url");
    String urlText = urlValue.text();
    TargetUrl url = urlValue.locate(() -> new TargetUrl(urlText));

    Optional<String> password = text(target, "password");
    if (password.isPresent() && url.hasPassword()) {
      throw target.required("password").fault("is set, and so is one in the URL. Keep only one.");
    }

    String schema = text(target, "schema").orElse(null);
    Schemas usual =
        Schemas.around(
            target.optional("schema").orElse(value).locate(() -> url.liveSchema(schema)));
    Schemas schemas =
        new Schemas(
            usual.live(),
            text(target, "import_schema").orElse(usual.importing()),
            text(target, "old_schema").orElse(usual.old()),
            text(target, "ledger_schema").orElse(usual.ledger()));
    return value.locate(() -> url.toSpec(password.orElse(null), schemas));
  }

  private static Optional<String> text(YamlMapping target, String key) {
    return target.optional(key).map(YamlValue::text);
  }
}
