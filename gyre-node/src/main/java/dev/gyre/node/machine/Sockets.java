package dev.gyre.node.machine;

import dev.gyre.loop.EventLoop;
import dev.gyre.net.Connection;
import dev.gyre.net.Loopback;
import dev.gyre.net.NetException;
import dev.gyre.net.Network;
import dev.gyre.net.Server;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.Quota;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A program's sockets and lookups, held to its grants. */
public final class Sockets {
  /** An IP address in its text form and a port, or a path and no port. */
  public record Endpoint(String address, @Nullable Integer port) {}

  private final Machine machine;
  private final EventLoop loop;
  private final Storage storage;
  private final Network network;
  private final Quota quota;
  private final @Nullable NetworkGrants grants;
  private final Map<String, Set<InetAddress>> known = new HashMap<>();

  Sockets(Machine machine, EventLoop loop, Storage storage, Loopback loopback) {
    this.machine = machine;
    this.loop = loop;
    this.storage = storage;
    network = Network.create(loop, machine.world(), loopback);
    quota = machine.permissions().quotas().sockets();
    grants = machine.permissions().network().orElse(null);
  }

  public void lookup(String name, Consumer<List<String>> found, Consumer<NetException> notFound) {
    try {
      if (grants != null) {
        grants.checkLookup(name);
      }
    } catch (Denied denied) {
      loop.defer(() -> notFound.accept(refusal("getaddrinfo", denied)));
      return;
    }
    network.lookup(
        name,
        addresses -> {
          if (grants != null) {
            known
                .computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new HashSet<>())
                .addAll(addresses);
          }
          found.accept(addresses.stream().map(InetAddress::getHostAddress).toList());
        },
        notFound);
  }

  public Server listen(Endpoint at, Server.Options options, Consumer<Connection> accepted)
      throws NetException {
    Server server =
        network.listen(
            allowed(at, "listen"),
            options,
            connection -> {
              if (quota.hasRoom()) {
                count(connection::descriptor);
                accepted.accept(connection);
              } else {
                connection.close();
              }
            });
    count(server::descriptor);
    return server;
  }

  /** Choosing a connection's own end takes a port of the machine's, as listening does. */
  public Connection connect(Endpoint to, @Nullable Endpoint from) throws NetException {
    Connection connection =
        network.connect(allowed(to, "connect"), from == null ? null : allowed(from, "bind"));
    count(connection::descriptor);
    return connection;
  }

  /** Only its own loop may ask a socket whether it is open. */
  private void count(IntSupplier descriptor) {
    Thread own = Thread.currentThread();
    quota.add(() -> Thread.currentThread() == own ? descriptor.getAsInt() >= 0 : own.isAlive());
  }

  /** The loop has ended, and others go on. */
  public void leave() {
    network.leave();
  }

  private SocketAddress allowed(Endpoint endpoint, String syscall) throws NetException {
    String address = endpoint.address();
    Integer port = endpoint.port();
    if (!quota.hasRoom()) {
      throw new NetException("EMFILE", syscall, "The host's descriptorLimit allows no more");
    }
    try {
      if (port != null) {
        if (grants != null) {
          grants.check(!syscall.equals("connect"), address, port, known);
        }
        return new InetSocketAddress(InetAddress.getAllByName(address)[0], port);
      } else if (grants != null) {
        throw NetworkGrants.noUnixSockets();
      } else if (address.indexOf(0) == 0) {
        throw new NetException("ENOTSUP", syscall, "Gyre has no abstract Unix sockets");
      } else if (!machine.keepsRealTime()) {
        return UnixDomainSocketAddress.of(storage.cwd().resolve(address).toString());
      }
      // An address holds 107 bytes, so a relative path stays so where the kernel can follow it.
      // A real socket is a file on the real disk, so this refuses a path of any other.
      return UnixDomainSocketAddress.of(
          machine.process().isOwnOnLinux() ? Path.of(address) : storage.cwd().resolve(address));
    } catch (Denied denied) {
      throw refusal(syscall, denied);
    } catch (UnknownHostException | IllegalArgumentException invalid) {
      throw new NetException("EINVAL", syscall, invalid.getMessage());
    }
  }

  private static NetException refusal(String syscall, Denied denied) {
    return new NetException(Denied.CODE, syscall, denied.getMessage());
  }
}
