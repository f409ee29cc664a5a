package dev.gyre.node.fs;

import dev.gyre.loop.world.Clock;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts what a disk keeps about a file to and from JavaScript's numbers. */
final class Fields {
  private static final BigInteger NANOS_A_SECOND = BigInteger.valueOf(1_000_000_000);

  private Fields() {}

  /** Returns the fields of {@code fs.Stats} in order. Times are in ms, or as BigInts in ns. */
  static List<Object> of(FileStatus file, boolean bigint) {
    List<Object> fields =
        numbers(
            bigint,
            file.dev(),
            file.mode(),
            file.nlink(),
            file.uid(),
            file.gid(),
            file.rdev(),
            file.blockSize(),
            file.ino(),
            file.size(),
            file.blocks());
    for (Instant at : file.times()) {
      fields.add(bigint ? nanos(at) : (Object) (at.getEpochSecond() * 1e3 + at.getNano() / 1e6));
    }
    return fields;
  }

  /** Returns the fields of {@code fs.StatFs} in order. */
  static List<Object> of(PathCalls.Space disk, boolean bigint) {
    return numbers(
        bigint,
        disk.type(),
        disk.blockSize(),
        disk.fragmentSize(),
        disk.blocks(),
        disk.freeBlocks(),
        disk.availableBlocks(),
        disk.files(),
        disk.freeFiles());
  }

  private static List<Object> numbers(boolean bigint, long... numbers) {
    List<Object> fields = new ArrayList<>();
    for (long number : numbers) {
      fields.add(bigint ? BigInteger.valueOf(number) : (Object) number);
    }
    return fields;
  }

  private static BigInteger nanos(Instant at) {
    return BigInteger.valueOf(at.getEpochSecond())
        .multiply(NANOS_A_SECOND)
        .add(BigInteger.valueOf(at.getNano()));
  }

  /** Takes seconds since 1970. NaN leaves a time alone, and an infinity means now. */
  static FileTimes times(double accessed, double modified, Clock clock) {
    Instant now = clock.origin().plusNanos(clock.elapsed());
    return new FileTimes(time(accessed, now), time(modified, now));
  }

  private static @Nullable Instant time(double seconds, Instant now) {
    if (!Double.isFinite(seconds)) {
      return Double.isNaN(seconds) ? null : now;
    }
    long limit = Instant.MAX.getEpochSecond();
    long whole = (long) Math.max(-limit / 2.0, Math.min(limit / 2.0, seconds));
    return Instant.ofEpochSecond(whole, (long) (seconds % 1 * 1e9));
  }
}
