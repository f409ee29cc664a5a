package dev.gyre.glue;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the Java half of a built-in. A runtime makes one instance, on first use, with a constructor
 * that takes its {@code Host} or nothing.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
public @interface Binding {
  /** What JavaScript passes to {@code binding()}. */
  String value();
}
