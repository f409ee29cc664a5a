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

/** Decodes UTF-8 and UTF-16, and treats bad bytes as the Encoding Standard says. */
final class UnicodeDecoder extends Decoder {
  private final CharsetDecoder decoder;

  UnicodeDecoder(Charset charset, boolean fatal) {
    super(fatal);
    this.decoder = charset.newDecoder();
  }

  @Override
  void reset() {
    decoder.reset();
  }

  @Override
  @Nullable String read(ByteBuffer in, boolean last) {
    // None of these encodings gives more than one char for a byte.
    CharBuffer out = CharBuffer.allocate(in.remaining());
    for (CoderResult result = decoder.decode(in, out, last);
        result.isError();
        result = decoder.decode(in, out, last)) {
      int first = in.get(in.position()) & 0xff;
      if (fatal) {
        return null;
      }
      out.put(REPLACEMENT);
      in.position(in.position() + badLength(first, result.length(), in));
    }
    // The JDK waits for the end of a surrogate in UTF-8, which its second byte already rules out.
    if (in.remaining() == 2 && badLength(in.get(in.position()) & 0xff, 2, in) == 1) {
      in.position(in.limit());
      return fatal ? null : out.put(REPLACEMENT).put(REPLACEMENT).flip().toString();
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
