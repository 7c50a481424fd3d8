package dev.swapload.testing.google;

import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The multipart form in which several bodiless calls travel as one request. */
final class StorageBatch {
  private static final int MAX_CALLS = 100;
  private static final String BOUNDARY = "batch_stand_in";
  private static final Pattern REQUEST_LINE =
      Pattern.compile("^([A-Z]+) (\\S+) HTTP/1\\.1$", Pattern.MULTILINE);

  private StorageBatch() {}

  static Reply answer(ApiRequest batch, Function<ApiRequest, Reply> api) {
    List<MatchResult> calls = REQUEST_LINE.matcher(batch.body()).results().toList();
    if (calls.isEmpty() || calls.size() > MAX_CALLS) {
      throw ApiError.invalid(
          "A batch holds 1 to %d calls, not %d".formatted(MAX_CALLS, calls.size()));
    }
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < calls.size(); i++) {
      MatchResult call = calls.get(i);
      Reply reply;
      try {
        reply = api.apply(ApiRequest.of(call.group(1), URI.create(call.group(2)), ""));
      } catch (ApiError e) {
        reply = e.reply();
      }
      body.append(
          String.join(
              "\r\n",
              "--" + BOUNDARY,
              "Content-Type: application/http",
              "Content-ID: response-" + (i + 1),
              "",
              "HTTP/1.1 " + reply.status() + " Status",
              "Content-Type: " + reply.contentType(),
              "",
              reply.body(),
              ""));
    }
    body.append("--" + BOUNDARY + "--\r\n");
    return new Reply(200, "multipart/mixed; boundary=" + BOUNDARY, body.toString());
  }
}
