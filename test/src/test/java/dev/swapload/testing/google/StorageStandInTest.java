package dev.swapload.testing.google;

import static dev.swapload.testing.google.StorageStandIn.BUCKET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.api.gax.paging.Page;
import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.StorageException;
import com.google.pubsub.v1.PubsubMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StorageStandInTest {
  private static final String NAME = "run 1/注文+items/shard-0.avro";

  private final StorageStandIn standIn = new StorageStandIn();
  private final Storage client = standIn.client();
  private final byte[] content = randomBytes(300_000);

  @AfterEach
  void stop() {
    standIn.close();
  }

  @Test
  void listingComesInShortPagesAndMayEndWithAnEmptyOne() {
    standIn.pageSize(4);
    List.of("a/6", "a/5", "a/4", "a/3", "a/2", "a/1", "b/1")
        .forEach(name -> standIn.put(BUCKET, name, new byte[1]));

    List<List<String>> pages = new ArrayList<>();
    for (Page<Blob> page = client.list(BUCKET, BlobListOption.prefix("a/"));
        page != null;
        page = page.getNextPage()) {
      pages.add(page.streamValues().map(Blob::getName).toList());
    }

    assertThat(pages)
        .containsExactly(List.of("a/1", "a/2"), List.of("a/3", "a/4", "a/5", "a/6"), List.of());
  }

  @Test
  void metadataHoldsGenerationSizeAndChecksumUnlessOtherFieldsAreAskedFor() {
    long generation = standIn.put(BUCKET, NAME, "123456789".getBytes(UTF_8));

    Blob blob = client.get(BUCKET, NAME);
    assertThat(blob.getGeneration()).isEqualTo(generation);
    assertThat(blob.getSize()).isEqualTo(9);
    assertThat(blob.getCrc32cToHexString()).isEqualTo("e3069283");
    assertThat(client.list(BUCKET, BlobListOption.fields(BlobField.SIZE)).iterateAll())
        .extracting(listed -> listed.getSize() + " " + listed.getCrc32c())
        .containsExactly("9 null");
  }

  @Test
  void missingObjectsAndBucketsAreNotFound() {
    assertThat(client.get(BUCKET, "absent")).isNull();
    assertThatThrownBy(() -> client.list("absent"))
        .isInstanceOfSatisfying(
            StorageException.class, e -> assertThat(e.getCode()).isEqualTo(404));
  }

  @Test
  void readerGetsWholeObjectsRangesAndEmptyObjects() throws IOException {
    standIn.put(BUCKET, NAME, content);
    standIn.put(BUCKET, "empty", new byte[0]);

    assertThat(read(BlobId.of(BUCKET, NAME))).isEqualTo(content);
    assertThat(read(BlobId.of(BUCKET, "empty"))).isEmpty();
    try (ReadChannel reader = client.reader(BUCKET, NAME)) {
      reader.seek(10);
      assertThat(Channels.newInputStream(reader.limit(20)).readAllBytes())
          .isEqualTo(Arrays.copyOfRange(content, 10, 20));
    }
  }

  @Test
  void replacedGenerationIsGone() {
    long replaced = standIn.put(BUCKET, NAME, content);
    standIn.put(BUCKET, NAME, content);

    assertThatThrownBy(() -> read(BlobId.of(BUCKET, NAME, replaced)))
        .isInstanceOf(IOException.class)
        .cause()
        .isInstanceOfSatisfying(
            StorageException.class, e -> assertThat(e.getCode()).isEqualTo(404));
  }

  @Test
  void deletesSinglyAndInBatches() {
    List<BlobId> ids = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      standIn.put(BUCKET, NAME + i, new byte[1]);
      ids.add(BlobId.of(BUCKET, NAME + i));
    }

    assertThat(client.delete(ids.get(1))).isTrue();
    List<Boolean> deleted = client.delete(ids);

    assertThat(deleted).hasSize(150).startsWith(true, false).containsOnlyOnce(false);
    assertThat(standIn.names("")).isEmpty();
  }

  @Test
  void clientRetriesAnOutageAndResumesACutDownload() throws IOException {
    long generation = standIn.put(BUCKET, NAME, content);
    standIn.faults().failNextRequests(1);
    standIn.faults().cutDownloadOnce(NAME::equals, 100_000);

    assertThat(read(BlobId.of(BUCKET, NAME, generation))).isEqualTo(content);
    assertThat(standIn.faults().failsRequest()).isFalse();
    assertThat(standIn.faults().takeCut(NAME, 0, content.length)).isEmpty();
  }

  @Test
  void readerRejectsFlippedBytesByTheStoredChecksum() {
    standIn.put(BUCKET, NAME, content);
    standIn.faults().flipBytes(NAME::equals);

    assertThatThrownBy(() -> read(BlobId.of(BUCKET, NAME)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("Mismatch checksum value");
    assertThat(standIn.bytes(NAME)).isEqualTo(content);
  }

  @Test
  void cutDownloadCannotResumeOnceItsGenerationIsReplaced() throws IOException {
    long generation = standIn.put(BUCKET, NAME, content);
    standIn.faults().cutDownloadOnce(NAME::equals, 1000);

    try (ReadChannel reader = client.reader(BlobId.of(BUCKET, NAME, generation))) {
      reader.setChunkSize(0);
      InputStream in = Channels.newInputStream(reader);
      assertThat(in.readNBytes(10)).hasSize(10);
      standIn.put(BUCKET, NAME, content);

      assertThatThrownBy(in::readAllBytes)
          .isInstanceOf(IOException.class)
          .cause()
          .isInstanceOfSatisfying(
              StorageException.class, e -> assertThat(e.getCode()).isEqualTo(404));
    }
  }

  @Test
  void gateHoldsADownloadPartWay() throws Exception {
    standIn.put(BUCKET, NAME, content);
    Gate gate = standIn.faults().holdDownloads(NAME::equals, 1000);

    try (ReadChannel reader = client.reader(BUCKET, NAME)) {
      reader.setChunkSize(0);
      InputStream in = Channels.newInputStream(reader);
      assertThat(in.readNBytes(1000)).isEqualTo(Arrays.copyOf(content, 1000));
      gate.awaitHeld();
      gate.release();
      assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOfRange(content, 1000, content.length));
    }
  }

  @Test
  void everyGenerationIsAnnouncedUnlessItsNotificationIsLostOrDuplicated() {
    List<PubsubMessage> messages = new ArrayList<>();
    standIn.notifyTopic(BUCKET, messages::add);
    standIn.faults().loseNotifications("lost"::equals);
    standIn.faults().duplicateNotifications("twice"::equals);

    long first = standIn.put(BUCKET, "shard", content);
    long second = standIn.put(BUCKET, "shard", content);
    standIn.put(BUCKET, "lost", content);
    standIn.put(BUCKET, "twice", content);

    assertThat(messages)
        .extracting(message -> message.getAttributesOrThrow("objectId"))
        .containsExactly("shard", "shard", "twice", "twice");
    assertThat(messages.get(0).getAttributesMap()).doesNotContainKey("overwroteGeneration");
    assertThat(messages.get(1).getAttributesMap())
        .containsEntry("eventType", "OBJECT_FINALIZE")
        .containsEntry("bucketId", BUCKET)
        .containsEntry("objectGeneration", Long.toString(second))
        .containsEntry("overwroteGeneration", Long.toString(first));
    assertThat(messages.get(1).getData().toStringUtf8()).contains("\"size\" : \"300000\"");
  }

  private byte[] read(BlobId id) throws IOException {
    try (InputStream in = Channels.newInputStream(client.reader(id))) {
      return in.readAllBytes();
    }
  }

  private static byte[] randomBytes(int size) {
    byte[] bytes = new byte[size];
    new Random(1).nextBytes(bytes);
    return bytes;
  }
}
