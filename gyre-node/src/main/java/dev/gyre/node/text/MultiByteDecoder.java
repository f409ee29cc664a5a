package dev.gyre.node.text;

import dev.gyre.node.engine.realm.IcuCharsets;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** Decodes the legacy encodings of Chinese, Japanese and Korean. */
final class MultiByteDecoder extends Decoder {
  private final CharsetDecoder decoder;
  private boolean failed;

  MultiByteDecoder(String encoding, boolean fatal) {
    super(fatal);
    decoder = IcuCharsets.newDecoder(encoding, () -> failed = true);
  }

  @Override
  @Nullable String read(ByteBuffer in, boolean last) {
    CharBuffer out = CharBuffer.allocate(in.remaining() + 2);
    decoder.decode(in, out, false);
    if (last) {
      // ICU has its own copy of an unfinished character, which the flush reports.
      decoder.decode(ByteBuffer.allocate(0), out, true);
      decoder.flush(out);
    }
    return failed && fatal ? null : out.flip().toString();
  }

  @Override
  void reset() {
    failed = false;
    decoder.reset();
  }
}
