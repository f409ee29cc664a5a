package dev.gyre.spring;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.embed.JsPool;
import dev.gyre.node.embed.PoolStats;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ResourceLoader;

/** Gives the application a {@link JsPool}, and the actuator its health and metrics. */
@AutoConfiguration
@ConditionalOnProperty(name = "gyre.enabled", matchIfMissing = true)
@EnableConfigurationProperties(GyreProperties.class)
public final class GyreAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean(JsPool.class)
  PoolFactory jsPool(
      GyreProperties properties, List<GyreCustomizer> customizers, ResourceLoader resources) {
    return new PoolFactory(properties, customizers, requireNonNull(resources.getClassLoader()));
  }

  private static String statusOf(JsPool pool) {
    return pool.isHealthy() ? "UP" : "DOWN";
  }

  private static Map<String, Object> detailsOf(JsPool pool) {
    PoolStats stats = pool.stats();
    return Map.of(
        "runtimes", stats.size(),
        "ready", stats.ready(),
        "running", stats.running(),
        "queued", stats.queued(),
        "restarts", stats.restarts());
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  static class Metrics {
    @Bean
    CallMeters gyreCallMeters() {
      return new CallMeters();
    }

    @Bean
    PoolMeters gyrePoolMeters(JsPool jsPool) {
      return new PoolMeters(jsPool);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnProperty(name = "management.health.gyre.enabled", matchIfMissing = true)
  static class Boot3Health {
    @Bean
    @ConditionalOnMissingBean(name = "gyreHealthIndicator")
    HealthIndicator gyreHealthIndicator(JsPool jsPool) {
      return () -> Health.status(statusOf(jsPool)).withDetails(detailsOf(jsPool)).build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
  @ConditionalOnProperty(name = "management.health.gyre.enabled", matchIfMissing = true)
  static class Boot4Health {
    @Bean
    @ConditionalOnMissingBean(name = "gyreHealthIndicator")
    org.springframework.boot.health.contributor.HealthIndicator gyreHealthIndicator(JsPool jsPool) {
      return () ->
          org.springframework.boot.health.contributor.Health.status(statusOf(jsPool))
              .withDetails(detailsOf(jsPool))
              .build();
    }
  }
}
