package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** A directory that was opened as a file, which programs do to stat or sync it. */
record OpenDirectory(Identity identity) implements Imitation {
  @Override
  public Path path() {
    return identity.path();
  }

  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public int readInto(ByteBuffer into, long position) throws IOException {
    throw Errno.EISDIR.failure();
  }

  @Override
  public void writeAll(ByteBuffer bytes, long position) throws IOException {
    throw Errno.EBADF.failure();
  }

  @Override
  public FileStatus status() throws IOException {
    return identity.status(0);
  }

  @Override
  public Path locate() throws IOException {
    return identity.locate();
  }

  @Override
  public void sync(boolean metadata) throws IOException {
    // Other file systems refuse a channel on a directory, and have no device to flush it to.
    if (identity.path().getFileSystem().equals(FileSystems.getDefault())) {
      try (FileChannel channel = FileChannel.open(locate())) {
        channel.force(metadata);
      }
    }
  }
}
