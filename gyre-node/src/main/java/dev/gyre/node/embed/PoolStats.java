package dev.gyre.node.embed;

/**
 * A pool at one moment.
 *
 * @param size how many runtimes it should have
 * @param ready how many of them take calls
 * @param running how many calls and subscriptions are in a runtime
 * @param queued how many wait for one
 * @param restarts how many runtimes it has lost, reloads aside
 */
public record PoolStats(int size, int ready, int running, int queued, long restarts) {}
