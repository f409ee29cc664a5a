package dev.gyre.spring;

import dev.gyre.loop.Load;
import dev.gyre.node.embed.JsPool;
import dev.gyre.node.embed.PoolStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** The state of the pool, which is read when a registry asks. */
record PoolMeters(JsPool pool) implements MeterBinder {
  @Override
  public void bindTo(MeterRegistry registry) {
    gauge("gyre.pool.queued", "Calls that wait for a runtime", PoolStats::queued, registry);
    gauge("gyre.pool.running", "Calls that runtimes have", PoolStats::running, registry);
    gauge("gyre.pool.ready", "Runtimes that take calls", PoolStats::ready, registry);
    FunctionCounter.builder("gyre.pool.restarts", pool, each -> each.stats().restarts())
        .description("Runtimes that stopped and were replaced")
        .register(registry);
    TimeGauge.builder("gyre.loop.lag", pool, TimeUnit.NANOSECONDS, PoolMeters::lag)
        .description("How long a callback would wait for the busiest loop")
        .register(registry);
  }

  private void gauge(
      String name, String description, ToDoubleFunction<PoolStats> value, MeterRegistry registry) {
    Gauge.builder(name, pool, each -> value.applyAsDouble(each.stats()))
        .description(description)
        .register(registry);
  }

  private static double lag(JsPool pool) {
    return pool.loads().stream().map(Load::delay).mapToDouble(d -> d.toNanos()).max().orElse(0);
  }
}
