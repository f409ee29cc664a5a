package dev.gyre.node.permissions;

import java.util.Optional;
import java.util.Set;

/**
 * What one program may reach.
 *
 * @param files its limits on the disk, if it has any
 * @param network its limits on sockets and lookups, if it has any
 */
public record Permissions(
    Optional<FileGrants> files, Optional<NetworkGrants> network, Set<Right> rights, Quotas quotas) {
  /** Node's own access. */
  public static final Permissions ALL =
      new Permissions(Optional.empty(), Optional.empty(), Set.of(Right.values()));

  /** For a program whose disk and network are already virtual. */
  public static final Permissions NO_RIGHTS =
      new Permissions(Optional.empty(), Optional.empty(), Set.of());

  public Permissions {
    rights = Set.copyOf(rights);
  }

  public Permissions(
      Optional<FileGrants> files, Optional<NetworkGrants> network, Set<Right> rights) {
    this(files, network, rights, Quotas.NONE);
  }

  /** Throws unless the program has a right. {@code what} is such as "start a worker". */
  public void check(Right right, String what) throws Denied {
    if (!rights.contains(right)) {
      throw new Denied(what, right.remedy);
    } else if (right != Right.MACHINE_FACTS && !quotas.loops().hasRoom()) {
      throw new Denied(what + " while it has so many", "workerLimit");
    }
  }
}
