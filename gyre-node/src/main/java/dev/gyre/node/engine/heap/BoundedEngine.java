package dev.gyre.node.engine.heap;

import dev.gyre.node.engine.inspector.Inspector;
import dev.gyre.node.engine.realm.Engine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An engine that refuses any one value too large for a heap limit, before it allocates that. */
public final class BoundedEngine extends Engine {
  private static final long LONGEST_STRING = 536_870_888;
  private static final long LONGEST_BUFFER = Integer.MAX_VALUE - 8;

  public BoundedEngine(long heapBytes, int bigIntBits, @Nullable Inspector inspector) {
    this(Use.MANY_RUNS, heapBytes, bigIntBits, inspector);
  }

  /** Returns one for the only runtime of a JVM, whose compiler waits until that has earned it. */
  public static BoundedEngine alone(long heapBytes, int bigIntBits) {
    return new BoundedEngine(Use.ONE_PROGRAM, heapBytes, bigIntBits, null);
  }

  /** A string may take two bytes a character, and twice that while it is built. */
  private BoundedEngine(Use use, long heapBytes, int bigIntBits, @Nullable Inspector inspector) {
    super(
        use,
        Map.of(
            "js.string-length-limit", "" + Math.min(LONGEST_STRING, heapBytes / 4),
            "js.max-typed-array-length", "" + Math.min(LONGEST_BUFFER, heapBytes)),
        bigIntBits,
        inspector);
  }
}
