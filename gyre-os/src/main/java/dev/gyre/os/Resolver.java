package dev.gyre.os;

import com.sun.jna.Pointer;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;

/** The system's resolver, without the JVM's cache and its preference for IPv4. */
public final class Resolver {
  /** A lookup failed, though the name may exist. The message is a code such as EAI_AGAIN. */
  public static final class Inconclusive extends IOException {
    Inconclusive(String code) {
      super(code);
    }
  }

  private static final int IPV4 = 2;
  private static final int STREAM = 1;
  private static final int AGAIN = -3;
  private static final int FAIL = -4;
  private static final int MEMORY = -10;
  private static final int SEE_ERRNO = -11;

  private Resolver() {}

  /** Returns a host's addresses, in the order in which to try them. Any system may call it. */
  public static List<InetAddress> lookup(String host) throws IOException {
    if (!Linux.IS_HERE) {
      return List.of(InetAddress.getAllByName(host));
    }
    long[] first = new long[1];
    byte[] hints = Libc.bytesOf(Libc.struct(48).putInt(8, STREAM));
    switch (Libc.getaddrinfo(Names.terminated(host), 0, hints, first)) {
      case 0 -> {}
      case AGAIN -> throw new Inconclusive("EAI_AGAIN");
      case FAIL -> throw new Inconclusive("EAI_FAIL");
      case MEMORY -> throw new Inconclusive("EAI_MEMORY");
      case SEE_ERRNO -> throw Libc.errno().failure();
      default -> throw new UnknownHostException(host);
    }
    try {
      List<InetAddress> found = new ArrayList<>();
      for (Pointer info = new Pointer(first[0]); info != null; info = info.getPointer(40)) {
        found.add(addressIn(info.getPointer(24)));
      }
      return found;
    } finally {
      Libc.freeaddrinfo(first[0]);
    }
  }

  private static InetAddress addressIn(Pointer socket) throws UnknownHostException {
    if (socket.getShort(0) == IPV4) {
      return InetAddress.getByAddress(socket.getByteArray(4, 4));
    }
    int scope = socket.getInt(24);
    return Inet6Address.getByAddress(null, socket.getByteArray(8, 16), scope == 0 ? -1 : scope);
  }
}
