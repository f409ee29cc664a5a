package dev.gyre.node.text;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes ISO-2022-JP, in which escape sequences switch between sets. Errors fall as in Node. */
final class Iso2022JpDecoder extends Decoder {
  private enum Script {
    ASCII,
    ROMAN,
    KATAKANA,
    KANJI
  }

  private static final int ESCAPE = 0x1b;
  private static final Map<String, Script> SWITCHES =
      Map.of(
          "(B", Script.ASCII,
          "(H", Script.ROMAN,
          "(J", Script.ROMAN,
          "(I", Script.KATAKANA,
          "$@", Script.KANJI,
          "$B", Script.KANJI,
          "&@", Script.KANJI);
  private static final Set<String> BEGINNINGS =
      Set.of("", "$", "$(", "$)", "$*", "$+", "%", "%/", "&", "(", ".");

  /** The sequences of other variants of ISO 2022. Each is one error, not an error and some text. */
  private static final String FOREIGN =
      "\\$(\\([@-EG-M]|\\)[ACEG]|\\*H|\\+[I-M]|A)|%(/[@AC-F]|B)|\\([@AC-GKR]|\\.[AF]|O";

  private final Decoder shiftJis = new MultiByteDecoder("shift_jis", false);
  private Script script = Script.ASCII;

  /** Two switches with nothing between them could hide text from a filter, and are an error. */
  private boolean justSwitched;

  Iso2022JpDecoder(boolean fatal) {
    super(fatal);
  }

  @Override
  @Nullable String read(ByteBuffer in, boolean last) {
    StringBuilder text = new StringBuilder();
    while (in.hasRemaining()) {
      int start = in.position();
      int first = in.get() & 0xff;
      if (first == ESCAPE ? readEscape(in, text) : readCharacter(first, in, text)) {
        continue;
      } else if (last) {
        text.append(REPLACEMENT);
      } else {
        in.position(start);
      }
      break;
    }
    String result = text.toString();
    return fatal && result.indexOf(REPLACEMENT) >= 0 ? null : result;
  }

  /** Returns false if the input ends within the sequence. */
  private boolean readEscape(ByteBuffer in, StringBuilder text) {
    int start = in.position();
    String sequence = "";
    while (BEGINNINGS.contains(sequence)) {
      if (!in.hasRemaining()) {
        return false;
      }
      sequence += (char) (in.get() & 0xff);
    }
    Script next = SWITCHES.get(sequence);
    if (next == null || justSwitched) {
      text.append(REPLACEMENT);
    }
    justSwitched = next != null && !justSwitched;
    if (next != null) {
      script = next;
    } else if (!sequence.matches(FOREIGN)) {
      in.position(start);
    }
    return true;
  }

  /** Returns false if the input ends within the character. */
  private boolean readCharacter(int first, ByteBuffer in, StringBuilder text) {
    justSwitched = false;
    if ((first == '\r' || first == '\n') && script != Script.ROMAN) {
      script = Script.ASCII;
    }
    if (isShift(first)) {
      text.append(REPLACEMENT);
    } else if (script != Script.KANJI) {
      text.append(single(first));
    } else if (in.hasRemaining()) {
      text.append(kanji(first, in));
    } else {
      return false;
    }
    return true;
  }

  private char single(int code) {
    if (script == Script.KATAKANA) {
      return code >= 0x21 && code <= 0x5f ? (char) (0xff40 + code) : REPLACEMENT;
    } else if (script == Script.ROMAN && (code == '\\' || code == '~')) {
      return code == '~' ? '\u203e' : '\u00a5';
    }
    return code < 0x80 ? (char) code : REPLACEMENT;
  }

  private char kanji(int row, ByteBuffer in) {
    int cell = in.get(in.position()) & 0xff;
    if (!isGraphic(row) || !isGraphic(cell)) {
      // A byte that could begin something is read again.
      if (!isGraphic(cell) && !isShift(cell) && cell != ESCAPE) {
        in.get();
      }
      return REPLACEMENT;
    }
    in.get();
    // Shift_JIS has the same table, with two rows folded under each lead byte.
    int lead = (row + 1) / 2 + (row < 0x5f ? 0x70 : 0xb0);
    int trail = cell + (row % 2 == 0 ? 0x7e : cell < 0x60 ? 0x1f : 0x20);
    String found = shiftJis.decode(ByteBuffer.wrap(new byte[] {(byte) lead, (byte) trail}), true);
    return found == null ? REPLACEMENT : found.charAt(0);
  }

  private static boolean isGraphic(int code) {
    return code >= 0x21 && code <= 0x7e;
  }

  private static boolean isShift(int code) {
    return code == 0x0e || code == 0x0f;
  }

  @Override
  void reset() {
    script = Script.ASCII;
    justSwitched = false;
  }
}
