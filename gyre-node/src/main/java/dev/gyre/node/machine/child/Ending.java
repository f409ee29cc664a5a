package dev.gyre.node.machine.child;

/**
 * How a child ended.
 *
 * @param signal the one that ended it, or 0 if it exited with {@code code}
 */
public record Ending(int code, int signal) {}
