package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Checks and skips the header of a gzip member (RFC 1952), however it is cut into chunks. */
final class GzipHeader {
  /** In the order they come. */
  private enum Field {
    MAGIC(2, 0),
    METHOD_AND_FLAGS(2, 0),
    TIME_AND_SYSTEM(6, 0),
    EXTRA_LENGTH(2, 4),
    EXTRA(0, 4),
    NAME(0, 8),
    COMMENT(0, 16),
    CHECKSUM(2, 2),
    END(0, 0);

    private final int size;

    /** The flag that says it is there, or 0 if it always is. */
    private final int flag;

    Field(int size, int flag) {
      this.size = size;
      this.flag = flag;
    }
  }

  private static final Field[] FIELDS = Field.values();

  private final CRC32 checksum = new CRC32();
  private int index;
  private int flags;
  private int left = Field.MAGIC.size;

  /** The last two bytes, as a little-endian number. */
  private int pair;

  /** Returns whether the whole header has been read. */
  boolean read(ByteBuffer input) throws ZlibException {
    while (FIELDS[index] != Field.END && input.hasRemaining()) {
      Field field = FIELDS[index];
      int next = input.get() & 0xFF;
      pair = (pair >> 8) | (next << 8);
      if (field != Field.CHECKSUM) {
        checksum.update(next);
      }
      boolean text = field == Field.NAME || field == Field.COMMENT;
      if (text ? next == 0 : --left == 0) {
        check(field);
        advance();
      }
    }
    return FIELDS[index] == Field.END;
  }

  private void check(Field field) throws ZlibException {
    if (field == Field.MAGIC && pair != 0x8b1f) {
      throw ZlibException.badData("incorrect header check");
    } else if (field == Field.CHECKSUM && pair != (checksum.getValue() & 0xFFFF)) {
      throw ZlibException.badData("header crc mismatch");
    } else if (field == Field.METHOD_AND_FLAGS) {
      flags = pair >> 8;
      if ((pair & 0xFF) != 8) {
        throw ZlibException.badData("unknown compression method");
      } else if ((flags & 0xE0) != 0) {
        throw ZlibException.badData("unknown header flags set");
      }
    }
  }

  private void advance() {
    Field field;
    do {
      field = FIELDS[++index];
      left = field == Field.EXTRA ? pair : field.size;
    } while ((flags & field.flag) != field.flag || (field == Field.EXTRA && left == 0));
  }
}
