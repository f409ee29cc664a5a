package dev.gyre.node.permissions;

import java.util.Optional;

/**
 * What one program may reach.
 *
 * @param files its limits on the disk, if it has any
 * @param network its limits on sockets and lookups, if it has any
 * @param machineFacts whether it may learn the machine's name, user, addresses, load and memory
 */
public record Permissions(
    Optional<FileGrants> files, Optional<NetworkGrants> network, boolean machineFacts) {
  /** Node's own access. */
  public static final Permissions ALL = new Permissions(Optional.empty(), Optional.empty(), true);

  /** For a program whose disk and network are already virtual. */
  public static final Permissions HIDING_THE_MACHINE =
      new Permissions(Optional.empty(), Optional.empty(), false);
}
