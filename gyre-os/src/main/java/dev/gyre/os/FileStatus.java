package dev.gyre.os;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;

/**
 * What stat(2) tells of a file.
 *
 * @param times of access, modification, change and birth
 */
public record FileStatus(
    long dev,
    int mode,
    long nlink,
    long uid,
    long gid,
    long rdev,
    long blockSize,
    long ino,
    long size,
    long blocks,
    List<Instant> times) {
  public static final int PIPE = 0010000;
  public static final int CHARACTER_DEVICE = 0020000;
  public static final int DIRECTORY = 0040000;
  public static final int REGULAR = 0100000;
  public static final int LINK = 0120000;
  public static final int SOCKET = 0140000;

  private static final int TYPE = 0170000;
  private static final int ALL_FIELDS = 0xFFF;
  private static final int STATX_SIZE = 256;

  static FileStatus read(int directory, byte[] path, int flags) throws SystemException {
    ByteBuffer statx = Libc.struct(STATX_SIZE);
    Libc.call(() -> Libc.statx(directory, path, flags, ALL_FIELDS, Libc.bytesOf(statx)));
    return new FileStatus(
        device(statx, 136),
        Short.toUnsignedInt(statx.getShort(28)),
        unsigned(statx, 16),
        unsigned(statx, 20),
        unsigned(statx, 24),
        device(statx, 128),
        unsigned(statx, 4),
        statx.getLong(32),
        statx.getLong(40),
        statx.getLong(48),
        List.of(time(statx, 64), time(statx, 112), time(statx, 96), time(statx, 80)));
  }

  private static long unsigned(ByteBuffer statx, int at) {
    return Integer.toUnsignedLong(statx.getInt(at));
  }

  /** Packs a major and a minor number as makedev(3) does. */
  private static long device(ByteBuffer statx, int at) {
    long major = unsigned(statx, at);
    long minor = unsigned(statx, at + 4);
    return (major & ~0xFFFL) << 32 | (major & 0xFFF) << 8 | (minor & ~0xFFL) << 12 | (minor & 0xFF);
  }

  private static Instant time(ByteBuffer statx, int at) {
    long seconds = statx.getLong(at);
    // A file on tmpfs can be given any date at all.
    long bounded = Math.max(Instant.MIN.getEpochSecond(), seconds);
    return Instant.ofEpochSecond(
        Math.min(Instant.MAX.getEpochSecond(), bounded), unsigned(statx, at + 8));
  }

  /** Returns the bits of the mode that say what kind of file it is, such as {@link #PIPE}. */
  public int type() {
    return mode & TYPE;
  }

  public boolean isSameFileAs(FileStatus other) {
    return dev == other.dev && ino == other.ino;
  }
}
