package dev.gyre.node.messaging;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ports of one loop. */
@Binding("messaging")
final class MessagingBinding {
  private final Host host;
  private final Sweep sweep;
  private final Set<Port> ports = new LinkedHashSet<>();

  MessagingBinding(Host host) {
    this.host = host;
    this.sweep = new Sweep(host);
    host.onClose(this::closeAll);
  }

  /** The loop has ended, so none of its ports may hear that another has closed. */
  private void closeAll() {
    ports.forEach(port -> port.end.moveTo(null));
    ports.forEach(port -> port.end.close(host, port.tellsOfClose && port.tellsOfExit));
  }

  @Js
  static End newEnd() {
    return new End();
  }

  @Js
  static End twinOf(End end) {
    return end.twin();
  }

  @Js
  static boolean areJoined(End one, End other) {
    return one.isJoinedTo(other);
  }

  @Js
  End tuneIn(String name) {
    return stations().join(name, host);
  }

  /** A search must remember who has used a name. */
  @Js
  void tunedOut(String name) {
    if (host.seat() == null) {
      stations().forgetIfEmpty(name);
    }
  }

  private Stations stations() {
    return host.place().threads().part(Stations.class, Stations::new);
  }

  /** The port starts without a ref. The receiver is called when there may be something to take. */
  @Js
  Port open(End end, Callback receiver, boolean tellsOfClose, boolean tellsOfExit) {
    Port port = new Port(host, end, sweep, receiver);
    port.tellsOfClose = tellsOfClose;
    port.tellsOfExit = tellsOfExit;
    ports.add(port);
    end.moveTo(port);
    return port;
  }

  @Js
  static void start(Port port) {
    port.start();
  }

  @Js
  static void stop(Port port) {
    port.isStarted = false;
  }

  @Js
  static void setRef(Port port, boolean hasRef) {
    var unused = hasRef ? port.handle.ref() : port.handle.unref();
  }

  @Js
  static boolean hasRef(Port port) {
    return port.handle.hasRef() && !port.isGone;
  }

  @Js
  void post(Port port, Parcel parcel) {
    if (port.isGone) {
      parcel.discard(host);
    } else if (port.end.post(parcel, host)) {
      sweep.postedAfar();
    }
  }

  @Js
  void discard(Parcel parcel) {
    parcel.discard(host);
  }

  /**
   * Returns the next parcel, or false if the other end has closed.
   *
   * @param isForced whether it need not have been started, or have heard of the parcel
   */
  @Js
  @Nullable
  @Ts("Token<'Parcel'> | false")
  Object take(Port port, boolean isForced) {
    if (port.isGone || !(port.handle.isOpen() || sweep.isAt(port))) {
      return null;
    }
    End.Letter letter = port.end.take(isForced || port.isStarted);
    return letter == null ? null : letter.parcel == null ? false : letter.parcel;
  }

  /** Notes that the program takes a message with no event. */
  @Js
  void peeking(Port port) {
    if (host.seat() != null && host.seat().isShared() && port.end.dependsOnOthers(host)) {
      host.doubt(
          "receiveMessageOnPort finds what another thread has posted by that very statement");
    }
  }

  /** A port that is closed by its own listener still hears the messages that are waiting. */
  @Js
  void close(Port port, Callback onClosed) {
    port.end.leave(host, port.tellsOfClose);
    port.handle.close(
        () -> {
          port.isGone = true;
          ports.remove(port);
          port.end.close(host, false);
          onClosed.run();
        });
  }

  /** Closes the port, and leaves its end for another. */
  @Js
  void release(Port port, Callback onClosed) {
    port.isGone = true;
    ports.remove(port);
    port.end.moveTo(null);
    port.handle.close(onClosed);
  }
}
