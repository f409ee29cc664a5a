package dev.gyre.explore.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Stdio;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Arrays;

/** Keeps the end of what tests print. */
final class Output extends ByteArrayOutputStream {
  private static final int KEPT = 32_768;

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int skipped = Math.max(0, length - KEPT);
    super.write(bytes, offset + skipped, length - skipped);
    if (count > 2 * KEPT) {
      buf = Arrays.copyOfRange(buf, count - KEPT, count);
      count = KEPT;
    }
  }

  Stdio asStdio() {
    return new Stdio(InputStream.nullInputStream(), this, this, descriptor -> false);
  }

  String text() {
    return toString(UTF_8);
  }
}
