package dev.gyre.loop.steering;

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
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * A schedule as a short string: {@code g1.} and then, in base64url, the program's hash (4 bytes),
 * the number of departures, the gap before each, a gap and a length for each delay (all LEB128),
 * and a check byte. One that has limits or rare departures starts with {@code g2.}, and has these
 * straight after the hash, each as a count and as many numbers.
 *
 * @param program a hash of the program that the schedule is for, or 0
 * @param limits what the {@link Subject} needs to end the run as the search did; none if its
 *     defaults will do. None is negative.
 */
public record Token(int program, Schedule schedule, List<Long> limits) {
  private static final String PLAIN = "g1.";
  private static final String EXTENDED = "g2.";

  public Token {
    limits = List.copyOf(limits);
  }

  public Token(int program, Schedule schedule) {
    this(program, schedule, List.of());
  }

  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Token parse(String text) {
    String token = text.strip();
    if (!token.startsWith(PLAIN) && !token.startsWith(EXTENDED)) {
      throw new IllegalArgumentException(
          token.matches("g[0-9]+\\..*")
              ? "The replay token comes from a newer version of Gyre."
              : "That is not a replay token. One starts with \"g1.\" or \"g2.\".");
    }
    boolean isExtended = token.startsWith(EXTENDED);
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(token.substring(PLAIN.length()));
      if (bytes.length > 0) {
        byte[] body = Arrays.copyOf(bytes, bytes.length - 1);
        if (checkByte(body, isExtended) == bytes[body.length]) {
          return read(ByteBuffer.wrap(body), isExtended);
        }
      }
    } catch (IllegalArgumentException | BufferUnderflowException | ArithmeticException damaged) {
      // Reported below, as a wrong check byte is.
    }
    throw new IllegalArgumentException("The replay token is damaged. Was all of it copied?");
  }

  private static Token read(ByteBuffer bytes, boolean isExtended) {
    int program = bytes.getInt();
    List<Long> limits = new ArrayList<>();
    for (long left = isExtended ? readNumber(bytes) : 0; left > 0; left--) {
      limits.add(readNumber(bytes));
    }
    List<Integer> rare = isExtended ? readPositions(bytes) : List.of();
    List<Integer> departures = readPositions(bytes);
    Map<Integer, Long> delays = new HashMap<>();
    for (long moment = 0; bytes.hasRemaining(); ) {
      moment += readNumber(bytes);
      long millis = readNumber(bytes);
      if (millis >= 1L << 42) {
        throw new ArithmeticException();
      }
      delays.put(Math.toIntExact(moment), millis);
    }
    return new Token(program, new Schedule(departures, delays, rare), limits);
  }

  private static List<Integer> readPositions(ByteBuffer bytes) {
    List<Integer> positions = new ArrayList<>();
    long position = 0;
    for (long left = readNumber(bytes); left > 0; left--) {
      position += readNumber(bytes);
      positions.add(Math.toIntExact(position));
    }
    return positions;
  }

  @Override
  public String toString() {
    boolean isExtended = !limits.isEmpty() || !schedule.rareDepartures().isEmpty();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(ByteBuffer.allocate(4).putInt(program).array());
    if (isExtended) {
      writeNumber(out, limits.size());
      limits.forEach(limit -> writeNumber(out, limit));
      writePositions(out, schedule.rareDepartures());
    }
    writePositions(out, schedule.departures());
    long previous = 0;
    for (Map.Entry<Integer, Long> delay : new TreeMap<>(schedule.delays()).entrySet()) {
      writeNumber(out, delay.getKey() - previous);
      writeNumber(out, delay.getValue());
      previous = delay.getKey();
    }
    out.write(checkByte(out.toByteArray(), isExtended));
    return (isExtended ? EXTENDED : PLAIN)
        + Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
  }

  private static void writePositions(ByteArrayOutputStream out, List<Integer> positions) {
    writeNumber(out, positions.size());
    long previous = 0;
    for (long position : positions) {
      writeNumber(out, position - previous);
      previous = position;
    }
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
  private static byte checkByte(byte[] bytes, boolean isExtended) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (byte) (isExtended ? ~crc.getValue() : crc.getValue());
  }
}
