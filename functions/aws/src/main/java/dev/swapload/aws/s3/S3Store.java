package dev.swapload.aws.s3;

import dev.swapload.aws.AwsClients;
import dev.swapload.error.ErrorCode;
import dev.swapload.store.Glob;
import dev.swapload.store.RangeCheck;
import dev.swapload.store.Store;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** S3, or a server that speaks its protocol. An object's generation is a digest of its ETag. */
final class S3Store implements Store {
  /** S3 lists and deletes at most this many objects in one request. */
  private static final int PAGE = 1000;

  private static final int READ_BYTES = 1 << 16;

  private final S3Client s3;
  private final boolean otherServer;

  /** Remembers whether each bucket that has been written to honours If-None-Match. */
  private final Map<String, Boolean> honoursIfNoneMatch = new ConcurrentHashMap<>();

  S3Store(AwsClients clients) {
    otherServer = clients.hasEndpoint("S3");
    s3 =
        clients
            .configure(S3Client.builder(), "S3")
            .forcePathStyle(otherServer)
            .crossRegionAccessEnabled(true)
            // This package does the checksums, in the forms that other servers take too.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .addPlugin(LegacyMd5Plugin.create())
            // The HTTP client loses the reason of a refusal that answers "Expect: 100-continue".
            .serviceConfiguration(
                service -> service.chunkedEncodingEnabled(false).expectContinueEnabled(false))
            .build();
  }

  @Override
  public List<StoredObject> list(Glob pattern) {
    Glob.Probe probe = pattern.probe();
    S3Location prefix = S3Location.of(pattern.literalPrefix());
    int limit = probe == null ? Integer.MAX_VALUE : probe.limit();
    return S3Errors.call(
        "Cannot list " + prefix.uri(),
        () ->
            pages(prefix, Math.min(limit, PAGE))
                .flatMap(page -> page.contents().stream())
                .limit(limit)
                .map(
                    found -> prefix.withKey(found.key()).describe(found.eTag(), found.size(), null))
                // The console makes an empty object, whose name ends in a slash, for each folder.
                .filter(
                    found ->
                        pattern.matches(found.uri())
                            && (probe != null || !found.uri().endsWith("/")))
                .toList());
  }

  private Stream<ListObjectsV2Response> pages(S3Location prefix, int size) {
    // XML cannot hold every character that a key can. The SDK decodes the keys.
    return s3
        .listObjectsV2Paginator(
            request ->
                request
                    .bucket(prefix.bucket())
                    .prefix(prefix.key())
                    .maxKeys(size)
                    .encodingType(EncodingType.URL))
        .stream();
  }

  @Override
  public InputStream open(StoredObject object) {
    return new BufferedInputStream(S3Download.ofWhole(s3, object), READ_BYTES);
  }

  @Override
  public int read(StoredObject object, long offset, byte[] into, int at, int length) {
    try (InputStream in = openRange(object, offset, length)) {
      return in.readNBytes(into, at, length);
    } catch (IOException e) {
      throw ErrorCode.STORE_UNAVAILABLE.exception(e, "reading failed: " + e);
    }
  }

  @Override
  public InputStream openRange(StoredObject object, long offset, long length) {
    return S3Download.ofRange(s3, object, offset, length);
  }

  @Override
  public RangeCheck rangeCheck(StoredObject object) {
    S3Location at = S3Location.of(object.uri());
    return S3Errors.read(
        () -> {
          HeadObjectResponse head =
              s3.headObject(
                  request ->
                      request.bucket(at.bucket()).key(at.key()).checksumMode(ChecksumMode.ENABLED));
          S3Location.requireVersion(object, head.eTag());
          return S3Checksum.of(s3, object, head.sdkHttpResponse())
              .map(S3Checksum::forRanges)
              .orElseGet(RangeCheck.None::new);
        });
  }

  @Override
  public boolean billsDownloads(StoredObject object) {
    return true;
  }

  @Override
  public Upload create(String uri) {
    S3Location at = S3Location.of(uri);

    if (!S3Errors.call(
        "Cannot write " + uri,
        () -> honoursIfNoneMatch.computeIfAbsent(at.bucket(), unused -> prepare(at)))) {
      throw ErrorCode.STORE_ERROR.exception(
          "Cannot write %s: the server ignores If-None-Match, so two runs could overwrite each"
              + " other's files. Upgrade the server, or write to a local folder or another store.",
          uri);
    }
    return new S3Upload(s3, at);
  }

  /**
   * Returns whether the server refuses to create an object twice, which a journal relies on. The
   * small request also finds the bucket's region, since a redirect can break off a large one.
   */
  private boolean prepare(S3Location at) {
    if (!otherServer) {
      s3.listObjectsV2(request -> request.bucket(at.bucket()).prefix(at.key()).maxKeys(1));
      return true;
    }
    // Listings of data pass over a hidden name.
    S3Location trial =
        at.withKey(
            at.key().substring(0, at.key().lastIndexOf('/') + 1)
                + ".swapload-"
                + UUID.randomUUID());
    // A retry of the first write can already meet the object, which is proof enough.
    boolean refusedAtOnce = isRefusedAsTaken(trial);
    boolean refused = refusedAtOnce || isRefusedAsTaken(trial);
    delete(trial.uri());
    return refused;
  }

  private boolean isRefusedAsTaken(S3Location at) {
    try {
      s3.putObject(
          request -> request.bucket(at.bucket()).key(at.key()).ifNoneMatch("*"),
          RequestBody.empty());
      return false;
    } catch (S3Exception e) {
      if (S3Upload.isTaken(e)) {
        return true;
      }
      throw e;
    }
  }

  @Override
  public void delete(String uri) {
    S3Location at = S3Location.of(uri);
    S3Errors.call(
        "Cannot delete " + uri,
        () -> s3.deleteObject(request -> request.bucket(at.bucket()).key(at.key())));
  }

  @Override
  public void deleteFolder(String folder) {
    S3Location at = S3Location.of(folder);
    List<S3Error> refusals =
        S3Errors.call(
            "Cannot delete from " + folder,
            () ->
                pages(at, PAGE)
                    .flatMap(page -> deleteAll(at.bucket(), page.contents()).stream())
                    .toList());
    if (!refusals.isEmpty()) {
      throw ErrorCode.STORE_ERROR.exception(
          "Cannot delete %,d of the objects in %s: %s",
          refusals.size(), folder, refusals.get(0).message());
    }
  }

  private List<S3Error> deleteAll(String bucket, List<S3Object> objects) {
    List<ObjectIdentifier> keys =
        objects.stream()
            .map(object -> ObjectIdentifier.builder().key(object.key()).build())
            .toList();
    return keys.isEmpty()
        ? List.of()
        : s3.deleteObjects(
                request -> request.bucket(bucket).delete(batch -> batch.objects(keys).quiet(true)))
            .errors();
  }
}
