package dev.gyre.node.fs;

import dev.gyre.node.host.Stdio;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Standard input, output or error: the program's own, which need not be the JVM's. */
record StandardStream(Stdio stdio, int number) implements Descriptor {
  private static final List<String> NAMES = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");
  private static final List<String> ALIASES = List.of("/dev/fd/0", "/dev/fd/1", "/dev/fd/2");
  private static final int MAX_TRANSFER = 1 << 16;

  /** Returns the stream that a path such as {@code /dev/stdin} names, or null. */
  static @Nullable StandardStream named(Stdio stdio, String path) {
    int number = Math.max(NAMES.indexOf(path), ALIASES.indexOf(path));
    return number < 0 ? null : new StandardStream(stdio, number);
  }

  @Override
  public String name() {
    return NAMES.get(number);
  }

  @Override
  public boolean mayBlock() {
    return number == 0;
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
    check(number == 0, position);
    byte[] bytes = new byte[Math.min(into.remaining(), MAX_TRANSFER)];
    int count = Math.max(0, stdio.in().read(bytes));
    into.put(into.position(), bytes, 0, count);
    return count;
  }

  @Override
  public void write(ByteBuffer bytes, long position) throws IOException {
    check(number != 0, position);
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(bytes.position(), copy);
    (number == 1 ? stdio.out() : stdio.err()).write(copy);
  }

  private static void check(boolean isRightWay, long position) throws IOException {
    if (!isRightWay || position >= 0) {
      throw (isRightWay ? Errno.ESPIPE : Errno.EBADF).failure();
    }
  }

  @Override
  public Status status() {
    return Status.ofStream(stdio.isTerminal().test(number));
  }

  @Override
  public Path locate() throws IOException {
    throw Errno.EINVAL.failure();
  }
}
