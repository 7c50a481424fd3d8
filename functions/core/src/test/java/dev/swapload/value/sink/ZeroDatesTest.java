package dev.swapload.value.sink;

import dev.swapload.value.TargetType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZeroDatesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000-00-00 00:00:00",
        "0000-00-00T00:00:00",
        "0000-00-00T00:00:00Z",
        "2024-03-00T10:00:00.000Z"
      })
  void aZeroDateIsRecognizedInIsoFormToo(String text) {
    Sinks.assertRejects(
        () -> Sinks.load(Sinks.FIELD, new TargetType.DateTime(6), text), "is a zero date");
  }
}
