package dev.gyre.node.machine.disk;

import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * What a file descriptor stands for. Any thread may use it. A position of -1 is the descriptor's
 * own, which the call advances.
 */
public sealed interface Descriptor permits SystemFile, Imitation {
  /** Returns the path that it was opened by. */
  Path path();

  /** Returns the system's number for it, or -1 if it has none. */
  default int number() {
    return -1;
  }

  /** Returns whether a read or write may wait on another party, as with a pipe. */
  boolean mayBlock();

  /** Returns whether it is a standard stream that the program does not have from the system. */
  default boolean isStandIn() {
    return this instanceof StandardStream;
  }

  /** Fills the buffers in turn, and returns the number of bytes read, which is 0 at the end. */
  long read(List<ByteBuffer> into, long position) throws IOException;

  /** Returns the number of bytes written, which is short only if a failure is to follow. */
  long write(List<ByteBuffer> bytes, long position) throws IOException;

  FileStatus status() throws IOException;

  /** Returns a path that leads to the file now. */
  Path locate() throws IOException;

  /** Returns the size of a regular file, and 0 for anything else. */
  long size() throws IOException;

  void truncate(long length) throws IOException;

  void sync(boolean metadata) throws IOException;

  void chmod(int mode) throws IOException;

  void chown(int uid, int gid) throws IOException;

  void setTimes(FileTimes times) throws IOException;

  void close() throws IOException;
}
