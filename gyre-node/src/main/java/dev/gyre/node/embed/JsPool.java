package dev.gyre.node.embed;

import dev.gyre.loop.Load;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Several runtimes that share compiled code and serve calls in parallel. Each loads its own copy of
 * a module, and keeps its state. A runtime that stops is replaced. Any thread may use it.
 */
public final class JsPool implements AutoCloseable {
  private static final class Member {
    final JsRuntime runtime;
    int calls;

    Member(JsRuntime runtime) {
      this.runtime = runtime;
    }
  }

  /** A call that has been given a place, to be made once the lock is let go. */
  private record Placed(Member member, Call<?> call, CompletableFuture<?> held) {}

  private final Settings settings;
  private final int callsPerRuntime;
  private final int queueLength;
  private final List<Member> members = new ArrayList<>();
  private final List<Thread> replacers = new ArrayList<>();
  private final Map<Call<?>, CompletableFuture<?>> queue = new LinkedHashMap<>();
  private @Nullable StoppedException closed;

  JsPool(Settings settings, int runtimes, int callsPerRuntime, int queueLength) {
    this.settings = settings;
    this.callsPerRuntime = callsPerRuntime;
    this.queueLength = queueLength;
    try {
      for (int i = 0; i < runtimes; i++) {
        addRuntime();
      }
    } catch (RuntimeException failed) {
      close();
      throw failed;
    }
  }

  /** Returns a module, each call of which goes to the runtime that has the fewest. */
  public JsModule module(String specifier) {
    return new JsModule(this::submit, specifier, settings.deadline());
  }

  /** Returns how many calls are waiting for a runtime. */
  public synchronized int queued() {
    return queue.size();
  }

  /** Returns the load of each runtime. */
  public synchronized List<Load> loads() {
    return members.stream().map(member -> member.runtime.load()).toList();
  }

  private void submit(Call<?> call, CompletableFuture<?> held) {
    RuntimeException refusal = enqueue(call, held);
    if (refusal != null) {
      call.fail(refusal);
      return;
    }
    var unused = call.whenComplete((result, failure) -> leaveQueue(call));
    dispatch();
  }

  private synchronized @Nullable RuntimeException enqueue(Call<?> call, CompletableFuture<?> held) {
    int free = 0;
    for (Member member : members) {
      free += callsPerRuntime - member.calls;
    }
    if (closed != null) {
      return closed;
    } else if (queue.size() - free >= queueLength) {
      return new RejectedExecutionException(
          "Every runtime of the pool is busy, and its queue of " + queueLength + " is full.");
    }
    queue.put(call, held);
    return null;
  }

  private synchronized void leaveQueue(Call<?> call) {
    queue.remove(call);
  }

  private void dispatch() {
    for (Placed next = place(); next != null; next = place()) {
      Member member = next.member();
      member.runtime.submit(next.call());
      if (next.held().isDone()) {
        release(member);
      } else {
        var unused =
            next.held()
                .thenRun(
                    () -> {
                      release(member);
                      dispatch();
                    });
      }
    }
  }

  private synchronized @Nullable Placed place() {
    if (queue.isEmpty()) {
      return null;
    }
    Member idlest =
        members.stream()
            .filter(member -> member.calls < callsPerRuntime && member.runtime.isRunning())
            .min(Comparator.comparingInt(member -> member.calls))
            .orElse(null);
    if (idlest == null) {
      return null;
    }
    Map.Entry<Call<?>, CompletableFuture<?>> oldest = queue.entrySet().iterator().next();
    Placed placed = new Placed(idlest, oldest.getKey(), oldest.getValue());
    queue.remove(placed.call());
    idlest.calls++;
    return placed;
  }

  private synchronized void release(Member member) {
    member.calls--;
  }

  private void addRuntime() {
    Member member = new Member(new JsRuntime(settings));
    if (!admit(member)) {
      member.runtime.close();
      return;
    }
    member.runtime.stopped().thenRun(() -> replace(member));
    dispatch();
  }

  private synchronized boolean admit(Member member) {
    return closed == null && members.add(member);
  }

  private synchronized void replace(Member dead) {
    members.remove(dead);
    if (closed == null) {
      replacers.removeIf(thread -> !thread.isAlive());
      Thread replacer = new Thread(this::addRuntimeOrClose, "gyre-pool");
      replacers.add(replacer);
      replacer.start();
    }
  }

  private void addRuntimeOrClose() {
    try {
      addRuntime();
    } catch (RuntimeException failed) {
      shutDown(new StoppedException("its pool could not start another", failed));
    }
  }

  /** Fails the calls that are waiting, and closes every runtime as {@link JsRuntime#close} does. */
  @Override
  public void close() {
    for (Thread replacer : shutDown(new StoppedException("its pool was closed", null))) {
      try {
        if (replacer != Thread.currentThread()) {
          replacer.join();
        }
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Returns the threads that may still be starting a runtime, which each will close itself. */
  private List<Thread> shutDown(StoppedException reason) {
    List<Call<?>> waiting;
    List<Member> running;
    List<Thread> starting;
    synchronized (this) {
      closed = closed == null ? reason : closed;
      waiting = List.copyOf(queue.keySet());
      running = List.copyOf(members);
      starting = List.copyOf(replacers);
      queue.clear();
    }
    waiting.forEach(call -> call.fail(reason));
    running.forEach(member -> member.runtime.stop("its pool was closed"));
    running.forEach(member -> member.runtime.close());
    return starting;
  }
}
