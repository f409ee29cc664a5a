package dev.gyre.node.workers;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.steering.Seat;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.messaging.End;
import dev.gyre.node.messaging.Parcel;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This thread's own place among those of its process. */
@Binding("workers/thread")
final class ThreadBinding {
  private static final long MILLI = 1_000_000;

  private final Host host;
  private @Nullable Birth birth;

  ThreadBinding(Host host) {
    this.host = host;
  }

  void begin(Birth given) {
    birth = given;
    host.onFatal(thrown -> host.call("workers/failure", "fail", thrown.value()));
  }

  /** Returns null on the main thread. */
  @Js
  @Nullable Birth birth() {
    return birth;
  }

  /** Has the main thread take messages at this end. */
  @Js
  void enlist(End end) {
    directory().ends.put(0, end);
  }

  @Js
  boolean exists(int threadId) {
    return directory().ends.containsKey(threadId);
  }

  @Js
  void sendTo(int threadId, Parcel parcel) {
    host.doubt(
        "postMessageToThread is used, whose messages the search does not put in every order");
    End end = directory().ends.get(threadId);
    if (end == null) {
      parcel.discard(host);
    } else {
      end.put(parcel, host);
    }
  }

  private Directory directory() {
    return host.place().threads().part(Directory.class, Directory::new);
  }

  /** Lets a millisecond of virtual time pass, in which the other threads run. */
  @Js
  void giveWay() {
    Seat seat = host.seat();
    if (seat != null) {
      seat.await(() -> false, MILLI);
    }
  }

  @Js
  Variables share(Map<String, String> values) {
    host.doubt("threads share process.env, which they can reach between any two statements");
    return new Variables(values);
  }

  @Js
  static long versionOf(Variables variables) {
    return variables.version();
  }

  @Js
  static Map<String, String> read(Variables variables) {
    return variables.all();
  }

  @Js
  static void write(Variables variables, String name, @Nullable String value) {
    variables.set(name, value);
  }
}
