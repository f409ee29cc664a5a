package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.Deflater;

/**
 * Deflates, and adds the header and trailer of its format.
 *
 * <p>The JDK's window is always 32 KiB. For a reader that was promised a smaller one, a full flush
 * after each window of input keeps every back-reference within it.
 */
final class Compressor implements Codec {
  private static final int MAX_WINDOW_BITS = 15;
  private static final int NO_FLUSH = 0;

  private final Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
  private final Format format;
  private final int windowBits;
  private final byte[] dictionary;
  private final Checksum checksum;
  private int level;
  private int strategy;

  /** Header or trailer bytes that are yet to be written. */
  private ByteBuffer framing = ByteBuffer.allocate(0);

  private long windowEnd;
  private boolean started;
  private boolean retune;
  private boolean closed;

  Compressor(Format format, int windowBits, byte[] dictionary, int level, int strategy) {
    this.format = format;
    this.windowBits = Math.max(windowBits, 9);
    this.dictionary = dictionary;
    this.checksum = format == Format.GZIP ? new CRC32() : new Adler32();
    tune(level, strategy);
  }

  /** Takes effect at the next step. */
  synchronized void tune(int level, int strategy) {
    this.level = level;
    this.strategy = strategy;
    retune = true;
  }

  @Override
  public synchronized void step(ByteBuffer input, ByteBuffer output, int flush) {
    if (closed) {
      return;
    }
    if (!started) {
      start();
    }
    boolean more = true;
    while (drainFraming(output) && more && !deflater.finished()) {
      more = deflate(input, output, flush);
      if (deflater.finished()) {
        framing = trailer();
      }
    }
  }

  private void start() {
    started = true;
    framing = header();
    windowEnd = windowBits == MAX_WINDOW_BITS ? Long.MAX_VALUE : 1L << windowBits;
    if (usesDictionary()) {
      deflater.setDictionary(dictionary);
    }
  }

  /** A dictionary would be out of a small window's reach, and gzip has no place for one. */
  private boolean usesDictionary() {
    return dictionary.length > 0 && format != Format.GZIP && windowBits == MAX_WINDOW_BITS;
  }

  /** Returns whether there is still room. */
  private boolean drainFraming(ByteBuffer output) {
    while (framing.hasRemaining() && output.hasRemaining()) {
      output.put(framing.get());
    }
    return output.hasRemaining();
  }

  /** Makes one call to the deflater, and returns whether another has work to do. */
  private boolean deflate(ByteBuffer input, ByteBuffer output, int flush) {
    if (retune) {
      applyTuning(output);
      return true;
    }
    long room = windowEnd - deflater.getBytesRead();
    boolean last = input.remaining() <= room && (room > 0 || flush == FINISH);
    ByteBuffer piece = input.slice(input.position(), (int) Math.min(input.remaining(), room));
    deflater.setInput(piece);
    if (last && flush == FINISH) {
      deflater.finish();
    }
    deflater.deflate(output, last ? modeOf(flush) : Deflater.FULL_FLUSH);
    checksum.update(input.slice(input.position(), piece.position()));
    input.position(input.position() + piece.position());
    if (!last && !piece.hasRemaining() && output.hasRemaining()) {
      windowEnd += 1L << windowBits;
    }
    return !last;
  }

  /** The JDK applies a change in a call of its own, which would compress input the old way. */
  private void applyTuning(ByteBuffer output) {
    retune = false;
    deflater.setLevel(level);
    deflater.setStrategy(strategy > Deflater.HUFFMAN_ONLY ? Deflater.DEFAULT_STRATEGY : strategy);
    deflater.setInput(new byte[0]);
    deflater.deflate(output);
  }

  /** The JDK has no partial or block flush. A sync flush gives all that they do. */
  private static int modeOf(int flush) {
    return switch (flush) {
      case NO_FLUSH, FINISH -> Deflater.NO_FLUSH;
      case Deflater.FULL_FLUSH -> Deflater.FULL_FLUSH;
      default -> Deflater.SYNC_FLUSH;
    };
  }

  /** See RFC 1950 for zlib, and RFC 1952 for gzip. */
  private ByteBuffer header() {
    ByteBuffer header = ByteBuffer.allocate(10);
    int effort = strategy >= Deflater.HUFFMAN_ONLY ? 0 : level < 0 ? 6 : level;
    if (format == Format.GZIP) {
      int speed = level == Deflater.BEST_COMPRESSION ? 2 : effort < 2 ? 4 : 0;
      header.putInt(0x1f8b0800).putInt(0).put((byte) speed).put((byte) 3);
    } else if (format == Format.ZLIB) {
      int speed = effort < 2 ? 0 : effort < 6 ? 1 : effort == 6 ? 2 : 3;
      int bits = ((windowBits - 8) << 12) | 0x800 | (speed << 6) | (usesDictionary() ? 0x20 : 0);
      header.putShort((short) (bits + 31 - bits % 31));
      if (usesDictionary()) {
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
      trailer.order(ByteOrder.LITTLE_ENDIAN).putInt(sum).putInt((int) deflater.getBytesRead());
    } else if (format == Format.ZLIB) {
      trailer.putInt(sum);
    }
    return trailer.flip();
  }

  @Override
  public synchronized void reset() {
    deflater.reset();
    checksum.reset();
    started = false;
  }

  @Override
  public synchronized void close() {
    closed = true;
    deflater.end();
  }
}
