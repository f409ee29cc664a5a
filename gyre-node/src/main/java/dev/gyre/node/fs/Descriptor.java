package dev.gyre.node.fs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * What a file descriptor stands for. Any thread may use it. A position of -1 is the descriptor's
 * own, which the call advances.
 */
sealed interface Descriptor permits OpenFile, OpenDirectory, StandardStream {
  /** Returns the path that it was opened by. */
  String name();

  /** Returns whether a read or write may wait on another party, as with a pipe. */
  boolean mayBlock();

  /** Returns the number of bytes read, which is 0 at the end. */
  int read(ByteBuffer into, long position) throws IOException;

  /** Writes all the bytes. */
  void write(ByteBuffer bytes, long position) throws IOException;

  Status status() throws IOException;

  /** Returns a path that leads to the file now. */
  Path locate() throws IOException;

  /** Returns the size of a regular file, and 0 for anything else. */
  default long size() throws IOException {
    return 0;
  }

  default void truncate(long length) throws IOException {
    throw Errno.EINVAL.failure();
  }

  default void sync(boolean metadata) throws IOException {
    throw Errno.EINVAL.failure();
  }

  default void close() throws IOException {}
}
