package dev.gyre.node.engine.wire;

import dev.gyre.node.engine.realm.JsError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes being written, and the forms of numbers and text. */
public final class Sink {
  private static final int LARGEST = Integer.MAX_VALUE - 16;

  private byte[] bytes = new byte[64];
  private int size;

  private void makeRoom(long more) {
    if (size + more > LARGEST) {
      throw new JsError(JsError.Type.RANGE_ERROR, "Data cannot be cloned, out of memory.");
    } else if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST, Math.max(size + more + 16, 2L * size)));
    }
  }

  private ByteBuffer claim(long length) {
    makeRoom(length);
    size += (int) length;
    return ByteBuffer.wrap(bytes, size - (int) length, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  Sink tag(int tag) {
    makeRoom(1);
    bytes[size++] = (byte) tag;
    return this;
  }

  /** Writes seven bits a byte, the lowest first. The number has no sign. */
  public Sink varint(long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      tag((int) rest | 0x80);
    }
    return tag((int) rest);
  }

  public void float64(double number) {
    claim(Double.BYTES).putDouble(number);
  }

  public void raw(ByteBuffer source) {
    claim(source.remaining()).put(source);
  }

  void number(double number) {
    int whole = (int) number;
    if (Double.compare(whole, number) == 0) {
      tag(Tags.INT32).varint(Integer.toUnsignedLong(whole << 1 ^ whole >> 31));
    } else {
      tag(Tags.DOUBLE).float64(number);
    }
  }

  void bigint(BigInteger number) {
    byte[] digits = number.abs().toByteArray();
    int length = (number.abs().bitLength() + 63) / 64 * 8;
    varint((long) length << 1 | (number.signum() < 0 ? 1 : 0));
    for (int i = 1; i <= length; i++) {
      tag(i <= digits.length ? digits[digits.length - i] : 0);
    }
  }

  @SuppressWarnings("deprecation") // It copies the low byte of each character.
  void text(String text) {
    if (isLatin1(text)) {
      tag(Tags.LATIN1).varint(text.length()).makeRoom(text.length());
      text.getBytes(0, text.length(), bytes, size);
      size += text.length();
      return;
    }
    long length = 2L * text.length();
    int digits = (Long.SIZE - Long.numberOfLeadingZeros(length) + 6) / 7;
    // The characters start at an even place.
    if ((size + 1 + digits) % 2 == 1) {
      tag(Tags.PADDING);
    }
    tag(Tags.UTF16).varint(length).claim(length).asCharBuffer().put(text);
  }

  public static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  /** Returns all that was written, and starts again. */
  public ByteBuffer release() {
    ByteBuffer all = ByteBuffer.wrap(bytes, 0, size);
    bytes = new byte[0];
    size = 0;
    return all;
  }
}
