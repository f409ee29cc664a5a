package dev.gyre.node.fs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies a file's contents and mode. Unlike Files.copy, it writes into a target that exists. */
record Copier(Opener opener) {
  private static final int EXCLUSIVE = 1;
  private static final int MUST_CLONE = 4;
  private static final int CHUNK = 1 << 18;

  void copy(Location from, Location to, int flags) throws IOException {
    Descriptor source = opener.open(from, OpenFlags.forReading(), 0);
    try {
      boolean exclusive = (flags & EXCLUSIVE) != 0;
      if (source instanceof OpenDirectory) {
        throw Errno.EISDIR.failure();
      } else if ((flags & MUST_CLONE) != 0) {
        throw Errno.ENOTSUP.failure();
      } else if (exclusive || to.endsInSlash() || !isSame(from.path(), to.path())) {
        copy(source, to, OpenFlags.forReplacing(exclusive));
      }
    } finally {
      source.close();
    }
  }

  private static boolean isSame(Path from, Path to) throws IOException {
    return Files.exists(to) && Files.isSameFile(from, to);
  }

  private void copy(Descriptor source, Location to, OpenFlags flags) throws IOException {
    int mode = source.status().mode();
    Descriptor target = opener.open(to, flags, mode);
    try {
      if (target instanceof OpenFile && !target.mayBlock()) {
        Modes.set(target.locate(), mode);
      }
      ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(CHUNK, source.size() + 4096));
      for (int count = source.read(chunk, -1); count > 0; count = source.read(chunk, -1)) {
        target.write(chunk.slice(0, count), -1);
      }
    } finally {
      target.close();
    }
  }
}
