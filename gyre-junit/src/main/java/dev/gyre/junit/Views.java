package dev.gyre.junit;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopExecutor;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;

/** What a test may take as a parameter, in one run. */
record Views(EventLoop loop, LoopExecutor executor) {
  private static final Map<Class<?>, Function<Views, Object>> BY_TYPE =
      Map.of(
          EventLoop.class, Views::loop,
          LoopExecutor.class, Views::executor,
          ScheduledExecutorService.class, Views::executor,
          ExecutorService.class, Views::executor,
          Executor.class, Views::executor,
          InstantSource.class, views -> views.loop().instantSource(),
          Clock.class, views -> views.loop().instantSource().withZone(ZoneOffset.UTC));

  static boolean has(Class<?> type) {
    return BY_TYPE.containsKey(type);
  }

  Object get(Class<?> type) {
    return requireNonNull(BY_TYPE.get(type)).apply(this);
  }
}
