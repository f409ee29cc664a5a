package dev.gyre.loop.fs;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Promise;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** An open file. Each method is one operation on the worker pool. */
public final class OpenFile {
  private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final EventLoop loop;
  private final Path path;
  private final FileChannel channel;

  OpenFile(EventLoop loop, Path path, FileChannel channel) {
    this.loop = loop;
    this.path = path;
    this.channel = channel;
  }

  public Promise<Long> size() {
    return submit("fstat", channel::size);
  }

  /** Reads into {@code buffer}, and gives the number of bytes, or -1 at the end of the file. */
  public Promise<Integer> read(ByteBuffer buffer, long position) {
    return submit("read", () -> channel.read(buffer, position));
  }

  /** Writes from {@code buffer}, and gives the number of bytes. */
  public Promise<Integer> write(ByteBuffer buffer, long position) {
    return submit("write", () -> channel.write(buffer, position));
  }

  /** Closes the file, and gives its path. */
  public Promise<Path> close() {
    return submit(
        "close",
        () -> {
          channel.close();
          return path;
        });
  }

  Promise<byte[]> readRest(long size) throws IOException {
    if (size > LARGEST_ARRAY) {
      throw new IOException(path + " has " + size + " bytes, too many for one array.");
    }
    return submit("read", () -> Channels.newInputStream(channel).readAllBytes());
  }

  Promise<Integer> writeAll(byte[] content) {
    return submit(
        "write",
        () -> {
          Channels.newOutputStream(channel).write(content);
          return content.length;
        });
  }

  private <T> Promise<T> submit(String name, Callable<T> work) {
    return loop.submit(Operation.Kind.file(name, path.toString()), work);
  }
}
