package dev.gyre.node.engine.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.realm.JsError;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads what a {@link Sink} wrote. It trusts no length. */
public final class Source {
  private final ByteBuffer bytes;

  public Source(ByteBuffer bytes) {
    this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  static JsError damage() {
    return new JsError(JsError.Type.ERROR, "Unable to deserialize cloned data.");
  }

  static void expect(boolean holds) {
    if (!holds) {
      throw damage();
    }
  }

  /** Returns the next tag, or -1 at the end. */
  int peek() {
    for (int at = bytes.position(); at < bytes.limit(); at++) {
      if (bytes.get(at) != Tags.PADDING) {
        return bytes.get(at) & 0xFF;
      }
    }
    return -1;
  }

  int tag() {
    int tag = octet();
    while (tag == Tags.PADDING) {
      tag = octet();
    }
    return tag;
  }

  /** Passes the next tag if it is this one. */
  boolean skip(int tag) {
    return peek() == tag && tag() == tag;
  }

  private int octet() {
    expect(bytes.hasRemaining());
    return bytes.get() & 0xFF;
  }

  public long varint() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      int next = octet();
      number |= shift < Long.SIZE ? (next & 0x7FL) << shift : 0;
      if (next < 0x80) {
        return number;
      }
    }
  }

  public long uint32() {
    return varint() & 0xFFFF_FFFFL;
  }

  int int32() {
    int zigzag = (int) varint();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  /** Reads a count of things, each of which takes at least a byte of what is left. */
  int count() {
    long count = uint32();
    expect(count <= bytes.remaining());
    return (int) count;
  }

  public double float64() {
    return bytes.getDouble(pass(Double.BYTES));
  }

  /** Moves past so many bytes, and returns where they start. */
  public int pass(long length) {
    expect(length >= 0 && length <= bytes.remaining());
    int start = bytes.position();
    bytes.position(start + (int) length);
    return start;
  }

  byte[] copy(long length) {
    int start = pass(length);
    byte[] copy = new byte[(int) length];
    bytes.get(start, copy);
    return copy;
  }

  BigInteger bigint() {
    long head = uint32();
    byte[] digits = copy(head >> 1);
    byte[] highFirst = new byte[digits.length];
    for (int i = 0; i < digits.length; i++) {
      highFirst[i] = digits[digits.length - 1 - i];
    }
    return new BigInteger(head % 2 == 0 ? 1 : -1, highFirst);
  }

  String text(int tag) {
    long length = uint32();
    if (tag == Tags.LATIN1 && bytes.hasArray()) {
      return new String(
          bytes.array(), bytes.arrayOffset() + pass(length), (int) length, ISO_8859_1);
    }
    byte[] units = copy(length);
    if (tag != Tags.UTF16) {
      return new String(units, tag == Tags.UTF8 ? UTF_8 : ISO_8859_1);
    }
    expect(units.length % 2 == 0);
    return ByteBuffer.wrap(units).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
  }
}
