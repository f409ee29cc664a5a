package dev.gyre.os;

import java.nio.ByteBuffer;

/** Terminals: their size, and whether they pass each key on as it is. */
public final class Terminals {
  /** A terminal's size, in characters. */
  public record Size(int columns, int rows) {}

  private static final long GET_SETTINGS = 0x5401;
  private static final long SET_SETTINGS = 0x5402;
  private static final long GET_SIZE = 0x5413;
  private static final int SETTINGS_SIZE = 64;

  /** BRKINT, INPCK, ISTRIP, ICRNL and IXON. */
  private static final int INPUT_CHANGES = 0x2 | 0x10 | 0x20 | 0x100 | 0x400;

  /** ISIG, ICANON, ECHO and IEXTEN. */
  private static final int LINE_EDITING = 0x1 | 0x2 | 0x8 | 0x8000;

  private static final int NEWLINE_RETURNS = 0x4;
  private static final int EIGHT_BITS = 0x30;
  private static final int READ_TIMEOUT_AT = 17 + 5;
  private static final int LEAST_READ_AT = 17 + 6;

  private Terminals() {}

  public static boolean isTerminal(int fd) {
    return Libc.ioctl(fd, GET_SETTINGS, new byte[SETTINGS_SIZE]) == 0;
  }

  public static Size size(int fd) throws SystemException {
    ByteBuffer size = Libc.struct(8);
    Libc.call(() -> Libc.ioctl(fd, GET_SIZE, Libc.bytesOf(size)));
    return new Size(Short.toUnsignedInt(size.getShort(2)), Short.toUnsignedInt(size.getShort(0)));
  }

  /** Turns off echo, line editing and the keys that send signals. Returns what undoes that. */
  public static Runnable makeRaw(int fd) throws SystemException {
    byte[] before = new byte[SETTINGS_SIZE];
    Libc.call(() -> Libc.ioctl(fd, GET_SETTINGS, before));
    ByteBuffer raw = Libc.struct(SETTINGS_SIZE).put(before);
    raw.putInt(0, raw.getInt(0) & ~INPUT_CHANGES)
        .putInt(4, raw.getInt(4) | NEWLINE_RETURNS)
        .putInt(8, raw.getInt(8) | EIGHT_BITS)
        .putInt(12, raw.getInt(12) & ~LINE_EDITING)
        .put(READ_TIMEOUT_AT, (byte) 0)
        .put(LEAST_READ_AT, (byte) 1);
    Libc.call(() -> Libc.ioctl(fd, SET_SETTINGS, Libc.bytesOf(raw)));
    // If this fails the terminal is gone, and there is nothing to put back.
    return () -> Libc.ioctl(fd, SET_SETTINGS, before);
  }
}
