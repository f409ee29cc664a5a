package dev.gyre.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * As {@link VirtualTime}, but runs the test under each schedule that {@link
 * dev.gyre.loop.search.Orders} finds. Each gets a new instance of the class, and its own calls of
 * the {@code @BeforeEach} and {@code @AfterEach} methods.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(LoopExtension.class)
public @interface EverySchedule {
  /** How many threads the executor stands for. */
  int threads() default 4;

  /** How long the process may stall in all, in one schedule. */
  long stallMillis() default 100;

  /** When the search stops, by the real clock. */
  long seconds() default 20;

  /** A token from a failure, to run that schedule alone. */
  String replay() default "";
}
