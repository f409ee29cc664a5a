package dev.gyre.os;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The times to give a file. One that is null is left as it is. */
public record FileTimes(@Nullable Instant accessed, @Nullable Instant modified) {
  private static final long OMIT = (1L << 30) - 2;

  byte[] toStruct() {
    ByteBuffer times = Libc.struct(32);
    for (Instant time : new Instant[] {accessed, modified}) {
      times.putLong(time == null ? 0 : time.getEpochSecond());
      times.putLong(time == null ? OMIT : time.getNano());
    }
    return Libc.bytesOf(times);
  }
}
