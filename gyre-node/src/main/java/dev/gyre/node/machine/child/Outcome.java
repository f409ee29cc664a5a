package dev.gyre.node.machine.child;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a child that was waited for.
 *
 * @param output what it wrote to each descriptor, or null for one that is no pipe from it
 * @param failure the code of the first thing that went wrong while it ran
 */
public record Outcome(
    int pid, Ending ending, List<byte @Nullable []> output, @Nullable String failure) {}
