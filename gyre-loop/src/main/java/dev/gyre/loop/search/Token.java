package dev.gyre.loop.search;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A schedule as a short string: {@code g1.} and then, in base64url, the program's hash (4 bytes),
 * the number of departures, the gap before each, a gap and a length for each delay (all LEB128),
 * and a check byte.
 *
 * @param program a hash of the program that the schedule is for, or 0
 */
public record Token(int program, Schedule schedule) {
  private static final String PREFIX = "g1.";

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Token parse(String text) {
    String token = text.strip();
    if (!token.startsWith(PREFIX)) {
      throw new IllegalArgumentException(
          token.matches("g[0-9]+\\..*")
              ? "The replay token comes from a newer version of Gyre."
              : "That is not a replay token. One starts with \"" + PREFIX + "\".");
    }
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(token.substring(PREFIX.length()));
      if (bytes.length > 0) {
        byte[] body = Arrays.copyOf(bytes, bytes.length - 1);
        if (checkByte(body) == bytes[body.length]) {
          return read(ByteBuffer.wrap(body));
        }
      }
    } catch (IllegalArgumentException | BufferUnderflowException | ArithmeticException damaged) {
      // Reported below, as a wrong check byte is.
    }
    throw new IllegalArgumentException("The replay token is damaged. Was all of it copied?");
  }

  private static Token read(ByteBuffer bytes) {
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
      delays.put(Math.toIntExact(moment), readNumber(bytes));
    }
    return new Token(program, new Schedule(departures, delays));
  }

  @Override
  public String toString() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(ByteBuffer.allocate(4).putInt(program).array());
    writeNumber(out, schedule.departures().size());
    long previous = 0;
    for (long position : schedule.departures()) {
      writeNumber(out, position - previous);
      previous = position;
    }
    previous = 0;
    for (Map.Entry<Integer, Long> delay : new TreeMap<>(schedule.delays()).entrySet()) {
      writeNumber(out, delay.getKey() - previous);
      writeNumber(out, delay.getValue());
      previous = delay.getKey();
    }
    out.write(checkByte(out.toByteArray()));
    return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
  }

  private static void writeNumber(ByteArrayOutputStream out, long number) {
    long rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write((int) (rest | 0x80));
    }
    out.write((int) rest);
  }

  private static long readNumber(ByteBuffer bytes) {
    long number = 0;
    for (int shift = 0; shift < 42; shift += 7) {
      byte next = bytes.get();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new ArithmeticException();
  }

  private static byte checkByte(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (byte) crc.getValue();
  }
}
