package dev.gyre.node.timers;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Timer;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.time.Duration;

/** The loop's queues, for JavaScript to put callbacks in. */
public final class TimersBinding implements OldBinding {
  private final EventLoop loop;

  public TimersBinding(Host host) {
    this.loop = host.loop();
  }

  @Override
  public void export(Exports exports) {
    exports.action("nextTick", args -> loop.nextTick(args.boundCallback(0)));
    exports.action("queueMicrotask", args -> loop.queueMicrotask(args.callback(0)));

    exports.function(
        "setTimeout", args -> args.scheduled(1, fire -> loop.setTimeout(fire, delay(args))));
    exports.function(
        "setInterval", args -> args.scheduled(1, fire -> loop.setInterval(fire, delay(args))));
    exports.action("cancelTimer", args -> timer(args).cancel());
    exports.function("refreshTimer", args -> refresh(timer(args), args.int32(1)));
    exports.function("armedAt", args -> timer(args).armedAt().toMillis());
    exports.action("refTimer", args -> timer(args).ref());
    exports.action("unrefTimer", args -> timer(args).unref());
    exports.function("isArmed", args -> timer(args).isArmed());

    exports.function("setImmediate", args -> loop.setImmediate(args.boundCallback(0)));
    exports.action("cancelImmediate", args -> immediate(args).cancel());
    exports.action("refImmediate", args -> immediate(args).ref());
    exports.action("unrefImmediate", args -> immediate(args).unref());
    exports.function("immediateHasRef", args -> immediate(args).hasRef());
    exports.function("isQueued", args -> immediate(args).isQueued());
    exports.function(
        "immediateCallback", args -> ((Callback) immediate(args).callback()).function());
    exports.action("resumeDrainLater", args -> loop.setImmediate(Immediate.RESUME_DRAIN));
  }

  /** Refuses a timer whose delay is no longer the one wanted. */
  private static boolean refresh(Timer timer, int millis) {
    boolean suits = timer.delay().toMillis() == millis;
    if (suits) {
      timer.refresh();
    }
    return suits;
  }

  private static Duration delay(Arguments args) {
    return Duration.ofMillis(args.int32(0));
  }

  private static Timer timer(Arguments args) {
    return args.token(0, Timer.class);
  }

  private static Immediate immediate(Arguments args) {
    return args.token(0, Immediate.class);
  }
}
