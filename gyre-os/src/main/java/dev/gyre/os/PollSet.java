package dev.gyre.os;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Descriptors that one thread waits on, while any other may say which. Each is reported once. */
public final class PollSet<T> {
  private static final int READABLE = 1;
  private static final int WRITABLE = 4;
  private static final int POLLFD_SIZE = 8;
  private static final int NONBLOCKING_AND_CLOSED_ON_EXEC = 0x800 | 0x80000;
  private static final long FIONBIO = 0x5421;
  private static final int SHUT_WR = 1;

  private record Wish(int fd, int events) {}

  private final Map<T, Wish> wishes = new LinkedHashMap<>();
  private final int alarm;
  private boolean ended;

  public PollSet() throws SystemException {
    alarm = (int) Libc.call(() -> Libc.eventfd(0, NONBLOCKING_AND_CLOSED_ON_EXEC));
  }

  /** Returns whether a read would not wait. */
  public static boolean isReadable(int fd) throws SystemException {
    byte[] wanted = Libc.bytesOf(Libc.struct(POLLFD_SIZE).putInt(fd).putInt(READABLE));
    return Libc.call(() -> Libc.poll(wanted, 1, 0)) > 0;
  }

  /** It holds for every process that shares the descriptor. */
  public static void makeNonBlocking(int fd) throws SystemException {
    Libc.call(() -> Libc.ioctl(fd, FIONBIO, Libc.bytesOf(Libc.struct(4).putInt(1))));
  }

  /** Ends the sending half of a socket. A pipe has no halves, and a peer may have gone. */
  public static void shutDownOutput(int fd) {
    Libc.shutdown(fd, SHUT_WR);
  }

  /** Replaces what {@code owner} waits for. */
  public synchronized void want(T owner, int fd, boolean readable, boolean writable) {
    Wish wish = new Wish(fd, (readable ? READABLE : 0) | (writable ? WRITABLE : 0));
    Wish before = wish.events() == 0 ? wishes.remove(owner) : wishes.put(owner, wish);
    if (!ended && (before == null ? wish.events() != 0 : !before.equals(wish))) {
      Libc.eventfd_write(alarm, 1);
    }
  }

  /** Waits, and returns those whose wait is over. The list is empty only after {@link #end}. */
  public List<T> await() throws SystemException {
    List<T> ready = new ArrayList<>();
    while (ready.isEmpty()) {
      List<T> owners;
      ByteBuffer wanted;
      synchronized (this) {
        if (ended) {
          Libc.close(alarm);
          break;
        }
        owners = List.copyOf(wishes.keySet());
        wanted = Libc.struct(POLLFD_SIZE * (owners.size() + 1)).putInt(alarm).putInt(READABLE);
        wishes.values().forEach(wish -> wanted.putInt(wish.fd()).putInt(wish.events()));
      }
      Libc.call(() -> Libc.poll(Libc.bytesOf(wanted), owners.size() + 1L, -1));
      if (happened(wanted, 0)) {
        Transfers.read(alarm, List.of(Libc.struct(8)), -1);
      }
      synchronized (this) {
        for (int i = 0; i < owners.size(); i++) {
          if (happened(wanted, i + 1) && wishes.remove(owners.get(i)) != null) {
            ready.add(owners.get(i));
          }
        }
      }
    }
    return ready;
  }

  private static boolean happened(ByteBuffer wanted, int index) {
    return wanted.getShort(index * POLLFD_SIZE + 6) != 0;
  }

  /** Call it once. */
  public synchronized void end() {
    ended = true;
    Libc.eventfd_write(alarm, 1);
  }
}
