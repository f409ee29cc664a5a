package dev.gyre.trace.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;

/**
 * Hands on each write as text. A character that is split between two writes goes with the second.
 */
final class Capture extends OutputStream {
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final Consumer<String> sink;
  private ByteBuffer rest = ByteBuffer.allocate(0);

  Capture(Consumer<String> sink) {
    this.sink = sink;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    rest =
        ByteBuffer.allocate(rest.remaining() + length).put(rest).put(bytes, offset, length).flip();
    CharBuffer text = CharBuffer.allocate(rest.remaining());
    decoder.decode(rest, text, false);
    if (text.position() > 0) {
      sink.accept(text.flip().toString());
    }
  }
}
