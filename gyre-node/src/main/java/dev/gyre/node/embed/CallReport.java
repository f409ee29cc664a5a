package dev.gyre.node.embed;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a call of a module ended. That of a stream ends when the stream is open.
 *
 * @param duration from the call until its end, with any time in a pool's queue
 * @param failure what its future failed with, or null
 */
public record CallReport(
    String module, String export, Duration duration, @Nullable Throwable failure) {}
