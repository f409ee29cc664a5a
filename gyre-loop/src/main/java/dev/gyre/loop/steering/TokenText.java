package dev.gyre.loop.steering;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.search.Schedule;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Reads and writes {@link Token}s: a version, then fields and a check byte in base64url. */
final class TokenText {
  private static final String COUNTED = "g1.";
  private static final String NAMED = "g2.";

  /** Only a message uses the name of a call, so a long one is cut. */
  private static final int LONGEST_CALL = 24;

  private TokenText() {}

  static Token read(String token) {
    boolean isNamed = token.startsWith(NAMED);
    if (!isNamed && !token.startsWith(COUNTED)) {
      throw new IllegalArgumentException(
          token.matches("g[0-9]+\\..*")
              ? "The replay token comes from a newer version of Gyre."
              : "That is not a replay token. One starts with \"g1.\" or \"g2.\".");
    }
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(token.substring(NAMED.length()));
      if (bytes.length > 0) {
        byte[] body = Arrays.copyOf(bytes, bytes.length - 1);
        if (checkByte(body, isNamed) == bytes[body.length]) {
          return isNamed ? readNamed(ByteBuffer.wrap(body)) : readCounted(ByteBuffer.wrap(body));
        }
      }
    } catch (IllegalArgumentException | BufferUnderflowException | ArithmeticException damaged) {
      // Reported below, as a wrong check byte is.
    }
    throw new IllegalArgumentException("The replay token is damaged. Was all of it copied?");
  }

  private static Token readCounted(ByteBuffer bytes) {
    int program = bytes.getInt();
    List<Integer> departures = new ArrayList<>();
    long position = 0;
    for (long left = readNumber(bytes); left > 0; left--) {
      position += readNumber(bytes);
      departures.add(Math.toIntExact(position));
    }
    Map<Integer, Long> delays = new HashMap<>();
    for (long moment = 0; bytes.hasRemaining(); ) {
      moment += readNumber(bytes);
      delays.put(Math.toIntExact(moment), readMillis(bytes));
    }
    return new Token.Counted(program, new Schedule(departures, delays));
  }

  private static Token readNamed(ByteBuffer bytes) {
    int program = bytes.getInt();
    int ending = bytes.getInt();
    int output = bytes.getInt();
    List<Mark> marks = new ArrayList<>();
    String call = "";
    for (long left = readNumber(bytes); left > 0; left--) {
      int length = Byte.toUnsignedInt(bytes.get());
      if (length > 0) {
        byte[] word = new byte[length - 1];
        bytes.get(word);
        call = new String(word, UTF_8);
      }
      marks.add(new Mark(call, bytes.getInt(), readMillis(bytes)));
    }
    List<Long> limits = new ArrayList<>();
    while (bytes.hasRemaining()) {
      limits.add(readNumber(bytes));
    }
    return new Token.Named(program, marks, ending, output, limits);
  }

  static String write(Token.Named token) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List.of(token.program(), token.ending(), token.output()).forEach(hash -> writeHash(out, hash));
    writeNumber(out, token.marks().size());
    String call = "";
    for (Mark mark : token.marks()) {
      if (mark.call().equals(call)) {
        out.write(0);
      } else {
        call = mark.call();
        byte[] word = call.substring(0, Math.min(call.length(), LONGEST_CALL)).getBytes(UTF_8);
        out.write(word.length + 1);
        out.writeBytes(word);
      }
      writeHash(out, mark.name());
      writeNumber(out, mark.millis());
    }
    token.limits().forEach(limit -> writeNumber(out, limit));
    out.write(checkByte(out.toByteArray(), true));
    return NAMED + Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
  }

  private static void writeHash(ByteArrayOutputStream out, int hash) {
    out.writeBytes(ByteBuffer.allocate(4).putInt(hash).array());
  }

  private static void writeNumber(ByteArrayOutputStream out, long number) {
    long rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write((int) (rest | 0x80));
    }
    out.write((int) rest);
  }

  private static long readMillis(ByteBuffer bytes) {
    long millis = readNumber(bytes);
    if (millis >= 1L << 42) {
      throw new ArithmeticException();
    }
    return millis;
  }

  private static long readNumber(ByteBuffer bytes) {
    long number = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      byte next = bytes.get();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new ArithmeticException();
  }

  /** It differs by version, so that a slip in the prefix gives no other schedule. */
  private static byte checkByte(byte[] bytes, boolean isNamed) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (byte) (isNamed ? ~crc.getValue() : crc.getValue());
  }
}
