package dev.gyre.explore.disk;

import static java.util.Objects.requireNonNull;

import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file, directory or link, under whatever names it has now. */
final class Inode {
  private static final int LARGEST = 1 << 30;

  /** Where it is on the disk beneath, if it came from there. */
  final @Nullable Path origin;

  /** The entries that were looked up or changed. An empty one is known to be absent. */
  final Map<Path, Optional<Inode>> entries = new HashMap<>();

  Stat stat;

  /** Whether the disk beneath still has the right answer to who may use it. */
  boolean hasOriginalAccess;

  @Nullable Path linkTarget;
  int changes;

  /** The contents, once they differ from the origin's. Past the size it holds zeros. */
  private byte @Nullable [] written;

  Inode(@Nullable Path origin, Stat stat) {
    this.origin = origin;
    this.stat = stat;
    hasOriginalAccess = origin != null;
    written = origin == null ? new byte[0] : null;
  }

  Path target() throws IOException {
    return linkTarget != null ? linkTarget : Snapshot.targetOf(requireNonNull(origin));
  }

  /** Returns how many bytes it read, which at the end is -1. */
  int read(Snapshot beneath, ByteBuffer into, long position) throws IOException {
    if (written == null && !Snapshot.isSmall(stat)) {
      try (FileChannel large = Snapshot.openToRead(requireNonNull(origin))) {
        return large.read(into, position);
      }
    }
    byte[] bytes = written != null ? written : beneath.bytes(requireNonNull(origin));
    // The files of /proc have contents but no size.
    long size = written != null ? stat.size() : bytes.length;
    if (position >= size) {
      return -1;
    }
    int count = (int) Math.min(into.remaining(), size - position);
    into.put(bytes, (int) position, count);
    return count;
  }

  void write(Snapshot beneath, ByteBuffer from, long position) throws IOException {
    byte[] bytes = resize(beneath, Math.max(stat.size(), position + from.remaining()));
    from.get(bytes, (int) position, from.remaining());
  }

  /** Returns the contents, which from now on are this disk's own. */
  byte[] resize(Snapshot beneath, long size) throws IOException {
    if (size > LARGEST || (written == null && size > 0 && stat.size() > LARGEST)) {
      throw Errno.EFBIG.failure();
    }
    byte[] bytes = written;
    if (bytes == null) {
      bytes = size == 0 ? new byte[0] : beneath.bytes(requireNonNull(origin));
    }
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST, Math.max(size, 2L * bytes.length)));
    } else if (written == null || size < stat.size()) {
      bytes = Arrays.copyOf(bytes, (int) size);
    }
    written = bytes;
    stat = stat.with("size", size);
    return bytes;
  }
}
