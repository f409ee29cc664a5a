package dev.gyre.trace;

/**
 * Where a trace stops a program that may never end.
 *
 * @param callbacks how many may run; twice as many may be scheduled
 * @param statements how many of the program's own one callback may run
 * @param output how many megabytes it may print, where a write counts as 100 bytes at least
 * @param seconds how long it may take by the real clock
 */
public record Limits(long callbacks, long statements, long output, long seconds) {
  public static final Limits DEFAULT = new Limits(200_000, 500_000_000, 32, 60);

  /** For a run that is known to end. */
  public static final Limits NONE =
      new Limits(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

  /** The exit code of a program that a limit stopped, as with the {@code timeout} command. */
  public static final int EXIT_CODE = 124;
}
