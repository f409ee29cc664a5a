package dev.gyre.node.machine.disk;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.CallsBack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.concurrent.RejectedExecutionException;

/** One {@code fs.watch}. Any thread may tell it of a change; it calls back in a poll phase. */
public final class Watch {
  private record Event(String name, boolean renamed) {}

  private final EventLoop loop;
  private final Handle handle;
  private final Callback listener;
  private final Location location;
  private final Path target;
  private final boolean isDirectory;
  private final ArrayDeque<Event> unread = new ArrayDeque<>();

  /** The target is the real path of the location. */
  Watch(EventLoop loop, Location location, Path target, Callback listener) {
    this.loop = loop;
    this.location = location;
    this.target = target;
    this.listener = listener;
    isDirectory = Files.isDirectory(target);
    handle = loop.openHandle("fs.watch");
  }

  public Handle handle() {
    return handle;
  }

  Location location() {
    return location;
  }

  /** Hears of an entry by its name, or by none of the watched file itself. */
  void changed(String name, boolean renamed) {
    String text = location.text();
    post(new Event(name.isEmpty() ? text.substring(text.lastIndexOf('/') + 1) : name, renamed));
  }

  /** Java watches only directories, so a file is watched through the one that holds it. */
  Path directory() {
    return isDirectory ? target : requireNonNull(target.getParent());
  }

  /** Hears of an entry of {@link #directory}. */
  void entryChanged(Path name, boolean renamed) {
    if (isDirectory || name.equals(target.getFileName())) {
      post(new Event(RawNames.nameOf(directory().resolve(name)), renamed));
    }
  }

  /** Hears that {@link #directory} itself is gone. */
  void directoryRemoved() {
    if (isDirectory) {
      post(new Event(RawNames.nameOf(target), true));
    }
  }

  private synchronized void post(Event event) {
    // Like inotify, make one event of a run of writes that the program has not yet heard of.
    if (!event.renamed() && event.equals(unread.peekLast())) {
      return;
    }
    unread.add(event);
    try {
      loop.execute(new Delivery());
    } catch (RejectedExecutionException ended) {
      unread.clear();
    }
  }

  private synchronized Event take() {
    return unread.remove();
  }

  private final class Delivery implements Runnable, CallsBack {
    @Override
    public Callback callback() {
      return listener;
    }

    @Override
    public void run() {
      Event event = take();
      if (handle.isOpen()) {
        listener.call(event.renamed(), event.name());
      }
    }
  }
}
