package dev.gyre.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.embed.JsModule;
import dev.gyre.node.embed.JsPool;
import dev.gyre.node.embed.StoppedException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.ClassPathResource;

class GyreAutoConfigurationTest {
  private static final String BOOT_4 = "org.springframework.boot.health";
  private static final String BOOT_3 = "org.springframework.boot.actuate";

  private final CompletableFuture<String> answer = new CompletableFuture<>();
  private final ApplicationContextRunner bare =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(GyreAutoConfiguration.class))
          .withClassLoader(new FilteredClassLoader(BOOT_4))
          .withPropertyValues("gyre.runtimes=1");
  private final ApplicationContextRunner runner =
      bare.withBean(GyreCustomizer.class, () -> builder -> builder.function("ask", none -> answer));

  private static JsModule work(ApplicationContext context) {
    return context.getBean(JsPool.class).module("./work.js");
  }

  @Test
  void propertiesSetUpThePoolWithNoActuator() {
    bare.withClassLoader(new FilteredClassLoader(BOOT_3, BOOT_4, "io.micrometer"))
        .withPropertyValues("gyre.env.SHOP_NAME=Tea", "gyre.allow.connect=[::1]:80,localhost:0")
        .run(
            context -> {
              assertThat(context).doesNotHaveBean("gyreHealthIndicator");
              assertThat(context.getBean(JsPool.class).stats().size()).isEqualTo(1);
              assertThat(work(context).call("env", String.class, "SHOP_NAME").join())
                  .isEqualTo("Tea");
              assertThat(work(context).call("env", String.class, "NODE_ENV").join())
                  .isEqualTo("production");
            });
  }

  @Test
  void aMistakeStopsTheStartAndIsNamed() {
    assertFails("gyre.runtime=2", "[gyre.runtime] were left unbound");
    assertFails("gyre.modules=classpath:none", "no folder \"none\" on the class path");
    assertFails("gyre.allow.connect=https://example.com", "must be host:port");
    assertFails("gyre.preload=./none.js", "none.js");
  }

  private void assertFails(String property, String words) {
    bare.withPropertyValues(property)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(words));
  }

  @Test
  void itCanBeTurnedOff() {
    bare.withPropertyValues("gyre.enabled=false")
        .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(JsPool.class));
  }

  @Test
  void editorsGetTheProperties() throws IOException {
    assertThat(
            new ClassPathResource("META-INF/spring-configuration-metadata.json")
                .getContentAsString(StandardCharsets.UTF_8))
        .contains("gyre.allow.connect", "Whether each runtime is a child JVM.");
  }

  @Test
  void theMdcFollowsACallIntoTheLog() {
    Logger console = Logger.getLogger("dev.gyre.console");
    List<String> lines = new ArrayList<>();
    console.setFilter(record -> !lines.add(MDC.get("request") + " " + record.getMessage()));
    runner.run(
        context -> {
          MDC.put("request", "r1");
          work(context).call("say", Object.class, "one").join();
          MDC.clear();
          work(context).call("say", Object.class, "two").join();
        });
    console.setFilter(null);

    assertThat(lines).containsExactly("r1 one", "null two");
  }

  @Test
  void metricsTellOfCallsTheQueueAndRestarts() {
    MeterRegistry meters = new SimpleMeterRegistry();
    runner
        .withPropertyValues("gyre.queue-length=1")
        .run(
            context -> {
              context.getBeansOfType(MeterBinder.class).values().forEach(b -> b.bindTo(meters));
              var running = work(context).call("ask", String.class);
              var queued = work(context).call("fail", String.class);
              assertThatThrownBy(work(context).call("ask", String.class)::join)
                  .hasCauseInstanceOf(RejectedExecutionException.class);
              assertThat(
                      meters.get("gyre.pool.queued").gauge().value()
                          + meters.get("gyre.pool.running").gauge().value())
                  .isEqualTo(2);

              answer.complete("yes");
              assertThat(running.join()).isEqualTo("yes");
              assertThatThrownBy(queued::join).hasMessageContaining("broken");
              assertThatThrownBy(work(context).call("exit", Object.class)::join)
                  .hasCauseInstanceOf(StoppedException.class);
              work(context).call("env", String.class, "NODE_ENV").join();
              assertThat(meters.get("gyre.pool.restarts").functionCounter().count()).isEqualTo(1);
              assertThat(meters.get("gyre.loop.lag").timeGauge().value()).isNotNaN();
            });

    assertThat(meters.get("gyre.calls").timers())
        .map(timer -> timer.getId().getTag("export") + " " + timer.getId().getTag("outcome"))
        .containsExactlyInAnyOrder(
            "ask success", "ask rejected", "fail error", "exit stopped", "env success");
  }

  @Test
  void healthFollowsThePoolInBothVersionsOfBoot() {
    runner.run(
        context -> {
          HealthIndicator health = context.getBean(HealthIndicator.class);
          assertThat(health.health().getStatus()).isEqualTo(Status.UP);
          assertThat(health.health().getDetails()).containsEntry("ready", 1);
          context.getBean(JsPool.class).close();
          assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
        });
    runner
        .withClassLoader(new FilteredClassLoader(BOOT_3))
        .run(
            context ->
                assertThat(
                        context
                            .getBean(
                                org.springframework.boot.health.contributor.HealthIndicator.class)
                            .health()
                            .getStatus())
                    .hasToString("UP"));
  }

  @Test
  void shutdownLetsAcceptedCallsEnd() {
    runner.run(
        context -> {
          JsPool pool = context.getBean(JsPool.class);
          var accepted = work(context).call("ask", String.class);
          var closed = CompletableFuture.runAsync(context::close);
          while (pool.isHealthy()) {
            Thread.onSpinWait();
          }
          assertThat(closed).isNotDone();

          answer.complete("in time");
          closed.join();
          assertThat(accepted).isCompletedWithValue("in time");
        });
  }

  @Test
  void shutdownStopsWhatOutlastsTheGrace() {
    runner
        .withPropertyValues("gyre.shutdown-grace=1ms")
        .run(
            context -> {
              var endless = work(context).call("ask", String.class);
              context.close();
              assertThatThrownBy(endless::join).hasCauseInstanceOf(StoppedException.class);
            });
  }
}
