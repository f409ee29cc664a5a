package dev.gyre.loop.world;

/** Blocking work, as a {@link World} sees it. */
public interface Work {
  /** Does the work and keeps its result. It is called once, on any thread, and never throws. */
  void perform();

  /** Returns whether this is about one system call, which Node would finish within a turn. */
  boolean isBrief();
}
