package dev.gyre.node.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one runtime's output goes. As a function it takes a descriptor's number and bytes. */
record Sinks(OutputStream out, OutputStream err) implements JavaFunction {
  static Sinks of(Logger logger) {
    return new Sinks(
        new LogStream(logger, Logger.Level.INFO), new LogStream(logger, Logger.Level.WARNING));
  }

  @Override
  public @Nullable Object call(List<@Nullable Object> arguments) throws IOException {
    OutputStream sink = Integer.valueOf(1).equals(arguments.get(0)) ? out : err;
    sink.write((byte[]) requireNonNull(arguments.get(1)));
    sink.flush();
    return null;
  }

  /** Makes a log record of each write of one runtime. One console call is one write. */
  private static final class LogStream extends OutputStream {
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
}
