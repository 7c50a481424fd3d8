package dev.swapload.aws.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swapload.columns.ColumnMapping;
import dev.swapload.error.ErrorCode;
import dev.swapload.format.FormatOptions;
import dev.swapload.job.ColumnRules;
import dev.swapload.source.files.FileReading;
import dev.swapload.store.Glob;
import dev.swapload.store.RangeCheck;
import dev.swapload.store.StoredObject;
import dev.swapload.store.verified.Checksums;
import dev.swapload.store.verified.ShardBytes;
import dev.swapload.testing.WideParquet;
import dev.swapload.testing.aws.KeptChecksum;
import dev.swapload.testing.aws.Minio;
import dev.swapload.testing.aws.S3Proxy.Reply;
import dev.swapload.testing.aws.S3Proxy.Request;
import dev.swapload.wiring.Wiring;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class S3ReadTest extends S3Fixture {
  @Test
  void aListingFollowsEveryPageAndKeepsOddNames() throws IOException {
    List<String> names = List.of("a b+c%20.csv", "bell\u0007.csv", "sub/é&=#.csv", "z.csv");
    names.forEach(name -> minio.put(bucket + "/in/" + name, name.getBytes(UTF_8)));
    minio.put(bucket + "/in/empty/", new byte[0]);
    minio.put(bucket + "/in_old/a.csv", new byte[1]);
    // S3 may give fewer keys than it was asked for.
    proxy.when(
        request -> request.is("GET", "max-keys=1000"),
        request ->
            proxy.forward(
                new Request(
                    "GET",
                    URI.create(request.uri().toString().replace("max-keys=1000", "max-keys=2")),
                    request.headers(),
                    request.body())));

    List<StoredObject> found = store.list(new Glob(bucket + "/in/**"));

    assertThat(proxy.requests()).hasSize(3);
    assertThat(found).map(object -> object.uri().substring(bucket.length() + 4)).isEqualTo(names);
    for (StoredObject object : found) {
      assertThat(object.uri()).endsWith("/in/" + new String(read(object), UTF_8));
    }
    assertThat(store.list(Glob.startingWith(bucket + "/in/", new Glob.Probe(2, 3))))
        .hasSize(3)
        .last()
        .extracting(StoredObject::uri)
        .isEqualTo(bucket + "/in/empty/");

    store.deleteFolder(bucket + "/in/sub/");
    store.delete(bucket + "/in/absent");
    assertThat(minio.list(bucket + "/in/s")).isEmpty();
  }

  @Test
  void deletingAFolderFollowsEveryPageAndReportsWhatRemains() {
    List.of("f/1", "f/2", "f/3", "f_old/1")
        .forEach(name -> minio.put(bucket + "/" + name, new byte[1]));
    byte[] denied =
        "<DeleteResult><Error><Key>f/1</Key><Message>Access Denied</Message></Error></DeleteResult>"
            .getBytes(UTF_8);
    proxy.when(
        request -> request.is("POST", "delete"),
        request -> new Reply(200, new HashMap<>(), denied, denied.length));
    assertFails(
        () -> store.deleteFolder(bucket + "/f/"),
        ErrorCode.STORE_ERROR,
        "Cannot delete 1 of the objects",
        "Access Denied");

    proxy.when(
        request -> request.is("GET", "max-keys=1000"),
        request ->
            proxy.forward(
                new Request(
                    "GET",
                    URI.create(request.uri().toString().replace("max-keys=1000", "max-keys=2")),
                    request.headers(),
                    request.body())));
    store.deleteFolder(bucket + "/f/");
    assertThat(minio.list(bucket)).containsExactly(bucket + "/f_old/1");
  }

  @Test
  void anotherProcessReadsOnlyTheVersionThatWasListed() throws IOException {
    String uri = bucket + "/a";
    minio.put(uri, "123456789".getBytes(UTF_8));
    StoredObject object = listed(uri);
    store = new Wiring(minio.environment()).store();
    byte[] into = "------".getBytes(UTF_8);

    assertThat(store.read(object, 2, into, 1, 4)).isEqualTo(4);
    assertThat(into).asString(UTF_8).isEqualTo("-3456-");
    assertThat(read(object)).asString(UTF_8).isEqualTo("123456789");

    for (String content : List.of("987654321", "1", "")) {
      if (content.isEmpty()) {
        store.delete(uri);
      } else {
        minio.put(uri, content.getBytes(UTF_8));
      }
      assertFails(() -> read(object), ErrorCode.SHARD_CHANGED, "replaced or deleted");
      assertFails(
          () -> store.read(object, 2, into, 1, 4), ErrorCode.SHARD_CHANGED, "replaced or deleted");
      assertFails(() -> store.rangeCheck(object), ErrorCode.SHARD_CHANGED, "replaced or deleted");
    }
  }

  @Test
  void aCutDownloadGoesOnInTheSameVersionAndIsStillVerified() throws IOException {
    byte[] content = random(500_000);
    minio.put(bucket + "/cut", content);
    StoredObject object = listed(bucket + "/cut");
    Predicate<Request> download = request -> request.is("GET", "/cut");

    proxy.when(download, request -> proxy.forward(request).cutAfter(90_000));
    assertThat(read(object)).isEqualTo(content);

    proxy.when(
        download,
        request -> {
          Reply reply = proxy.forward(request);
          reply.body()[0] ^= (byte) (reply.status() == 206 ? 1 : 0);
          return reply.cutAfter(300_000);
        });
    assertFails(() -> read(object), ErrorCode.SHARD_CORRUPT, "CRC32");

    proxy.when(download, request -> proxy.forward(request).cutAfter(0));
    assertFails(
        () -> store.read(object, 1, new byte[9], 0, 9),
        ErrorCode.STORE_UNAVAILABLE,
        "reading failed");

    proxy.once(
        download,
        request -> {
          Reply reply = proxy.forward(request);
          minio.put(object.uri(), random(500_001));
          return reply.cutAfter(90_000);
        });
    assertFails(() -> read(object), ErrorCode.SHARD_CHANGED, "replaced");
  }

  @ParameterizedTest
  @EnumSource
  @Tag("fault")
  void damageIsCaughtByWhicheverChecksumTheObjectHas(KeptChecksum kind, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("a");
    new WideParquet(file, kind.name().endsWith("PARTS") ? 6_000 : 2_000, 1_000, 100);
    kind.put(bucket + "/a.parquet", file);
    StoredObject object = listed(bucket + "/a.parquet");
    FileReading reading =
        new FileReading(
            store,
            FormatOptions.DEFAULTS,
            new ColumnMapping(ColumnRules.DEFAULTS, List.of()).expected(List.of()));
    Runnable byRanges = () -> reading.fingerprint(object, (hash, rows, sum) -> {});

    assertThat(Arrays.equals(read(object), Files.readAllBytes(file))).isTrue();
    proxy.requests().clear();
    byRanges.run();
    assertThat(
            proxy.requests().stream()
                .filter(
                    request ->
                        request.is("GET", "")
                            && request.uri().getQuery() == null
                            && !request.headers().containsKey("Range")))
        .as("reads of the whole file")
        .hasSize(kind.name().startsWith("SHA") ? 1 : 0);
    assertThat(Checksums.of(store, object))
        .isEqualTo(FileUtils.checksum(file.toFile(), new CRC32C()).getValue());

    proxy.when(
        request -> request.is("GET", "/a.parquet"),
        request -> {
          Reply reply = proxy.forward(request);
          if (reply.body().length > 500_000) {
            reply.body()[400_000] ^= 1;
          }
          return reply;
        });
    if (kind == KeptChecksum.NONE) {
      assertThat(store.rangeCheck(object)).isEqualTo(new RangeCheck.None());
    } else {
      assertThatThrownBy(() -> read(object)).isInstanceOf(ShardBytes.Damaged.class);
      assertThatThrownBy(byRanges::run).isInstanceOf(ShardBytes.Damaged.class);
    }
  }

  @Test
  void aServerThatIgnoresARangeIsRefused() {
    minio.put(bucket + "/a", random(9));
    StoredObject object = listed(bucket + "/a");
    proxy.when(request -> request.headers().remove("Range") != null, proxy::forward);

    assertFails(
        () -> store.read(object, 2, new byte[4], 0, 4),
        ErrorCode.STORE_ERROR,
        "ignores the HTTP Range header");
  }

  @Test
  void aBucketInAnotherRegionIsFollowedThereOrTheSettingIsNamed() throws IOException {
    Predicate<Request> elsewhere =
        request -> !request.headers().get("Authorization").contains("/eu-west-1/");
    proxy.when(elsewhere, request -> Reply.error(400, "AuthorizationHeaderMalformed"));
    assertFails(
        () -> listed(bucket + "/a"),
        ErrorCode.STORE_ERROR,
        "Set AWS_REGION to the bucket's region.");
    Map<String, String> environment = proxy.environment();
    environment.put("AWS_REGION", "eu-west-1");
    new Wiring(environment).store().write(bucket + "/a", random(3));

    proxy.when(elsewhere, request -> inIreland(Reply.error(301, "PermanentRedirect")));
    store.write(bucket + "/b", random(4));
    assertThat(read(listed(bucket + "/a"))).isEqualTo(random(3));
    assertThat(minio.get(bucket + "/b")).isEqualTo(random(4));
  }

  private static Reply inIreland(Reply reply) {
    reply.headers().put("x-amz-bucket-region", "eu-west-1");
    return reply;
  }

  @Test
  void aRefusalIsAnErrorAndAnOutageIsNot() {
    Glob all = new Glob(bucket + "/*");
    Map<String, String> environment = new HashMap<>(minio.environment());
    assertFails(
        () -> new Wiring(environment).store().list(new Glob("s3://absent/*")),
        ErrorCode.STORE_ERROR,
        "s3://absent/",
        "NoSuchBucket");
    assertFails(
        () -> store.list(new Glob("s3://b*/a")), ErrorCode.INVALID_ARGUMENT, "s3://bucket/name");
    environment.put("AWS_SECRET_ACCESS_KEY", Minio.SECRET + "-wrong");
    assertFails(
        () -> new Wiring(environment).store().list(all),
        ErrorCode.STORE_ERROR,
        "SignatureDoesNotMatch");
    assertFails(
        () -> new Wiring(environment).store().write(bucket + "/a", new byte[1]),
        ErrorCode.STORE_ERROR,
        "SignatureDoesNotMatch");

    proxy.once(request -> true, request -> Reply.error(500, "InternalError"));
    assertThat(store.list(all)).isEmpty();
    proxy.when(request -> true, request -> Reply.error(503, "ServiceUnavailable"));
    assertFails(
        () -> store.list(all), ErrorCode.STORE_UNAVAILABLE, "Cannot list", "ServiceUnavailable");
    proxy.when(
        request -> true,
        request -> {
          throw new IOException();
        });
    assertFails(() -> store.delete(bucket + "/a"), ErrorCode.STORE_UNAVAILABLE, "Cannot delete");
  }
}
