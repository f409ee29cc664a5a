/** JMH benchmarks of Gyre's Java API and of the JVM's other loops. */
@NullMarked
package dev.gyre.bench;

import org.jspecify.annotations.NullMarked;
