package dev.swapload.aws.s3;

import dev.swapload.aws.AwsErrors;
import dev.swapload.error.ErrorCode;
import dev.swapload.error.SwaploadException;
import dev.swapload.store.StoredObject;
import dev.swapload.store.Upload;
import dev.swapload.util.MemoryBudget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.ChecksumType;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;

/**
 * Creates an object with one request, or in parts if it outgrows one. It holds one part in memory.
 * Each request carries a CRC32C, and S3 refuses bytes that do not match it.
 */
final class S3Upload extends Upload {
  /** This is the smallest part that S3 accepts. An upload has at most 10,000 parts. */
  static final int PART_BYTES = 5 << 20;

  /** An upload holds this much without a permit, so that a journal's page never waits. */
  private static final int FREE_BYTES = 1 << 18;

  private static final Semaphore PART_BUFFERS =
      new Semaphore((int) Math.max(1, MemoryBudget.UPLOAD_BYTES / PART_BYTES), true);

  /**
   * After this wait an upload goes on without a permit, since the permits' holders may be waiting
   * for its thread.
   */
  private static final int LONGEST_WAIT_SECONDS = 30;

  private static final int ATTEMPTS_IN_A_RACE = 3;

  /** This entry of an object's metadata tells its own upload from a rival's with the same bytes. */
  private static final String WRITER = "swapload-upload";

  private final S3Client s3;
  private final S3Location at;
  private final String writer = UUID.randomUUID().toString();
  private final List<CompletedPart> parts = new ArrayList<>();
  private byte[] buffer = new byte[FREE_BYTES];
  private int filled;
  private boolean hasPermit;
  private @Nullable String uploadId;
  private long size;

  /** What the server says of the object that it has made. */
  private record Created(String etag, @Nullable String crc32c) {}

  S3Upload(S3Client s3, S3Location at) {
    super(at.uri());
    this.s3 = s3;
    this.at = at;
  }

  @Override
  protected void send(ByteBuffer bytes) {
    size += bytes.remaining();
    while (bytes.hasRemaining()) {
      if (filled == PART_BYTES) {
        sendPart();
      } else if (filled == buffer.length) {
        growToPart();
      }
      int count = Math.min(bytes.remaining(), buffer.length - filled);
      bytes.get(buffer, filled, count);
      filled += count;
    }
  }

  private void growToPart() {
    try {
      hasPermit = PART_BUFFERS.tryAcquire(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SwaploadException.of(e);
    }
    buffer = Arrays.copyOf(buffer, PART_BYTES);
  }

  /** The permit is given up after each part, so that uploads take short turns. */
  private void sendPart() {
    try {
      if (uploadId == null) {
        uploadId =
            s3.createMultipartUpload(
                    request ->
                        request
                            .bucket(at.bucket())
                            .key(at.key())
                            .metadata(Map.of(WRITER, writer))
                            .checksumAlgorithm(ChecksumAlgorithm.CRC32_C)
                            .checksumType(ChecksumType.FULL_OBJECT))
                .uploadId();
      }
      CRC32C crc = new CRC32C();
      crc.update(buffer, 0, filled);
      String checksum = base64(crc.getValue());
      int number = parts.size() + 1;
      String etag =
          s3.uploadPart(
                  request ->
                      request
                          .bucket(at.bucket())
                          .key(at.key())
                          .uploadId(uploadId)
                          .partNumber(number)
                          .checksumCRC32C(checksum),
                  body())
              .eTag();
      parts.add(
          CompletedPart.builder().partNumber(number).eTag(etag).checksumCRC32C(checksum).build());
    } catch (RuntimeException e) {
      throw translate(e);
    }
    replaceBuffer(FREE_BYTES);
  }

  private void replaceBuffer(int capacity) {
    buffer = new byte[capacity];
    filled = 0;
    if (hasPermit) {
      hasPermit = false;
      PART_BUFFERS.release();
    }
  }

  /** The SDK's other bodies would copy the bytes. */
  private RequestBody body() {

    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(buffer, 0, filled), filled, "application/octet-stream");
  }

  @Override
  protected StoredObject finish(long crc32c) {
    if (uploadId != null) {
      sendPart();
    }
    String checksum = base64(crc32c);
    Created created = create(checksum);
    uploadId = null;
    replaceBuffer(0);
    StoredObject object = at.describe(created.etag(), size, crc32c);
    if (!checksum.equals(created.crc32c()) && !readsBackAs(object, crc32c)) {
      S3Errors.call(
          "Cannot delete " + uri(),
          () -> s3.deleteObject(request -> request.bucket(at.bucket()).key(at.key())));
      throw damaged();
    }
    return object;
  }

