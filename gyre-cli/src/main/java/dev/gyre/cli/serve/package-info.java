/** The playground's server, and the separate JVMs in which its scripts run. */
@NullMarked
package dev.gyre.cli.serve;

import org.jspecify.annotations.NullMarked;
