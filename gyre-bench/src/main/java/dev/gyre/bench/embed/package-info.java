/** The embedding API beside a Node sidecar, and its soak. Each prints lines of JSON. */
@NullMarked
package dev.gyre.bench.embed;

import org.jspecify.annotations.NullMarked;
