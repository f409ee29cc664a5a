package dev.gyre.node.workers;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.kernel.Host;
import dev.gyre.node.messaging.End;
import dev.gyre.node.messaging.Parcel;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A worker's standard output or error. Each write is a message to its parent. */
final class Outlet extends OutputStream {
  @Nullable Host from;

  private final String label;
  private final End control;

  Outlet(String label, End control) {
    this.label = label;
    this.control = control;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
    control.post(Parcel.ofBytes(label, copy), requireNonNull(from));
  }
}
