package dev.gyre.node.embed;

import dev.gyre.loop.Load;
import dev.gyre.node.budget.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Several runtimes that share compiled code and serve calls in parallel. Each loads its own copy of
 * a module, and keeps its state. A runtime that stops is replaced. Any thread may use it.
 */
public final class JsPool implements AutoCloseable {
  // A call stays in the queue until a runtime's own loop takes it, so it never waits behind a
  // runtime that is stuck, or dies with one. The pool only invites a runtime to come. When that one
  // is slow to, it invites another.

  private static final Duration PROMPT = Duration.ofMillis(20);

  private static final class Member {
    final JsRuntime runtime;
    int calls;
    int invitations;

    /** When its loop last came, or was first invited after that. */
    long awaitedSince;

    boolean isSlow;

    Member(JsRuntime runtime) {
      this.runtime = runtime;
    }

    int share() {
      return calls + invitations;
    }
  }

  /** A call, which keeps its place in a runtime until {@code held} completes. */
  private record Ticket(Call<?> call, CompletableFuture<?> held) {}

  private final Settings settings;
  private final int size;
  private final int callsPerRuntime;
  private final int queueLength;
  private final List<Member> members = new ArrayList<>();

  /** Runtimes that have been replaced, and are finishing their last calls. */
  private final List<JsRuntime> leavers = new ArrayList<>();

  private final List<Thread> replacers = new ArrayList<>();
  private final Map<Call<?>, Ticket> queue = new LinkedHashMap<>();
  private boolean isLookPlanned;
  private @Nullable StoppedException closed;

  JsPool(Settings settings, int runtimes, int callsPerRuntime, int queueLength) {
    this.settings = settings;
    this.size = runtimes;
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
    int awaited = 0;
    for (Member member : members) {
      awaited += member.isSlow ? 0 : member.invitations;
    }
    return Math.max(0, queue.size() - awaited);
  }

  /** Returns the load of each runtime. */
  public synchronized List<Load> loads() {
    return members.stream().map(member -> member.runtime.load()).toList();
  }

  private void submit(Call<?> call, CompletableFuture<?> held) {
    RuntimeException refusal = enqueue(new Ticket(call, held));
    if (refusal != null) {
      call.fail(refusal);
      return;
    }
    var unused = call.whenComplete((result, failure) -> leaveQueue(call, failure));
  }

  private synchronized @Nullable RuntimeException enqueue(Ticket ticket) {
    long free = (long) size * callsPerRuntime;
    for (Member member : members) {
      free -= member.calls;
    }
    if (closed != null) {
      return closed;
    } else if (queue.size() - free >= queueLength) {
      return new RejectedExecutionException(
          "Every runtime of the pool is busy, and its queue of " + queueLength + " is full.");
    }
    if (size == 1 && members.size() == 1 && members.get(0).runtime.isLoopThread()) {
      // No other loop could come to answer it.
      ticket.call().loopThread = Thread.currentThread();
    }
    queue.put(ticket.call(), ticket);
    invite();
    return null;
  }

  private void leaveQueue(Call<?> call, @Nullable Throwable failure) {
    if (failure == null) {
      return;
    }
    synchronized (this) {
      if (queue.remove(call) != null && failure instanceof TimeoutException) {
        members.stream()
            .filter(member -> member.isSlow)
            .forEach(member -> member.runtime.suspect(Duration.ZERO));
      }
    }
  }

  /** Invites runtimes until one is expected for each call, or all are full. */
  private synchronized void invite() {
    for (int wanted = queued(); wanted > 0; wanted--) {
      Member idlest =
          members.stream()
              .filter(member -> !member.isSlow && member.share() < callsPerRuntime)
              .min(Comparator.comparingInt(Member::share))
              .orElse(null);
      if (idlest == null) {
        return;
      }
      if (idlest.invitations++ == 0) {
        idlest.awaitedSince = System.nanoTime();
      }
      idlest.runtime.post(() -> serve(idlest));
      planLook();
    }
  }

  private synchronized void planLook() {
    if (!isLookPlanned) {
      isLookPlanned = true;
      var unused = Threads.after(PROMPT, this::passOverSlowMembers);
    }
  }

  private synchronized void passOverSlowMembers() {
    isLookPlanned = false;
    for (Member member : members) {
      if (member.invitations == 0 || member.isSlow) {
        continue;
      } else if (System.nanoTime() - member.awaitedSince < PROMPT.toNanos()) {
        planLook();
        continue;
      }
      member.isSlow = true;
      // Should it be stuck, the oldest call still has half its time when a new runtime comes.
      Duration left =
          queue.keySet().stream().findFirst().map(Call::timeLeft).orElse(settings.deadline());
      member.runtime.suspect(left.dividedBy(2));
    }
    invite();
  }

  /** Runs on the member's loop. */
  private void serve(Member member) {
    Ticket ticket = take(member);
    if (ticket != null) {
      var unused = ticket.held().thenRun(() -> release(member));
      member.runtime.runNow(ticket.call());
    }
  }

  private synchronized @Nullable Ticket take(Member member) {
    boolean wasSlow = member.isSlow;
    member.invitations--;
    member.isSlow = false;
    member.awaitedSince = System.nanoTime();
    Ticket oldest = null;
    if (!queue.isEmpty() && member.runtime.isRunning()) {
      oldest = queue.remove(queue.keySet().iterator().next());
      member.calls++;
    }
    if (wasSlow) {
      planLook();
      invite();
    }
    return oldest;
  }

  private synchronized void release(Member member) {
    member.calls--;
    invite();
  }

  private void addRuntime() {
    Member member = new Member(new JsRuntime(settings, true));
    if (!admit(member)) {
      member.runtime.close();
      return;
    }
    member.runtime.retired().thenRun(() -> replace(member));
    invite();
  }

  private synchronized boolean admit(Member member) {
    return closed == null && members.add(member);
  }

  private synchronized void replace(Member retired) {
    members.remove(retired);
    if (closed == null) {
      leavers.removeIf(JsRuntime::hasStopped);
      if (!retired.runtime.hasStopped()) {
        leavers.add(retired.runtime);
      }
      replacers.removeIf(thread -> !thread.isAlive());
      Thread replacer = Threads.create("gyre-pool", this::addRuntimeOrClose);
      replacers.add(replacer);
      replacer.start();
      invite();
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
    List<JsRuntime> running;
    List<Thread> starting;
    synchronized (this) {
      closed = closed == null ? reason : closed;
      waiting = List.copyOf(queue.keySet());
      running = new ArrayList<>(leavers);
      members.forEach(member -> running.add(member.runtime));
      starting = List.copyOf(replacers);
      queue.clear();
    }
    waiting.forEach(call -> call.fail(reason));
    running.forEach(runtime -> runtime.stop("its pool was closed"));
    running.forEach(JsRuntime::close);
    return starting;
  }
}
