package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Deflates, and adds the header and trailer of its format. */
final class Compressor implements Codec {
  private final Format format;
  private final byte[] dictionary;
  private final Checksum checksum;
  private Tuning tuning;

  /** Made at the first step. */
  private @Nullable RawDeflater deflater;

  /** Header or trailer bytes that are yet to be written. */
  private ByteBuffer framing = ByteBuffer.allocate(0);

  private int length;
  private boolean finished;

  Compressor(Format format, byte[] dictionary, Tuning tuning) {
    this.format = format;
    // As in Node: gzip has no place to name a dictionary.
    this.dictionary = format == Format.GZIP ? new byte[0] : dictionary;
    this.checksum = format == Format.GZIP ? new CRC32() : new Adler32();
    this.tuning = tuning;
  }

  /** Must follow a flush. */
  synchronized void tune(int level, int strategy) {
    tuning = new Tuning(tuning.windowBits(), tuning.memLevel(), level, strategy);
    if (deflater != null && !finished) {
      deflater = deflater.tuned(tuning);
    }
  }

  @Override
  public synchronized void step(ByteBuffer input, ByteBuffer output, int flush) {
    if (deflater == null && !finished) {
      deflater = RawDeflater.of(tuning, dictionary);
      framing = header();
    }
    if (!drainFraming(output) || finished || deflater == null) {
      return;
    }
    ByteBuffer piece = input.slice();
    finished = deflater.deflate(piece, output, flush);
    checksum.update(input.slice(input.position(), piece.position()));
    input.position(input.position() + piece.position());
    length += piece.position();
    if (finished) {
      framing = trailer();
      drainFraming(output);
    }
  }

  /** Returns whether there is still room. */
  private boolean drainFraming(ByteBuffer output) {
    while (framing.hasRemaining() && output.hasRemaining()) {
      output.put(framing.get());
    }
    return output.hasRemaining();
  }

  /** See RFC 1950 for zlib, and RFC 1952 for gzip. */
  private ByteBuffer header() {
    ByteBuffer header = ByteBuffer.allocate(10);
    int effort = tuning.strategy() >= Tuning.HUFFMAN_ONLY ? 0 : tuning.level();
    boolean preset = dictionary.length > 0;
    if (format == Format.GZIP) {
      int speed = tuning.level() == 9 ? 2 : effort < 2 ? 4 : 0;
      header.putInt(0x1f8b0800).putInt(0).put((byte) speed).put((byte) 3);
    } else if (format == Format.ZLIB) {
      int speed = effort < 2 ? 0 : effort < 6 ? 1 : effort == 6 ? 2 : 3;
      int bits = ((tuning.windowBits() - 8) << 12) | 0x800 | (speed << 6) | (preset ? 0x20 : 0);
      header.putShort((short) (bits + 31 - bits % 31));
      if (preset) {
        Checksum id = new Adler32();
        id.update(dictionary);
        header.putInt((int) id.getValue());
      }
    }
    return header.flip();
  }

  private ByteBuffer trailer() {
    ByteBuffer trailer = ByteBuffer.allocate(8);
    int sum = (int) checksum.getValue();
    if (format == Format.GZIP) {
      trailer.order(ByteOrder.LITTLE_ENDIAN).putInt(sum).putInt(length);
    } else if (format == Format.ZLIB) {
      trailer.putInt(sum);
    }
    return trailer.flip();
  }

  @Override
  public synchronized void reset() {
    close();
    checksum.reset();
    length = 0;
    finished = false;
  }

  @Override
  public synchronized void close() {
    if (deflater != null) {
      deflater.close();
    }
    deflater = null;
    finished = true;
  }
}
