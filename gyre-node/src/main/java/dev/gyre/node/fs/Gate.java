package dev.gyre.node.fs;

import dev.gyre.loop.world.Footprint;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.FileGrants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Holds file calls to the program's grants. Any thread may use it. */
@SuppressWarnings("try") // A clearance is only held.
final class Gate {
  /** The calls that take a link itself, rather than its target. */
  private static final Set<String> ON_LINKS =
      Set.of("lstat", "readlink", "unlink", "rmdir", "rename", "lchown", "lutime");

  private final Optional<FileGrants> grants;

  Gate(Host host) {
    this.grants = host.permissions().files();
  }

  Optional<Object> perform(Call call) throws Exception {
    Location path = call.path();
    if (grants.isEmpty() || path == null) {
      return call.perform();
    }
    String name = call.kind().name();
    Clearance.Checks checks = clearance -> check(clearance, call, path);
    if (!name.equals("rename")) {
      try (Clearance unused = Clearance.toUse(grants.get(), checks)) {
        // Whether it removes a link, and so is a move, is certain only while the path is held.
        if (!name.equals("unlink") || !Files.isSymbolicLink(path.absolute())) {
          return call.perform();
        }
      }
    }
    try (Clearance unused = Clearance.toMove(grants.get(), checks)) {
      return call.perform();
    }
  }

  private static void check(Clearance clearance, Call call, Location path) throws Denied {
    String name = call.kind().name();
    Location last = call.dest() == null ? path : call.dest();
    switch (name) {
      case "link", "symlink" -> throw FileGrants.noLinks();
      case "copyfile" -> clearance.checkRead(path.absolute(), true);
      case "rename" -> clearance.checkWrite(path.absolute(), follows(name, path));
      default -> {}
    }
    if (call.kind().footprint().access() == Footprint.Access.READS) {
      clearance.checkRead(last.absolute(), follows(name, last));
    } else {
      clearance.checkWrite(last.absolute(), follows(name, last));
    }
  }

  private static boolean follows(String call, Location location) {
    return !ON_LINKS.contains(call) || location.endsInSlash();
  }

  boolean mayRead(Location location) {
    return grants.isEmpty() || grants.get().mayRead(location.absolute());
  }

  /** Changes an open file's mode, owner or times, which having opened it to read does not allow. */
  void change(Descriptor file, Call.Action change) throws IOException {
    if (grants.isEmpty()) {
      change.run();
      return;
    }
    Path path = file.locate();
    try (Clearance unused = Clearance.toUse(grants.get(), each -> each.checkWrite(path, true))) {
      change.run();
    }
  }
}
