package dev.gyre.node.timers;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Timer;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import java.time.Duration;

/** The loop's queues, for JavaScript to put callbacks in. */
@Binding("timers")
final class TimersBinding {
  private final EventLoop loop;
  private final Realm realm;

  TimersBinding(Host host) {
    this.loop = host.loop();
    this.realm = host.realm();
  }

  @Js
  void nextTick(@Ts("AnyFunction") Object function, Object receiver, Object... args) {
    loop.nextTick(Callback.of(realm, function, receiver, args));
  }

  @Js
  void queueMicrotask(Callback callback) {
    loop.queueMicrotask(callback);
  }

  @Js
  @Ts("Token<'Timer'>")
  Object setTimeout(int millis, @Ts("AnyFunction") Object fire, Object receiver) {
    return Callback.scheduled(
        realm, fire, receiver, callback -> loop.setTimeout(callback, Duration.ofMillis(millis)));
  }

  @Js
  @Ts("Token<'Timer'>")
  Object setInterval(int millis, @Ts("AnyFunction") Object fire, Object receiver) {
    return Callback.scheduled(
        realm, fire, receiver, callback -> loop.setInterval(callback, Duration.ofMillis(millis)));
  }

  @Js
  static void cancelTimer(Timer timer) {
    timer.cancel();
  }

  @Js
  static long armedAt(Timer timer) {
    return timer.armedAt().toMillis();
  }

  @Js
  static void refTimer(Timer timer) {
    timer.ref();
  }

  @Js
  static void unrefTimer(Timer timer) {
    timer.unref();
  }

  @Js
  static boolean isArmed(Timer timer) {
    return timer.isArmed();
  }

  @Js
  Immediate setImmediate(@Ts("AnyFunction") Object function, Object receiver, Object... args) {
    return loop.setImmediate(Callback.of(realm, function, receiver, args));
  }

  @Js
  static void cancelImmediate(Immediate immediate) {
    immediate.cancel();
  }

  @Js
  static void refImmediate(Immediate immediate) {
    immediate.ref();
  }

  @Js
  static void unrefImmediate(Immediate immediate) {
    immediate.unref();
  }

  @Js
  static boolean immediateHasRef(Immediate immediate) {
    return immediate.hasRef();
  }

  @Js
  static boolean isQueued(Immediate immediate) {
    return immediate.isQueued();
  }

  @Js
  static @Ts("AnyFunction") Object immediateCallback(Immediate immediate) {
    return ((Callback) immediate.callback()).function();
  }

  @Js
  void resumeDrainLater() {
    loop.setImmediate(Immediate.RESUME_DRAIN);
  }

  /** Refuses a timer whose delay is no longer the one wanted. */
  @Js
  static boolean refreshTimer(Timer timer, int millis) {
    boolean suits = timer.delay().toMillis() == millis;
    if (suits) {
      timer.refresh();
    }
    return suits;
  }
}
