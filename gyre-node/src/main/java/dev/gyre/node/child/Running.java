package dev.gyre.node.child;

import dev.gyre.loop.Handle;
import dev.gyre.node.machine.OsProcess;

/** A child that has started. */
final class Running {
  final OsProcess.Target target;

  /** Keeps the loop alive until the program has heard of its end. */
  final Handle handle;

  /** Run when its pipes have closed as well. */
  final Runnable onClosed;

  Running(OsProcess.Target target, Handle handle, Runnable onClosed) {
    this.target = target;
    this.handle = handle;
    this.onClosed = onClosed;
  }
}
