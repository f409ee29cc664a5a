package dev.gyre.node.machine.disk;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells of the changes that the program itself makes to its disk. Any thread may use it. */
public final class Changes {
  /** Hears of a change, on the thread that made it. */
  interface Listener {
    /**
     * Hears of one entry.
     *
     * @param renamed whether it came or went, rather than being modified
     */
    void changed(Path entry, boolean renamed);
  }

  private volatile @Nullable Listener listener;

  void listen(@Nullable Listener newListener) {
    listener = newListener;
  }

  boolean isHeard() {
    return listener != null;
  }

  public void renamed(Path entry) {
    tell(entry, true);
  }

  public void modified(Path entry) {
    tell(entry, false);
  }

  public void tell(Path entry, boolean renamed) {
    Listener current = listener;
    if (current != null) {
      current.changed(entry, renamed);
    }
  }
}
