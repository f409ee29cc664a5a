package dev.gyre.node.url;

import dev.gyre.node.engine.realm.Unicode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives a URL's host its one written form. Each method returns null for what is no host. */
final class Hosts {
  private static final String NEVER = "\0\t\n\r #/:<>?@[\\]^|";
  private static final long NO_NUMBER = -1;
  private static final long TOO_LARGE = 1L << 32;
  private static final int PIECES = 8;

  private Hosts() {}

  static @Nullable String parse(String text, boolean isSpecial) {
    if (text.startsWith("[")) {
      return text.endsWith("]") ? ipv6(text.substring(1, text.length() - 1)) : null;
    } else if (!isSpecial) {
      return isForbidden(text, false) ? null : Percent.CONTROLS.encode(text);
    }
    String domain = isPlain(text) ? text : toAscii(Percent.decode(text));
    if (domain == null || domain.isEmpty() || isForbidden(domain, true)) {
      return null;
    }
    String labels = domain.endsWith(".") ? domain.substring(0, domain.length() - 1) : domain;
    return endsInNumber(labels) ? ipv4(labels) : domain;
  }

  static @Nullable String toAscii(String domain) {
    String lower = domain.toLowerCase(Locale.ROOT);
    boolean isAscii = domain.chars().allMatch(c -> c < 0x80) && !lower.contains("xn--");
    return isAscii ? lower : Unicode.domainToAscii(domain);
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < 'a' || c > 'z') && (c < '-' || c > '9')) {
        return false;
      }
    }
    return !text.contains("xn--");
  }

  private static boolean isForbidden(String text, boolean isDomain) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < 'a' || c > 'z')
          && (NEVER.indexOf(c) >= 0 || (isDomain && (c < ' ' || c == '%' || c == 0x7f)))) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsInNumber(String labels) {
    int last = labels.lastIndexOf('.') + 1;
    if (last == labels.length() || !Character.isDigit(labels.charAt(last))) {
      return false;
    }
    String label = labels.substring(last);
    return digits(label, 10) != NO_NUMBER || number(label) != NO_NUMBER;
  }

  /** The last of fewer than four numbers fills the bytes that are left. */
  private static @Nullable String ipv4(String labels) {
    String[] parts = labels.split("\\.", -1);
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
      long number = number(parts[i]);
      if (i > 3 || number == NO_NUMBER || number >= 1L << bits) {
        return null;
      }
      address = address << bits | number;
    }
    StringJoiner written = new StringJoiner(".");
    for (int shift = 24; shift >= 0; shift -= 8) {
      written.add(Long.toString(address >> shift & 0xff));
    }
    return written.toString();
  }

  private static long number(String part) {
    if (part.startsWith("0x")) {
      return digits(part.substring(2), 16);
    }
    return part.isEmpty() ? NO_NUMBER : digits(part, part.startsWith("0") ? 8 : 10);
  }

  /** Returns a negative number if there is any other character, and at most 2^32. */
  static long digits(String text, int radix) {
    long number = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!HexFormat.isHexDigit(c) || HexFormat.fromHexDigit(c) >= radix) {
        return NO_NUMBER;
      }
      number = Math.min(TOO_LARGE, number * radix + HexFormat.fromHexDigit(c));
    }
    return number;
  }

  private static @Nullable String ipv6(String text) {
    int gap = text.indexOf("::");
    List<Long> pieces = pieces(gap < 0 ? text : text.substring(0, gap), gap < 0);
    List<Long> after = pieces(gap < 0 ? "" : text.substring(gap + 2), true);
    if (pieces == null || after == null) {
      return null;
    }
    int missing = PIECES - pieces.size() - after.size();
    if (gap < 0 ? missing != 0 : missing < 1) {
      return null;
    }
    pieces.addAll(Collections.nCopies(missing, 0L));
    pieces.addAll(after);
    StringBuilder written = new StringBuilder(":");
    pieces.forEach(piece -> written.append(Long.toHexString(piece)).append(':'));
    for (int zeros = PIECES; zeros > 1; zeros--) {
      int run = written.indexOf(":0".repeat(zeros) + ":");
      if (run >= 0) {
        int end = run + 2 * zeros + 1;
        return "[%s::%s]"
            .formatted(
                written.substring(Math.min(1, run), run),
                written.substring(end, Math.max(end, written.length() - 1)));
      }
    }
    return "[" + written.substring(1, written.length() - 1) + "]";
  }

  /** An address may end in the four decimal numbers of IPv4. */
  private static @Nullable List<Long> pieces(String text, boolean isTheEnd) {
    List<Long> pieces = new ArrayList<>();
    String[] parts = text.isEmpty() ? new String[0] : text.split(":", -1);
    for (int i = 0; i < parts.length; i++) {
      String part = parts[i];
      if (!part.isEmpty() && part.length() <= 4 && digits(part, 16) != NO_NUMBER) {
        pieces.add(digits(part, 16));
      } else if (isTheEnd && i == parts.length - 1 && part.equals(ipv4(part))) {
        String[] bytes = part.split("\\.", -1);
        pieces.add(number(bytes[0]) << 8 | number(bytes[1]));
        pieces.add(number(bytes[2]) << 8 | number(bytes[3]));
      } else {
        return null;
      }
    }
    return pieces;
  }
}
