package dev.gyre.node.timers;

import static java.util.Collections.nCopies;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Resources;
import dev.gyre.node.kernel.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What keeps the loop alive, under the names that Node has for it. */
@Binding("timers/resources")
final class ResourcesBinding {
  private static final Map<String, String> HANDLES =
      Map.of(
          "server",
          "TCPServerWrap",
          "fs.watch",
          "FSEventWrap",
          "MessagePort",
          "MessagePort",
          "stdin",
          "PipeWrap",
          "pipe",
          "PipeWrap",
          "process",
          "ProcessWrap",
          "output",
          "PipeWrap");

  private final Host host;

  ResourcesBinding(Host host) {
    this.host = host;
  }

  /** Node does not list compression or hashing, and has no handle for a Java host. */
  @Js
  List<String> activeResources(List<String> sockets) {
    Resources resources = host.loop().resources();
    List<String> names = new ArrayList<>();
    for (Operation.Kind kind : resources.operations()) {
      if (kind.name().equals("lookup")) {
        names.add("GetAddrInfoReqWrap");
      } else if (!kind.footprint().isPure()) {
        names.add("FSReqCallback");
      }
    }
    for (String handle : resources.handles()) {
      String name = HANDLES.get(handle);
      if (name != null) {
        names.add(name);
      }
    }
    names.addAll(sockets);
    names.addAll(nCopies(resources.timers(), "Timeout"));
    names.addAll(nCopies(resources.immediates(), "Immediate"));
    return names;
  }
}
