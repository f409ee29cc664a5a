package dev.gyre.node.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.lang.System.Logger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Makes a log record of each write of one runtime. One console call is one write. */
final class LogStream extends OutputStream {
  private final Logger logger;
  private final Logger.Level level;
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

  /** The start of a character that the last write cut short. */
  private ByteBuffer rest = ByteBuffer.allocate(0);

  LogStream(Logger logger, Logger.Level level) {
    this.logger = logger;
    this.level = level;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    ByteBuffer all = ByteBuffer.allocate(rest.remaining() + length);
    all.put(rest).put(bytes, offset, length).flip();
    CharBuffer decoded = CharBuffer.allocate(all.remaining());
    decoder.decode(all, decoded, false);
    rest = ByteBuffer.allocate(all.remaining()).put(all).flip();
    String text = decoded.flip().toString();
    if (!text.isEmpty()) {
      logger.log(level, text.endsWith("\n") ? text.substring(0, text.length() - 1) : text);
    }
  }

  @Override
  public void write(int single) {
    write(new byte[] {(byte) single}, 0, 1);
  }
}
