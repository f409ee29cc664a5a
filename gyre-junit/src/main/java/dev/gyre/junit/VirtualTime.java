package dev.gyre.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test, or each of a class, as the main script of a loop in virtual time. The test and its
 * {@code @BeforeEach} and {@code @AfterEach} methods may take the loop, or an {@code Executor},
 * {@code ScheduledExecutorService}, {@code InstantSource} or {@code Clock} that runs on it. Then
 * the loop runs to its end, and whatever a callback throws fails the test.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(LoopExtension.class)
public @interface VirtualTime {
  /** How many threads the executor stands for. */
  int threads() default 4;
}
