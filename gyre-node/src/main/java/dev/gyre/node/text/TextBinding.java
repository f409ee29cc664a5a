package dev.gyre.node.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;

/** The codecs behind TextEncoder and TextDecoder. Text to encode has no lone surrogates. */
public final class TextBinding implements OldBinding {
  public TextBinding(Host unused) {}

  @Override
  public void export(Exports exports) {
    exports.function("encode", args -> args.string(0).getBytes(UTF_8));
    exports.function("encodeInto", args -> encodeInto(args.string(0), args.bytes(1)));
    exports.function("newDecoder", args -> Decoder.of(args.string(0), args.bool(1)));
    exports.function("unfinished", args -> args.token(0, Decoder.class).unfinished());
    exports.function(
        "decode", args -> args.token(0, Decoder.class).decode(args.bytes(1), args.bool(2)));
  }

  private static List<Integer> encodeInto(String text, ByteBuffer out) {
    CharBuffer in = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(in, out, true);
    return List.of(in.position(), out.position());
  }
}
