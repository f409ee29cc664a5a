package dev.gyre.node.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.lang.System.Logger;

/** Makes a log record of each write. One console call is one write. */
final class LogStream extends OutputStream {
  private final Logger logger;
  private final Logger.Level level;

  LogStream(Logger logger, Logger.Level level) {
    this.logger = logger;
    this.level = level;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    boolean endsLine = length > 0 && bytes[offset + length - 1] == '\n';
    logger.log(level, new String(bytes, offset, endsLine ? length - 1 : length, UTF_8));
  }

  @Override
  public void write(int single) {
    write(new byte[] {(byte) single}, 0, 1);
  }
}
