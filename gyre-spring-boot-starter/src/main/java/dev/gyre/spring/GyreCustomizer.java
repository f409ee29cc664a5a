package dev.gyre.spring;

import dev.gyre.node.embed.RuntimeBuilder;

/**
 * A bean that sets up the pool further, such as with Java modules. Each is called in its order,
 * after the properties have been applied.
 */
@FunctionalInterface
public interface GyreCustomizer {
  void customize(RuntimeBuilder builder);
}
