package dev.gyre.node.messaging;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.wire.MovedBuffer;
import dev.gyre.node.kernel.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and opens parcels. */
@Binding("messaging/clone")
final class CloneBinding {
  /** A JavaScript value that only its own thread can have back. */
  static final class Keepsake {
    private final Host owner;
    private final Object value;

    Keepsake(Host owner, Object value) {
      this.owner = owner;
      this.value = value;
    }
  }

  private final Host host;

  CloneBinding(Host host) {
    this.host = host;
  }

  @Js
  Parcel pack(
      String label,
      Object value,
      List<Object> transfers,
      @Ts("(object: any) => unknown") Object formOf,
      @Ts("(value: unknown) => void") Object refuse,
      boolean seesAll) {
    return Parcel.pack(host, label, value, transfers, new Parcel.Advice(formOf, refuse, seesAll));
  }

  @Js
  List<@Ts("any") Object> unpack(
      Parcel parcel, @Ts("(form: any) => object") Object revive, @Ts("Function") Object resident) {
    return parcel.unpack(host, revive, resident);
  }

  @Js
  static String labelOf(Parcel parcel) {
    return parcel.label;
  }

  @Js
  static boolean canMove(Object arrayBuffer) {
    return MovedBuffer.canTake(arrayBuffer);
  }

  @Js
  Keepsake keep(Object value) {
    return new Keepsake(host, value);
  }

  @Js
  @Nullable
  @Ts("any")
  Object kept(Keepsake keepsake) {
    return keepsake.owner.equals(host) ? keepsake.value : null;
  }

  /** A descriptor that is transferred no longer closes with this thread. */
  @Js
  void handOver(int fd) {
    host.ownFiles().remove(fd);
  }

  @Js
  int takeOver(int fd) {
    return host.ownFiles().add(fd);
  }
}
