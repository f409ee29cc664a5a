package dev.gyre.os;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.NetworkChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Sockets that come from another process or go to one, which the JDK cannot work. */
public final class SocketCalls {
  private static final int IPV4 = 2;
  private static final int IPV6 = 10;
  private static final int ADDRESS_ROOM = 128;
  private static final int CLOSED_ON_EXEC = 0x80000;

  /** The level and the number of each option, by the JDK's name for it. */
  private static final Map<String, List<Integer>> OPTIONS =
      Map.of(
          "IP_TOS", List.of(0, 1),
          "SO_KEEPALIVE", List.of(1, 9),
          "TCP_NODELAY", List.of(6, 1),
          "TCP_KEEPIDLE", List.of(6, 4));

  private SocketCalls() {}

  /** Uses {@code sun.misc.Unsafe}, since the JDK tells the number in no other way. */
  public static int numberOf(NetworkChannel channel) {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Field number = channel.getClass().getDeclaredField("fdVal");
      Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, number);
      return (int)
          type.getMethod("getInt", Object.class, long.class).invoke(unsafe, channel, offset);
    } catch (ReflectiveOperationException hidden) {
      throw new LinkageError("This JVM does not tell the descriptor of a socket.", hidden);
    }
  }

  /** Makes sure that {@code fd} listens, and that {@link #accept} will not wait. */
  public static void listen(int fd, int backlog) throws SystemException {
    Libc.call(() -> ChildLibc.listen(fd, backlog));
    PollSet.makeNonBlocking(fd);
  }

  /** Returns a new connection, or -1 if none waits. */
  public static int accept(int fd) throws SystemException {
    Headroom.check();
    int accepted = ChildLibc.accept4(fd, 0, 0, CLOSED_ON_EXEC);
    if (accepted < 0 && Libc.errno() != Errno.EAGAIN) {
      throw Libc.errno().failure();
    }
    return accepted;
  }

  public static SocketAddress address(int fd, boolean ofPeer) throws IOException {
    byte[] bytes = new byte[ADDRESS_ROOM];
    int[] size = {ADDRESS_ROOM - 1};
    Libc.call(
        () ->
            ofPeer
                ? ChildLibc.getpeername(fd, bytes, size)
                : ChildLibc.getsockname(fd, bytes, size));
    int port = ByteBuffer.wrap(bytes).order(ByteOrder.BIG_ENDIAN).getChar(2);
    return switch (bytes[0]) {
      case IPV4 ->
          new InetSocketAddress(InetAddress.getByAddress(Arrays.copyOfRange(bytes, 4, 8)), port);
      case IPV6 ->
          new InetSocketAddress(
              Inet6Address.getByAddress(null, Arrays.copyOfRange(bytes, 8, 24), -1), port);
      default -> UnixDomainSocketAddress.of(Names.decodeTerminated(bytes, 2));
    };
  }

  /** Does nothing for an option that Node cannot set. */
  public static <T> void setOption(int fd, SocketOption<T> option, T value) throws SystemException {
    List<Integer> id = OPTIONS.get(option.name());
    int[] number = {value instanceof Integer given ? given : Boolean.TRUE.equals(value) ? 1 : 0};
    if (id != null) {
      Libc.call(() -> ChildLibc.setsockopt(fd, id.get(0), id.get(1), number, Integer.BYTES));
    }
  }
}
