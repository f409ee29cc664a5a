package dev.gyre.net;

import java.util.ArrayList;
import java.util.List;

/**
 * The ports of an in-memory machine. Networks that share one reach each other's servers. Their
 * loops must take turns, and let the one that has the turn submit to the others.
 */
public final class Loopback {
  final List<MemoryTransport.Listening> servers = new ArrayList<>();
  int portsUsed;
  int connections;
}
