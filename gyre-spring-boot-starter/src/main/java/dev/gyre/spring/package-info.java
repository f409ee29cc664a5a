/** Gives a Spring Boot application a pool of runtimes. */
@NullMarked
package dev.gyre.spring;

import org.jspecify.annotations.NullMarked;
