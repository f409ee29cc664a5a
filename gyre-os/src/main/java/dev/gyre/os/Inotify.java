package dev.gyre.os;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The kernel's reports of changes to files. One thread takes them, and any may do the rest. */
public final class Inotify {
  /**
   * A change.
   *
   * @param name the entry of a watched directory, or empty for the watched file itself
   * @param renamed whether it came or went, rather than being modified
   */
  public record Event(int watch, String name, boolean renamed) {}

  private static final int MODIFIED = 0x2 | 0x4;
  private static final int CAME_OR_WENT = 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800;
  private static final int WATCH_ENDED = 0x8000;
  private static final int NONBLOCKING_AND_CLOSED_ON_EXEC = 0x800 | 0x80000;
  private static final int HEAD_SIZE = 16;

  private final int reports;
  private final int alarm;
  private final ByteBuffer unread = Libc.struct(64 * 1024);

  public Inotify() throws SystemException {
    reports = (int) Libc.call(() -> Libc.inotify_init1(NONBLOCKING_AND_CLOSED_ON_EXEC));
    try {
      alarm = (int) Libc.call(() -> Libc.eventfd(0, NONBLOCKING_AND_CLOSED_ON_EXEC));
    } catch (SystemException noDescriptor) {
      Libc.close(reports);
      throw noDescriptor;
    }
  }

  /** Returns the number of a watch, which is the same for every name of one file. */
  public int add(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    return (int) Libc.call(() -> Libc.inotify_add_watch(reports, name, MODIFIED | CAME_OR_WENT));
  }

  /** The kernel may have ended the watch already, as it does when the file is deleted. */
  public void remove(int watch) {
    Libc.inotify_rm_watch(reports, watch);
  }

  /** Waits until there is something to {@link #take}, or until {@link #endWaiting}. */
  public void await() throws SystemException {
    DescriptorCalls.awaitReadable(reports, alarm);
  }

  /** Ends the current wait, and every later one. */
  public void endWaiting() {
    Libc.eventfd_write(alarm, 1);
  }

  /** Returns what has happened since the last call, without waiting. */
  public List<Event> take() throws SystemException {
    List<Event> events = new ArrayList<>();
    while (fill()) {
      for (int at = 0; at < unread.position(); at += HEAD_SIZE + unread.getInt(at + 12)) {
        int mask = unread.getInt(at + 4);
        boolean isNamed = unread.getInt(at + 12) > 0;
        if ((mask & (MODIFIED | CAME_OR_WENT | WATCH_ENDED)) != 0) {
          String name = isNamed ? Names.decodeTerminated(Libc.bytesOf(unread), at + HEAD_SIZE) : "";
          // To Node, any further bit makes it a rename, even the one that marks a directory.
          events.add(new Event(unread.getInt(at), name, (mask & ~MODIFIED) != 0));
        }
      }
    }
    return events;
  }

  private boolean fill() throws SystemException {
    try {
      return Transfers.read(reports, List.of(unread.clear()), -1) > 0;
    } catch (SystemException failure) {
      if (failure.errno() == Errno.EAGAIN) {
        return false;
      }
      throw failure;
    }
  }

  /** Call it once, when no thread is waiting. */
  public void close() {
    Libc.close(reports);
    Libc.close(alarm);
  }
}
