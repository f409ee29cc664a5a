package dev.gyre.node.engine.realm;

import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.graalvm.shadowed.com.ibm.icu.charset.CharsetCallback;
import org.graalvm.shadowed.com.ibm.icu.charset.CharsetDecoderICU;
import org.graalvm.shadowed.com.ibm.icu.charset.CharsetICU;

/** The converters of the ICU that comes with the engine. Node decodes with the same tables. */
public final class IcuCharsets {
  private IcuCharsets() {}

  /** Returns a decoder that gives U+FFFD for each bad sequence, and tells {@code onError} of it. */
  public static CharsetDecoder newDecoder(String name, Runnable onError) {
    CharsetDecoderICU decoder = (CharsetDecoderICU) CharsetICU.forNameICU(name).newDecoder();
    CharsetCallback.Decoder replace =
        (self, context, in, out, offsets, bad, length, result) -> {
          onError.run();
          out.put('\ufffd');
          return CoderResult.UNDERFLOW;
        };
    decoder.setToUCallback(CoderResult.malformedForLength(1), replace, null);
    decoder.setToUCallback(CoderResult.unmappableForLength(1), replace, null);
    return decoder;
  }
}