  /** A server that confirms no CRC32C may not have checked it either. */
  private boolean readsBackAs(StoredObject object, long crc32c) {
    try (CheckedInputStream in =
        new CheckedInputStream(S3Download.ofWhole(s3, object), new CRC32C())) {
      IOUtils.consume(in);
      return in.getChecksum().getValue() == crc32c;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * A request that the SDK repeats can meet its own first attempt, and the loser of a race may get
   * a broken connection. So after a failure, the object that is there says what happened.
   */
  private Created create(String checksum) {
    for (int attempt = 1; ; attempt++) {
      try {
        return uploadId == null ? put(checksum) : complete(checksum);
      } catch (RuntimeException e) {
        boolean taken = isTaken(e);
        SwaploadException failure = translate(e);
        if (!taken && !failure.code().isTransient()) {
          throw failure;
        }
        HeadObjectResponse found = head();
        if (found != null && writer.equals(found.metadata().get(WRITER))) {
          return new Created(found.eTag(), found.checksumCRC32C());
        }
        if (found != null || taken) {
          throw new Taken(uri());
        }
        // After a conflict S3 wants all parts again, and only the caller can make them again.
        if (AwsErrors.status(e) != 409 || uploadId != null || attempt == ATTEMPTS_IN_A_RACE) {
          throw failure;
        }
      }
    }
  }

  /** The completion of an upload can report this under a status of 200. */
  static boolean isTaken(RuntimeException e) {
    return AwsErrors.status(e) == 412 || AwsErrors.code(e).equals("PreconditionFailed");
  }

  private Created put(String checksum) {
    PutObjectResponse response =
        s3.putObject(
            request ->
                request
                    .bucket(at.bucket())
                    .key(at.key())
                    .ifNoneMatch("*")
                    .metadata(Map.of(WRITER, writer))
                    .checksumCRC32C(checksum),
            body());
    return new Created(response.eTag(), response.checksumCRC32C());
  }

  private Created complete(String checksum) {
    CompleteMultipartUploadResponse response =
        s3.completeMultipartUpload(
            request ->
                request
                    .bucket(at.bucket())
                    .key(at.key())
                    .uploadId(uploadId)
                    .ifNoneMatch("*")
                    .multipartUpload(upload -> upload.parts(parts))
                    .checksumType(ChecksumType.FULL_OBJECT)
                    .checksumCRC32C(checksum));
    return new Created(response.eTag(), response.checksumCRC32C());
  }

  private @Nullable HeadObjectResponse head() {
    try {
      return s3.headObject(
          request -> request.bucket(at.bucket()).key(at.key()).checksumMode(ChecksumMode.ENABLED));
    } catch (RuntimeException e) {
      if (AwsErrors.status(e) == 404) {
        return null;
      }
      throw translate(e);
    }
  }

  private SwaploadException translate(RuntimeException e) {
    return switch (AwsErrors.code(e)) {
      case "BadDigest", "XAmzContentChecksumMismatch", "XAmzContentSHA256Mismatch" -> damaged();
      case "NoSuchUpload" ->
          ErrorCode.STORE_UNAVAILABLE.exception(
              e, "The upload of " + uri() + " was aborted as it was written.");
      default -> S3Errors.translate("Cannot write " + uri(), e);
    };
  }

  private static String base64(long crc32c) {
    return Base64.getEncoder()
        .encodeToString(ByteBuffer.allocate(Integer.BYTES).putInt((int) crc32c).array());
  }

  @Override
  protected SwaploadException failure(IOException cause) {
    return ErrorCode.STORE_UNAVAILABLE.exception(cause, "Cannot write " + uri() + ": " + cause);
  }

  /** Aborts an unfinished upload, since its parts are billed until then. */
  @Override
  public void close() {
    replaceBuffer(0);
    String unfinished = uploadId;
    uploadId = null;
    if (unfinished == null) {
      return;
    }
    // A run that ends interrupts its writers, and the SDK sends nothing on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      s3.abortMultipartUpload(
          request -> request.bucket(at.bucket()).key(at.key()).uploadId(unfinished));
    } catch (RuntimeException e) {
      // No object appears either way, and the bucket's lifecycle rule removes the parts.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
