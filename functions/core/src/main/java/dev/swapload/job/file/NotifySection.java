package dev.swapload.job.file;

import dev.swapload.error.SwaploadException;
import dev.swapload.job.yaml.Key;
import dev.swapload.job.yaml.Keys;
import dev.swapload.job.yaml.Section;
import dev.swapload.job.yaml.ValueType;
import dev.swapload.job.yaml.YamlValue;
import dev.swapload.report.Webhook;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Reads the {@code notify} of a job file. */
final class NotifySection {
  static final Keys KEYS = new Keys();

  private static final Key<Optional<URI>> URL =
      KEYS.required("url", ValueType.scalar(NotifySection::url))
          .means("The webhook's URL, which is a secret. An empty URL turns `notify` off.");

  private static final Key<Boolean> ALWAYS =
      KEYS.optional("when", ValueType.either("failure", "always"), "failure")
          .means("Whether to post only the runs that end with an error, or every run.");

  private NotifySection() {}

  static Optional<Webhook> read(String job, Section notify) {
    return notify.get(URL).map(url -> new Webhook(job, url, notify.get(ALWAYS)));
  }

  /** The fault quotes no part of the value. */
  private static Optional<URI> url(YamlValue value) {
    // A secret that was stored with echo ends in a line break.
    String text = value.text().strip();
    if (text.isEmpty()) {
      return Optional.empty();
    }
    SwaploadException fault =
        value.fault(
            "must be an https:// or http:// URL, with no user or password before its host.");
    try {
      URI url = new URI(text);
      if (!text.matches("https?://.*") || url.getHost() == null || url.getUserInfo() != null) {
        throw fault;
      }
      return Optional.of(url);
    } catch (URISyntaxException quotesTheUrl) {
      throw fault;
    }
  }
}
