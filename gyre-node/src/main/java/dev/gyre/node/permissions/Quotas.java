package dev.gyre.node.permissions;

/**
 * How much a program may have open.
 *
 * @param loops its workers, and its children that stay in the JVM
 */
public record Quotas(Quota files, Quota sockets, Quota loops) {
  public static final Quotas NONE = new Quotas(Quota.NONE, Quota.NONE, Quota.NONE);
}
