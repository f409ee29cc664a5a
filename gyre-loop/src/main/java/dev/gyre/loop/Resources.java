package dev.gyre.loop;

import java.util.List;

/**
 * What keeps a loop alive. Nothing that is unref'd is counted.
 *
 * @param operations those under way, oldest first
 * @param handles the names of the open ones
 * @param timers those that are waiting, and one that is running
 */
public record Resources(
    List<Operation.Kind> operations, List<String> handles, int timers, int immediates) {}
