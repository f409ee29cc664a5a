package dev.gyre.node.fs;

import dev.gyre.loop.world.Footprint;
import dev.gyre.node.host.Host;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.FileGrants;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;

/** Holds file calls to the program's grants. Any thread may use it. */
final class Gate {
  /** The calls that take a link itself, rather than its target. */
  private static final Set<String> ON_LINKS =
      Set.of("lstat", "readlink", "unlink", "rmdir", "rename", "lchown", "lutime");

  private final Optional<FileGrants> grants;

  Gate(Host host) {
    this.grants = host.permissions().files();
  }

  Optional<Object> perform(Call call) throws Exception {
    if (grants.isEmpty() || call.path() == null) {
      return call.perform();
    }
    Lock lock = FileGrants.lock(call.kind().name().equals("rename"));
    lock.lockInterruptibly();
    try {
      check(grants.get(), call, call.path());
      return call.perform();
    } finally {
      lock.unlock();
    }
  }

  private static void check(FileGrants grants, Call call, Location path) throws Denied {
    String name = call.kind().name();
    Location last = call.dest() == null ? path : call.dest();
    switch (name) {
      case "link", "symlink" -> throw FileGrants.noLinks();
      case "copyfile" -> grants.checkRead(path.absolute(), true);
      case "rename" -> grants.checkWrite(path.absolute(), follows(name, path));
      default -> {}
    }
    if (call.kind().footprint().access() == Footprint.Access.READS) {
      grants.checkRead(last.absolute(), follows(name, last));
    } else {
      grants.checkWrite(last.absolute(), follows(name, last));
    }
  }

  private static boolean follows(String call, Location location) {
    return !ON_LINKS.contains(call) || location.endsInSlash();
  }

  boolean mayRead(Location location) {
    return grants.isEmpty() || grants.get().mayRead(location.absolute(), true);
  }

  /** Returns where an open file is, for a change of its mode, owner or times. */
  Path locateToChange(Descriptor file) throws IOException {
    Path path = file.locate();
    if (grants.isPresent()) {
      grants.get().checkWrite(path, true);
    }
    return path;
  }
}
