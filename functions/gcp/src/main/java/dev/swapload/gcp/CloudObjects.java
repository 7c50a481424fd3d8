package dev.swapload.gcp;

import dev.swapload.store.StoredObject;
import java.nio.ByteBuffer;
import java.util.Base64;

/** Describes an object from what a listing or a notification says of it. */
public final class CloudObjects {
  private CloudObjects() {}

  /** Cloud Storage gives the checksum as four big-endian bytes in base64. */
  public static StoredObject of(
      String bucket, String name, long generation, long size, String crc32c) {
    long checksum =
        Integer.toUnsignedLong(ByteBuffer.wrap(Base64.getDecoder().decode(crc32c)).getInt());
    return new StoredObject("gs://" + bucket + "/" + name, generation, size, checksum);
  }
}
