package dev.gyre.node.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Decodes a stream in pieces, and treats bad bytes as the Encoding Standard says. */
final class Decoder {
  private static final char REPLACEMENT = 0xfffd;

  private final CharsetDecoder decoder;
  private final boolean fatal;

  /** The web reads the gaps in the single-byte Windows code pages as control characters. */
  private final boolean passesControls;

  /** The start of a character that the last piece did not finish. */
  private byte[] unfinished = {};

  Decoder(Charset charset, boolean fatal) {
    this.decoder = charset.newDecoder();
    this.fatal = fatal;
    this.passesControls = charset.name().startsWith("windows-12") || charset.name().endsWith("874");
  }

  /** Returns null if errors are fatal and there is one. That, or a last piece, ends the stream. */
  @Nullable String decode(ByteBuffer piece, boolean last) {
    ByteBuffer in = piece;
    if (unfinished.length > 0) {
      in = ByteBuffer.allocate(unfinished.length + piece.remaining());
      in.put(unfinished).put(piece).flip();
    }
    String text = decodeAll(in, last);
    unfinished = new byte[text == null ? 0 : in.remaining()];
    in.get(unfinished);
    if (last || text == null) {
      decoder.reset();
    }
    return text;
  }

  private @Nullable String decodeAll(ByteBuffer in, boolean last) {
    // None of these encodings gives more than one char for a byte.
    CharBuffer out = CharBuffer.allocate(in.remaining());
    for (CoderResult result = decoder.decode(in, out, last);
        result.isError();
        result = decoder.decode(in, out, last)) {
      int first = in.get(in.position()) & 0xff;
      boolean control = passesControls && first < 0xa0;
      if (fatal && !control) {
        return null;
      }
      out.put(control ? (char) first : REPLACEMENT);
      in.position(in.position() + badLength(first, result.length(), in));
    }
    return out.flip().toString();
  }

  /** Around surrogates, the JDK skips bytes that the standard reads again. */
  private int badLength(int first, int reported, ByteBuffer in) {
    Charset charset = decoder.charset();
    if (charset.equals(UTF_8)) {
      return first == 0xed && reported > 1 && (in.get(in.position() + 1) & 0xff) >= 0xa0
          ? 1
          : reported;
    }
    return reported == 4 && (charset.equals(UTF_16LE) || charset.equals(UTF_16BE)) ? 2 : reported;
  }
}
