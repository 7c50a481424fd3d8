package dev.swapload.aws.s3;

import dev.swapload.error.ErrorCode;
import dev.swapload.store.StoredObject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * Streams one version of an object, or a range of it. After a broken connection, the download
 * resumes at the same offset.
 */
final class S3Download extends InputStream {
  private static final int ATTEMPTS_WITHOUT_PROGRESS = 3;

  private final S3Client s3;
  private final StoredObject object;
  private final boolean whole;
  private final long end;
  private long position;
  private @Nullable ResponseInputStream<GetObjectResponse> body;
  private S3Checksum.@Nullable Verifier verifier;

  private S3Download(S3Client s3, StoredObject object, boolean whole, long start, long end) {
    this.s3 = s3;
    this.object = object;
    this.whole = whole;
    this.end = end;
    position = start;
  }

  /** Verifies the bytes before it gives out the last of them, if S3 has a checksum. */
  static S3Download ofWhole(S3Client s3, StoredObject object) {
    return new S3Download(s3, object, true, 0, object.size());
  }

  static S3Download ofRange(S3Client s3, StoredObject object, long offset, long length) {
    return new S3Download(s3, object, false, offset, Math.min(object.size(), offset + length));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count =
        position < end ? receive(bytes, offset, (int) Math.min(length, end - position)) : -1;
    if (verifier != null) {
      verifier.update(bytes, offset, Math.max(0, count));
      verifier.requireIntact();
    }
    return count;
  }

  private int receive(byte[] bytes, int offset, int length) throws IOException {
    for (int attempt = 1; ; attempt++) {
      InputStream in = body != null ? body : S3Errors.read(this::connect);
      try {
        int count = in.read(bytes, offset, length);
        if (count < 0) {
          throw new EOFException("the response ended early");
        }
        position += count;
        return count;
      } catch (IOException | SdkException e) {
        close();
        if (attempt == ATTEMPTS_WITHOUT_PROGRESS) {
          throw new IOException(e.getMessage(), e);
        }
      }
    }
  }

  private InputStream connect() {
    S3Location at = S3Location.of(object.uri());
    GetObjectRequest.Builder request = GetObjectRequest.builder().bucket(at.bucket()).key(at.key());
    boolean ranged = !whole || position > 0;
    if (ranged) {
      request.range("bytes=" + position + "-" + (end - 1));
    } else {
      // With checksumMode the SDK would verify too, but it cannot resume, and lacks S3's default
      // algorithm.
      request.overrideConfiguration(call -> call.putHeader("x-amz-checksum-mode", "ENABLED"));
    }
    ResponseInputStream<GetObjectResponse> opened = s3.getObject(request.build());
    try {
      GetObjectResponse response = opened.response();
      S3Location.requireVersion(object, response.eTag());
      if (!ranged) {
        verifier =
            S3Checksum.of(s3, object, response.sdkHttpResponse())
                .map(checksum -> checksum.new Verifier())
                .orElse(null);
      } else if (position > 0
          && !String.valueOf(response.contentRange()).startsWith("bytes " + position + "-")) {
        throw ErrorCode.STORE_ERROR.exception(
            "the server ignores the HTTP Range header. Use a server that supports it, or copy the"
                + " file to a disk.");
      }
    } catch (RuntimeException e) {
      opened.abort();
      throw e;
    }
    body = opened;
    return opened;
  }

  @Override
  public void close() {
    if (body != null) {
      // Only a connection whose response has been read to its end can be used again.
      if (position < end) {
        body.abort();
      }
      IOUtils.closeQuietly(body);
      body = null;
    }
  }
}
