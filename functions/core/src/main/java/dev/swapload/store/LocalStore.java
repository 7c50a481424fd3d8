package dev.swapload.store;

import static java.util.Objects.requireNonNullElse;

import dev.swapload.error.ErrorCode;
import dev.swapload.util.Digest;
import java.io.File;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Files on this machine. A file's generation is a digest of its size and modification time. */
public final class LocalStore implements Store {
  @Override
  public List<StoredObject> list(Glob pattern) {
    Path folder = Path.of(pattern.folder());
    if (!Files.isDirectory(folder)) {
      return List.of();
    }

    if (pattern.probe() != null) {
      return probe(folder, pattern);
    }
    // Path would normalize the folder, so files are matched in the pattern's own spelling of it.
    String spelled = pattern.folder();
    try (Stream<Path> files = Files.walk(folder, pattern.depth(), FileVisitOption.FOLLOW_LINKS)) {
      List<StoredObject> objects = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        if (pattern.matches(spelled + folder.relativize(file)) && Files.isRegularFile(file)) {
          objects.add(describe(file.normalize()));
        }
      }
      return objects;
    } catch (IOException | UncheckedIOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot list " + pattern + ": " + e);
    }
  }

  private static List<StoredObject> probe(Path folder, Glob pattern) {
    String start = pattern.literalPrefix().substring(pattern.folder().length());
    List<StoredObject> found = new ArrayList<>();
    collect(folder.toFile(), start, pattern.depth(), found);
    found.sort(Comparator.comparing(StoredObject::uri));
    return found;
  }

  private static void collect(File folder, String start, int depth, List<StoredObject> found) {
    for (String name :
        requireNonNullElse(folder.list((parent, name) -> name.startsWith(start)), new String[0])) {
      File entry = new File(folder, name);
      if (entry.isDirectory()) {
        found.add(new StoredObject(entry + "/", 0, 0, null));
        if (depth > 1) {
          collect(entry, "", depth - 1, found);
        }
      } else {
        try {
          found.add(describe(entry.toPath()));
        } catch (IOException e) {
          // The file was removed meanwhile, or is a link to nothing.
        }
      }
    }
  }

  /**
   * Returns whether a local file may have been written since that instant. The time at which its
   * inode changed shows a rewrite that kept the size and restored the time of modification.
   */
  public static boolean mayHaveChangedSince(StoredObject file, Instant instant) {
    try {
      return !((FileTime) Files.getAttribute(Path.of(file.uri()), "unix:ctime"))
          .toInstant()
          .isBefore(instant);
    } catch (IOException | UnsupportedOperationException e) {
      return true;
    }
  }

  @Override
  public InputStream open(StoredObject object) {
    try {
      requireUnchanged(object);
      return new FilterInputStream(Files.newInputStream(Path.of(object.uri()))) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          int count = super.read(bytes, offset, length);
          if (count < 0) {
            // Unlike an object in a bucket, a file can be written to while it is read.
            requireUnchanged(object);
          }
          return count;
        }
      };
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot read the file: " + e);
    }
  }

  @Override
  public int read(StoredObject object, long offset, byte[] into, int at, int length) {
    try {
      requireUnchanged(object);
      try (InputStream in = new FileInputStream(object.uri())) {
        in.skipNBytes(offset);
        return in.readNBytes(into, at, length);
      } finally {
        requireUnchanged(object);
      }
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot read the file: " + e);
    }
  }

  @Override
  public Upload create(String uri) {
    try {
      return new LocalUpload(uri);
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot write " + uri + ": " + e);
    }
  }

  @Override
  public void delete(String uri) {
    try {
      Files.deleteIfExists(Path.of(uri));
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot delete " + uri + ": " + e);
    }
  }

  @Override
  public void deleteFolder(String folder) {
    try {
      FileUtils.deleteDirectory(Path.of(folder).toFile());
    } catch (IOException e) {
      throw ErrorCode.STORE_ERROR.exception(e, "Cannot delete " + folder + ": " + e);
    }
  }

  private static void requireUnchanged(StoredObject object) throws IOException {
    Path file = Path.of(object.uri());
    if (!Files.exists(file) || describe(file).generation() != object.generation()) {
      throw ErrorCode.SHARD_CHANGED.exception("the file was changed or removed during the run.");
    }
  }

  static StoredObject describe(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    long generation = Digest.toLong(attributes.lastModifiedTime() + " " + attributes.size());
    return new StoredObject(file.toString(), generation, attributes.size(), null);
  }
}
