package dev.gyre.node.child;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.net.Connection;
import dev.gyre.net.Server;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.child.Passage;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Descriptors;
import dev.gyre.node.machine.stream.Streams;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the channel between a parent and its child has beyond a stream of bytes. */
@Binding("child/channel")
final class ChannelBinding {
  /** The passage is null where sockets cannot be sent. */
  record End(Connection connection, @Nullable Passage passage) {}

  private final Host host;

  ChannelBinding(Host host) {
    this.host = host;
  }

  @Js
  End toParent(int fd) throws IOException {
    Streams streams = host.streams();
    Descriptors descriptors = host.storage().opener().descriptors();
    Descriptor given = descriptors.find(fd);
    if (given == null || given.isStandIn() || given.number() < 0) {
      return new End(streams.open(fd), null);
    }
    Passage passage = new Passage(host.storage());
    return new End(streams.adopt(descriptors.remove(fd).number(), passage), passage);
  }

  /** Returns -1 for one that is closed, or only in memory. */
  @Js
  static int descriptorOf(Server server) {
    return server.descriptor();
  }

  @Js
  static void attachServer(Passage passage, Server server) {
    passage.attach(server.descriptor());
  }

  @Js
  static void attachSocket(Passage passage, Connection socket) {
    passage.attach(socket.descriptor());
  }

  @Js
  static @Nullable Integer takeDescriptor(Passage passage) {
    return passage.take();
  }
}
