/** A Spring Boot service that streams React's server-side rendering through a pool of runtimes. */
@NullMarked
package dev.gyre.example;

import org.jspecify.annotations.NullMarked;
