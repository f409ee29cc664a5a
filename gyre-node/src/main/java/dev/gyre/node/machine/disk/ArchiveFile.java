package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** An open entry of an {@link Archive}. It is read whole, since a jar cannot seek in one. */
final class ArchiveFile implements Imitation {
  private final Path path;
  private final FileStatus status;
  private final byte[] bytes;
  private int offset;

  ArchiveFile(Path path, Path entry) throws IOException {
    this.path = path;
    status = Status.read(entry);
    bytes = status.type() == FileStatus.DIRECTORY ? new byte[0] : Files.readAllBytes(entry);
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public synchronized int readInto(ByteBuffer into, long position) throws IOException {
    if (status.type() == FileStatus.DIRECTORY) {
      throw Errno.EISDIR.failure();
    }
    int from = position < 0 ? offset : (int) Math.min(position, bytes.length);
    int count = Math.min(into.remaining(), bytes.length - from);
    into.put(into.position(), bytes, from, count);
    offset += position < 0 ? count : 0;
    return count;
  }

  @Override
  public void writeAll(ByteBuffer ignored, long position) throws IOException {
    throw Errno.EBADF.failure();
  }

  @Override
  public FileStatus status() {
    return status;
  }

  @Override
  public long size() {
    return bytes.length;
  }

  /** Only a change asks where a file is. */
  @Override
  public Path locate() throws IOException {
    throw Errno.EROFS.failure();
  }
}
