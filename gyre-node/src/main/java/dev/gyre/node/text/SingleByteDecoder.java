package dev.gyre.node.text;

import dev.gyre.node.engine.realm.IcuCharsets;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decodes by a table of 256 characters, which is the one in the Encoding Standard. */
final class SingleByteDecoder extends Decoder {
  private static final Map<String, char[]> TABLES = new ConcurrentHashMap<>();

  private final char[] table;

  SingleByteDecoder(String encoding, boolean fatal) {
    super(fatal);
    table = TABLES.computeIfAbsent(encoding, SingleByteDecoder::tableOf);
  }

  @Override
  @Nullable String read(ByteBuffer in, boolean last) {
    char[] text = new char[in.remaining()];
    for (int i = 0; i < text.length; i++) {
      text[i] = table[in.get() & 0xff];
      if (fatal && text[i] == REPLACEMENT) {
        return null;
      }
    }
    return new String(text);
  }

  private static char[] tableOf(String encoding) {
    byte[] all = new byte[256];
    for (int i = 0; i < all.length; i++) {
      all[i] = (byte) i;
    }
    char[] table = decodeAsVendor(encoding, all);
    for (char i = 0; i < table.length; i++) {
      // The web reads the gaps below 0xa0 in the Windows code pages as control characters.
      if (i < 0x80 || (i < 0xa0 && table[i] == REPLACEMENT)) {
        table[i] = i;
      } else if (encoding.equals("x-user-defined")) {
        table[i] = (char) (0xf700 + i);
      }
    }
    String changes = changesTo(encoding);
    for (int i = 0; i < changes.length(); i += 2) {
      table[changes.charAt(i)] = changes.charAt(i + 1);
    }
    return table;
  }

  private static char[] decodeAsVendor(String encoding, byte[] bytes) {
    String name =
        switch (encoding) {
          case "iso-8859-8-i" -> "iso-8859-8";
          case "x-user-defined" -> "iso-8859-1";
          default -> encoding;
        };
    if (Charset.isSupported(name)) {
      return new String(bytes, Charset.forName(name)).toCharArray();
    }
    CharBuffer table = CharBuffer.allocate(bytes.length);
    IcuCharsets.newDecoder(name, () -> {}).decode(ByteBuffer.wrap(bytes), table, true);
    return table.array();
  }

  /** Returns each byte that the web reads otherwise than the vendor, and then its character. */
  private static String changesTo(String encoding) {
    return switch (encoding) {
      case "koi8-u" -> "\u00ae\u045e\u00be\u040e";
      case "windows-1255" -> "\u00ca\u05ba";
      default -> "";
    };
  }
}
