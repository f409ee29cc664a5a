package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Inflates. The JDK reads the zlib wrapper itself; gzip's is read here. */
final class Decompressor implements Codec {
  private final Format format;
  private final byte[] dictionary;
  private final int windowBits;
  private final CRC32 checksum = new CRC32();
  private final ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
  private GzipHeader header = new GzipHeader();

  /** Made at the first byte, which may be what tells the format. */
  private @Nullable Inflater inflater;

  private boolean gzip;
  private boolean ended;
  private boolean closed;

  Decompressor(Format format, byte[] dictionary, int windowBits) {
    this.windowBits = windowBits;
    this.format = format;
    this.dictionary = dictionary;
  }

  @Override
  public synchronized void step(ByteBuffer input, ByteBuffer output, int flush)
      throws ZlibException {
    if (closed) {
      return;
    }
    if (inflater == null && input.hasRemaining()) {
      checkWindow(input);
      inflater = open(input.get(input.position()));
    }
    if (inflater != null && gzip) {
      readMembers(inflater, input, output);
    } else if (inflater != null) {
      ended = inflate(inflater, input, output);
    }
    if (flush == FINISH && !ended && output.hasRemaining()) {
      throw ZlibException.truncated();
    }
  }

  /** Refuses a sound zlib header that asks for a larger window than the options allow. */
  private void checkWindow(ByteBuffer input) throws ZlibException {
    int first = input.get(input.position()) & 0xff;
    boolean sound = input.remaining() < 2 || input.getChar(input.position()) % 31 == 0;
    boolean zlib = format != Format.RAW && format != Format.GZIP && first % 16 == 8 && sound;
    if (zlib && first / 16 + 8 > windowBits) {
      throw ZlibException.badData("invalid window size");
    }
  }

  private Inflater open(byte first) {
    gzip = format == Format.GZIP || (format == Format.EITHER && first == 0x1f);
    Inflater opened = new Inflater(gzip || format == Format.RAW);
    if (format == Format.RAW && dictionary.length > 0) {
      opened.setDictionary(dictionary);
    }
    return opened;
  }

  /** A gzip file is any number of members, and then perhaps zeros for padding. */
  private void readMembers(Inflater inflater, ByteBuffer input, ByteBuffer output)
      throws ZlibException {
    ended = ended || readMember(inflater, input, output);
    while (ended && input.hasRemaining() && input.get(input.position()) != 0) {
      inflater.reset();
      resetMember();
      ended = readMember(inflater, input, output);
    }
  }

  /** Returns whether the member is over. */
  private boolean readMember(Inflater inflater, ByteBuffer input, ByteBuffer output)
      throws ZlibException {
    int start = output.position();
    boolean inflated = header.read(input) && inflate(inflater, input, output);
    checksum.update(output.slice(start, output.position() - start));
    while (inflated && trailer.hasRemaining() && input.hasRemaining()) {
      trailer.put(input.get());
    }
    if (trailer.hasRemaining()) {
      return false;
    } else if (trailer.getInt(0) != (int) checksum.getValue()) {
      throw ZlibException.badData("incorrect data check");
    } else if (trailer.getInt(4) != (int) inflater.getBytesWritten()) {
      throw ZlibException.badData("incorrect length check");
    }
    return true;
  }

  /** Returns whether the deflated data is over. */
  private boolean inflate(Inflater inflater, ByteBuffer input, ByteBuffer output)
      throws ZlibException {
    if (inflater.finished()) {
      return true;
    }
    try {
      inflater.setInput(input);
      inflater.inflate(output);
      if (inflater.needsDictionary()) {
        supplyDictionary(inflater);
        inflater.inflate(output);
      }
    } catch (DataFormatException malformed) {
      throw ZlibException.badData(String.valueOf(malformed.getMessage()));
    }
    return inflater.finished();
  }

  private void supplyDictionary(Inflater inflater) throws ZlibException {
    if (dictionary.length == 0) {
      throw ZlibException.needsDictionary("Missing dictionary");
    }
    try {
      inflater.setDictionary(dictionary);
    } catch (IllegalArgumentException mismatch) {
      throw ZlibException.needsDictionary("Bad dictionary");
    }
  }

  private void resetMember() {
    header = new GzipHeader();
    checksum.reset();
    trailer.clear();
    ended = false;
  }

  @Override
  public synchronized void reset() {
    if (inflater != null) {
      inflater.end();
    }
    inflater = null;
    resetMember();
  }

  @Override
  public synchronized void close() {
    closed = true;
    reset();
  }
}
