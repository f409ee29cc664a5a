package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

/**
 * Something long-lived that keeps the loop alive, such as a socket, or a thread that will post to
 * the loop. Only the loop's thread may use it.
 */
public final class Handle {
  private final Handles handles;
  private final String name;
  private boolean open = true;
  private boolean ref = true;

  Handle(Handles handles, String name) {
    this.handles = handles;
    this.name = name;
  }

  /** Lets the handle keep the loop alive, as a new one does. */
  public Handle ref() {
    update(open, true);
    return this;
  }

  /** Lets the loop end while the handle is still open. */
  public Handle unref() {
    update(open, false);
    return this;
  }

  /** Closes the handle, which as in libuv takes the loop one more turn. Again does nothing. */
  public void close() {
    if (isOpen()) {
      handles.owePhase();
    }
    update(false, ref);
  }

  /**
   * Closes the handle, and runs {@code callback} in the next close phase.
   *
   * @throws IllegalStateException if it is already closed
   */
  public void close(Runnable callback) {
    requireNonNull(callback, "callback");
    if (!isOpen()) {
      throw new IllegalStateException("The handle \"" + name + "\" is already closed.");
    }
    close();
    handles.addCloseCallback(callback);
  }

  private void update(boolean nowOpen, boolean nowRef) {
    handles.checkThread();
    handles.setRef(this, nowOpen && nowRef);
    open = nowOpen;
    ref = nowRef;
  }

  public boolean hasRef() {
    handles.checkThread();
    return ref;
  }

  public boolean isOpen() {
    handles.checkThread();
    return open;
  }

  public String name() {
    return name;
  }

  /** Tells the loop's observer, if it has one, that the callback which runs is this handle's. */
  public void serve() {
    handles.serving(this);
  }
}
