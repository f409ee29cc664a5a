package dev.gyre.node.embed.isolated;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Copies as bytes: a tag, and then a value's own. Whatever is not data goes as a list of data. No
 * class is named, and reading makes nothing but data, within a budget.
 */
// Both ends have the same enums, and every buffer here begins at its array's start.
@SuppressWarnings({"EnumOrdinal", "ByteBufferBackingArray"})
final class Codec {
  private static final int DEEPEST = 1100;
  private static final int OBJECT_BYTES = 20;

  private enum Tag {
    NULL,
    FALSE,
    TRUE,
    INT,
    LONG,
    DOUBLE,
    BIG_INT,
    LATIN_1,
    /** Not UTF-8, which has no form for half of a pair. */
    CHARS,
    BYTES,
    LIST,
    MAP,
    OTHER
  }

  private static final Tag[] TAGS = Tag.values();

  private Codec() {}

  /** Returns a frame for a {@link Pipe}. */
  static ByteBuffer encode(Object message, Function<Object, List<?>> describe) {
    Writer writer = new Writer(describe);
    writer.write(message);
    return writer.out;
  }

  /** Throws a RuntimeException if the frame is malformed, or its value would take too much. */
  static @Nullable Object decode(
      ByteBuffer frame, long budget, Function<List<@Nullable Object>, @Nullable Object> revive) {
    return new Reader(frame, budget, revive).read(0);
  }

  private static final class Writer {
    private final Function<Object, List<?>> describe;
    private ByteBuffer out = ByteBuffer.allocate(256).position(Pipe.HEADER);

    Writer(Function<Object, List<?>> describe) {
      this.describe = describe;
    }

    private ByteBuffer begin(Tag tag, long bytes) {
      if (out.remaining() <= bytes) {
        long size = Math.max(out.position() + bytes + 256, out.position() * 3L / 2);
        out = ByteBuffer.allocate(Math.toIntExact(size)).put(out.flip());
      }
      return out.put((byte) tag.ordinal());
    }

    private ByteBuffer begin(Tag tag, int count, int width) {
      return begin(tag, Integer.BYTES + (long) count * width).putInt(count);
    }

    void write(@Nullable Object value) {
      if (value == null) {
        begin(Tag.NULL, 0);
      } else if (value instanceof String text) {
        writeText(text);
      } else if (value instanceof Integer number) {
        begin(Tag.INT, Integer.BYTES).putInt(number);
      } else if (value instanceof Enum<?> constant) {
        write(constant.ordinal());
      } else if (value instanceof Long number) {
        begin(Tag.LONG, Long.BYTES).putLong(number);
      } else if (value instanceof Double number) {
        begin(Tag.DOUBLE, Double.BYTES).putDouble(number);
      } else if (value instanceof Boolean truth) {
        begin(truth ? Tag.TRUE : Tag.FALSE, 0);
      } else if (value instanceof byte[] bytes) {
        begin(Tag.BYTES, bytes.length, 1).put(bytes);
      } else if (value instanceof BigInteger number) {
        byte[] bytes = number.toByteArray();
        begin(Tag.BIG_INT, bytes.length, 1).put(bytes);
      } else if (value instanceof Map<?, ?> map) {
        begin(Tag.MAP, map.size(), 0);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          write(entry.getKey());
          write(entry.getValue());
        }
      } else {
        List<?> elements = value instanceof List<?> list ? list : describe.apply(value);
        begin(value instanceof List ? Tag.LIST : Tag.OTHER, elements.size(), 0);
        for (Object element : elements) {
          write(element);
        }
      }
    }

    /** The JDK copies and compares Latin-1 text far faster than a loop could look at it. */
    private void writeText(String text) {
      byte[] narrow = text.getBytes(ISO_8859_1);
      if (new String(narrow, ISO_8859_1).equals(text)) {
        begin(Tag.LATIN_1, narrow.length, 1).put(narrow);
      } else {
        begin(Tag.CHARS, text.length(), 2).asCharBuffer().put(text);
        out.position(out.position() + 2 * text.length());
      }
    }
  }

  private static final class Reader {
    private final ByteBuffer in;
    private final Function<List<@Nullable Object>, @Nullable Object> revive;
    private long budget;

    Reader(ByteBuffer in, long budget, Function<List<@Nullable Object>, @Nullable Object> revive) {
      this.in = in;
      this.budget = budget;
      this.revive = revive;
    }

    @Nullable Object read(int depth) {
      budget -= OBJECT_BYTES;
      if (depth > DEEPEST || budget < 0) {
        throw new IllegalArgumentException("a value that is too deep or too large");
      }
      return switch (TAGS[in.get()]) {
        case NULL -> null;
        case FALSE -> false;
        case TRUE -> true;
        case INT -> in.getInt();
        case LONG -> in.getLong();
        case DOUBLE -> in.getDouble();
        case BIG_INT -> new BigInteger(bytes());
        case BYTES -> bytes();
        case LATIN_1 -> {
          int length = count(1);
          yield new String(in.array(), skip(length), length, ISO_8859_1);
        }
        case CHARS -> {
          int length = 2 * count(2);
          yield in.slice(skip(length), length).asCharBuffer().toString();
        }
        case LIST -> list(depth + 1);
        case MAP -> map(depth + 1);
        case OTHER -> revive.apply(list(depth + 1));
      };
    }

    private int count(int width) {
      int count = in.getInt();
      if (count < 0 || count > in.remaining() / width) {
        throw new IllegalArgumentException("a count of " + count);
      }
      return count;
    }

    /** Returns where the bytes began. */
    private int skip(int bytes) {
      return in.position(in.position() + bytes).position() - bytes;
    }

    private byte[] bytes() {
      byte[] bytes = new byte[count(1)];
      in.get(bytes);
      return bytes;
    }

    private List<@Nullable Object> list(int depth) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int left = count(1); left > 0; left--) {
        elements.add(read(depth));
      }
      return Collections.unmodifiableList(elements);
    }

    private Object map(int depth) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (int left = count(2); left > 0; left--) {
        entries.put(read(depth), read(depth));
      }
      return Collections.unmodifiableMap(entries);
    }
  }
}
