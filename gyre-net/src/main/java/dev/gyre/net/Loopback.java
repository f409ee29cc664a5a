package dev.gyre.net;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * The ports of an in-memory machine. Networks that share one reach each other's servers. Their
 * loops must take turns, and let the one that has the turn submit to the others.
 */
public final class Loopback {
  final List<MemoryTransport.Listening> servers = new ArrayList<>();
  int portsUsed;
  int connections;

  /** Hears of each address or name that has no server here, and whether it is this machine's. */
  public BiConsumer<String, Boolean> onMiss = (target, isOwn) -> {};

  /** Closes the servers that are left, with their programs' sockets, and counts ports anew. */
  public void reset() {
    List.copyOf(servers).forEach(server -> server.owner().closeAll());
    portsUsed = 0;
    connections = 0;
  }
}
