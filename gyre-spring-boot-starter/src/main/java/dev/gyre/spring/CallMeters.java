package dev.gyre.spring;

import dev.gyre.node.embed.CallReport;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.node.embed.StoppedException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Counts and times calls. It is made before the pool, and gets its registries later. */
final class CallMeters implements GyreCustomizer, MeterBinder {
  private final List<MeterRegistry> registries = new CopyOnWriteArrayList<>();

  @Override
  public void customize(RuntimeBuilder builder) {
    builder.onCall(this::record);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    registries.add(registry);
  }

  private void record(CallReport call) {
    for (MeterRegistry registry : registries) {
      Timer.builder("gyre.calls")
          .description("Calls of JavaScript, with their wait for a runtime")
          .tag("module", call.module())
          .tag("export", call.export())
          .tag("outcome", outcomeOf(call.failure()))
          .register(registry)
          .record(call.duration());
    }
  }

  private static String outcomeOf(@Nullable Throwable failure) {
    if (failure == null) {
      return "success";
    } else if (failure instanceof TimeoutException) {
      return "timeout";
    } else if (failure instanceof CancellationException) {
      return "cancelled";
    } else if (failure instanceof RejectedExecutionException) {
      return "rejected";
    }
    return failure instanceof StoppedException ? "stopped" : "error";
  }
}
