package dev.gyre.node.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The codecs behind TextEncoder and TextDecoder. Text to encode has no lone surrogates. */
@Binding("text")
final class TextBinding {
  @Js
  static byte[] encode(String text) {
    return text.getBytes(UTF_8);
  }

  @Js
  static Decoder newDecoder(String encoding, boolean fatal) {
    return Decoder.of(encoding, fatal);
  }

  /** Returns the start of a character that the last piece did not finish. */
  @Js
  static byte[] unfinished(Decoder decoder) {
    return decoder.unfinished();
  }

  /** Returns nothing for a fatal error. */
  @Js
  static @Nullable String decode(Decoder decoder, ByteBuffer bytes, boolean last) {
    return decoder.decode(bytes, last);
  }

  /** Returns how many characters it read, and how many bytes it wrote. */
  @Js
  static List<Integer> encodeInto(String text, ByteBuffer out) {
    CharBuffer in = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(in, out, true);
    return List.of(in.position(), out.position());
  }
}
