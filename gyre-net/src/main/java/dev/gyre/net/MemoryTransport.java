package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A machine with only a loopback interface, on which only this program runs. */
final class MemoryTransport implements Transport {
  private static final int FIRST_PORT = 49152;
  private static final int PORTS = 65536 - FIRST_PORT;
  private static final String ONLY_OWN =
      "in virtual time the network is in memory, and has only this program's own servers";

  private final Set<MemoryWire> open = new LinkedHashSet<>();
  private final Loopback ports;
  private final List<Listening> servers;
  private final EventLoop loop;
  private final Courier courier;

  MemoryTransport(EventLoop loop, Loopback ports) {
    this.ports = ports;
    this.servers = ports.servers;
    this.loop = loop;
    this.courier = Courier.within(loop);
  }

  @Override
  public Acceptor listen(SocketAddress address, Server.Options options) throws IOException {
    SocketAddress bound = bind(address, "listen");
    for (Listening other : servers) {
      boolean overlaps =
          other.covers(bound) || Addresses.covers(bound, options.ipv6Only(), other.address);
      if (overlaps && !(options.reusePort() && other.options.reusePort())) {
        throw new NetException("EADDRINUSE", "listen", null);
      }
    }
    Listening server = new Listening(bound, options);
    servers.add(server);
    return server;
  }

  private SocketAddress bind(SocketAddress address, String syscall) throws NetException {
    if (!(address instanceof InetSocketAddress inet)) {
      return address;
    }
    if (!Addresses.isOwn(inet.getAddress())) {
      throw new NetException("EADDRNOTAVAIL", syscall, ONLY_OWN);
    }
    return inet.getPort() != 0 ? inet : new InetSocketAddress(inet.getAddress(), freePort(syscall));
  }

  private int freePort(String syscall) throws NetException {
    for (int tries = 0; tries < PORTS; tries++) {
      int port = FIRST_PORT + ports.portsUsed;
      ports.portsUsed = (ports.portsUsed + 1) % PORTS;
      if (servers.stream().noneMatch(server -> server.hasPort(port))) {
        return port;
      }
    }
    throw new NetException("EADDRINUSE", syscall, null);
  }

  @Override
  public Wire connect(SocketAddress remote, @Nullable SocketAddress local) throws IOException {
    SocketAddress from = UnixDomainSocketAddress.of("");
    SocketAddress to = remote;
    boolean own = true;
    if (remote instanceof InetSocketAddress inet) {
      InetAddress loopback = Addresses.loopbackLike(inet.getAddress());
      own = Addresses.isOwn(inet.getAddress());
      from = bind(orLoopback(local, loopback), "bind");
      to = orLoopback(inet, loopback);
    }
    String name = "connection " + ++ports.connections + " to " + Addresses.describe(to);
    MemoryWire client = newWire("client of " + name, from, to);
    Listening server = own ? find(to) : null;
    if (server == null) {
      ports.onMiss.accept(Addresses.describe(to), own);
      String code = to instanceof InetSocketAddress ? "ECONNREFUSED" : "ENOENT";
      client.refuse(new NetException(code, "connect", own ? null : ONLY_OWN));
    } else {
      server.offer(client.join(server.owner().newWire("server of " + name, to, from)));
    }
    return client;
  }

  private MemoryWire newWire(String name, SocketAddress local, SocketAddress remote) {
    MemoryWire wire = new MemoryWire(ports, courier, name, local, remote);
    open.add(wire);
    wire.onClose = () -> open.remove(wire);
    return wire;
  }

  void closeAll() {
    servers.stream().filter(server -> server.owner() == this).toList().forEach(Listening::close);
    List.copyOf(open).forEach(MemoryWire::close);
  }

  private static SocketAddress orLoopback(@Nullable SocketAddress address, InetAddress loopback) {
    if (!(address instanceof InetSocketAddress inet)) {
      return new InetSocketAddress(loopback, 0);
    }
    return inet.getAddress().isAnyLocalAddress()
        ? new InetSocketAddress(loopback, inet.getPort())
        : inet;
  }

  private @Nullable Listening find(SocketAddress target) {
    return servers.stream().filter(server -> server.covers(target)).findFirst().orElse(null);
  }

  @Override
  public void lookup(String host, Operation.Callback<List<InetAddress>> callback) {
    boolean isOwn = host.equalsIgnoreCase("localhost");
    if (!isOwn) {
      ports.onMiss.accept(host, false);
    }
    loop.submit(
        new Operation.Kind("lookup", null, true).touching(Footprint.NOTHING),
        () -> {
          if (!isOwn) {
            throw new NetException("ENOTFOUND", "getaddrinfo", ONLY_OWN);
          }
          return Addresses.loopbacks();
        },
        callback);
  }

  final class Listening implements Acceptor {
    private final ArrayDeque<MemoryWire> backlog = new ArrayDeque<>();
    private final SocketAddress address;
    private final Server.Options options;
    private final Deliveries arrivals;

    Listening(SocketAddress address, Server.Options options) {
      this.address = address;
      this.options = options;
      this.arrivals =
          new Deliveries(
              ports,
              courier,
              Addresses.describe(address),
              () -> backlog.isEmpty() ? null : "accept");
    }

    MemoryTransport owner() {
      return MemoryTransport.this;
    }

    boolean covers(SocketAddress target) {
      return Addresses.covers(address, options.ipv6Only(), target);
    }

    boolean hasPort(int port) {
      return address instanceof InetSocketAddress inet && inet.getPort() == port;
    }

    void offer(MemoryWire wire) {
      backlog.add(wire);
      arrivals.check();
    }

    @Override
    public @Nullable Wire accept() {
      return backlog.poll();
    }

    @Override
    public void watch(Wire.Watcher watcher, boolean readable, boolean writable) {
      arrivals.deliverTo(readable ? () -> watcher.ready(true, false) : null);
    }

    @Override
    public SocketAddress localAddress() {
      return address;
    }

    @Override
    public void close() {
      servers.remove(this);
      backlog.forEach(MemoryWire::reset);
      backlog.clear();
    }
  }
}
