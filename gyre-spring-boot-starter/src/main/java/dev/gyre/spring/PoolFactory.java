package dev.gyre.spring;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsPool;
import dev.gyre.node.embed.RuntimeBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AbstractFactoryBean;
import org.springframework.util.unit.DataSize;

/**
 * Starts the pool, and drains it. As a bean's destruction that comes after the web server has ended
 * its requests and after the beans that use the pool, and before the beans that its scripts call.
 */
final class PoolFactory extends AbstractFactoryBean<JsPool> {
  private static final String ON_CLASS_PATH = "classpath:";
  private static final Pattern ADDRESS = Pattern.compile("\\[?([^/\\[\\]]+)]?:(\\d{1,5})");
  private static final int MOST_RUNTIMES_BY_DEFAULT = 4;

  private final GyreProperties properties;
  private final List<GyreCustomizer> customizers;
  private final ClassLoader loader;

  PoolFactory(GyreProperties properties, List<GyreCustomizer> customizers, ClassLoader loader) {
    this.properties = properties;
    this.customizers = customizers;
    this.loader = loader;
  }

  @Override
  public Class<?> getObjectType() {
    return JsPool.class;
  }

  @Override
  protected JsPool createInstance() {
    RuntimeBuilder builder = Gyre.builder().output(System.getLogger("dev.gyre.console"));
    findModules(builder);
    limit(builder);
    grant(builder, properties.allow());
    properties.env().forEach(builder::env);
    Optional.ofNullable(properties.inspectPort()).ifPresent(builder::inspect);
    customizers.forEach(customizer -> customizer.customize(builder));
    int processors = Math.min(Runtime.getRuntime().availableProcessors(), MOST_RUNTIMES_BY_DEFAULT);
    return builder.startPool(
        requireNonNullElse(properties.runtimes(), processors),
        properties.callsPerRuntime(),
        properties.queueLength());
  }

  private void findModules(RuntimeBuilder builder) {
    String modules = properties.modules();
    if (modules.startsWith(ON_CLASS_PATH)) {
      builder.modulesOnClassPath(loader, modules.substring(ON_CLASS_PATH.length()));
    } else {
      builder.modules(Path.of(modules.replaceFirst("^file:", "")));
    }
    builder.preload(properties.preload().toArray(String[]::new));
  }

  private void limit(RuntimeBuilder builder) {
    Optional.ofNullable(properties.deadline()).ifPresent(builder::deadline);
    Optional.ofNullable(properties.heapLimit())
        .map(DataSize::toBytes)
        .ifPresent(builder::heapLimit);
    Optional.ofNullable(properties.resultLimit())
        .map(DataSize::toBytes)
        .ifPresent(builder::resultLimit);
    if (properties.isolated()) {
      builder.isolated(
          Path.of(requireNonNullElse(properties.javaHome(), System.getProperty("java.home"))),
          properties.jvmOptions().toArray(String[]::new));
    }
  }

  private static void grant(RuntimeBuilder builder, GyreProperties.Allow allow) {
    allow.read().stream().map(Path::of).forEach(builder::allowRead);
    allow.write().stream().map(Path::of).forEach(builder::allowWrite);
    allow.connect().forEach(address -> grant(address, builder::allowConnect));
    allow.listen().forEach(address -> grant(address, builder::allowListen));
    builder.allowEnv(allow.env().toArray(String[]::new));
    if (allow.workers()) {
      builder.allowWorkers();
    }
  }

  private static void grant(String address, ObjIntConsumer<String> allow) {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "An address under gyre.allow must be host:port, not \"" + address + "\".");
    }
    allow.accept(parts.group(1), Integer.parseInt(parts.group(2)));
  }

  @Override
  protected void destroyInstance(@Nullable JsPool pool) {
    if (pool != null && !pool.shutdown(properties.shutdownGrace())) {
      logger.warn("Some JavaScript calls outlasted gyre.shutdown-grace, and were stopped.");
    }
  }
}
