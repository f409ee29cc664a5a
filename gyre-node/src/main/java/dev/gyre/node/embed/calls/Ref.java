package dev.gyre.node.embed.calls;

/**
 * A JavaScript value that stays in its runtime.
 *
 * @param target what the runtime finds it by
 */
public record Ref(Runner home, Kind kind, Object target) {
  /** What Java may do with it. */
  public enum Kind {
    FUNCTION,
    OBJECT,
    STREAM
  }
}
