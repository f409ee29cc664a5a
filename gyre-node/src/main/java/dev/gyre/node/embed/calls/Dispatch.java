package dev.gyre.node.embed.calls;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.calls.Request.Verb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A pool's queue, and which runtime has which call. A call that a runtime is slow to start is taken
 * back, so it never waits behind one that is stuck, or ends with one. Any thread may use it.
 */
public final class Dispatch {
  private static final Duration PROMPT = Duration.ofMillis(20);

  private static final class Member {
    final Runner runner;
    final Set<Ticket> tickets = new HashSet<>();

    /** It gave a call back, and its loop has not come round since. */
    boolean isSlow;

    Member(Runner runner) {
      this.runner = runner;
    }
  }

  private static final class Ticket {
    final Call<?> call;
    long number;
    @Nullable Member member;
    long sentAt;
    boolean isRecalled;

    Ticket(Call<?> call) {
      this.call = call;
    }
  }

  private final int places;
  private final int callsPerRuntime;
  private final int queueLength;
  private final List<Member> members = new ArrayList<>();
  private final TreeSet<Ticket> queue = new TreeSet<>(Comparator.comparingLong(t -> t.number));
  private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
  private long issued;
  private int unfinished;
  private boolean isLookPlanned;
  private @Nullable RuntimeException refusal;

  public Dispatch(int runtimes, int callsPerRuntime, int queueLength) {
    this.places = (int) Math.min(Integer.MAX_VALUE, (long) runtimes * callsPerRuntime);
    this.callsPerRuntime = callsPerRuntime;
    this.queueLength = queueLength;
  }

  /** Takes a call, which keeps its place in a runtime until {@code held} completes. */
  public void submit(Call<?> call, CompletableFuture<?> held) {
    Ticket ticket = new Ticket(call);
    call.onReturn(() -> takeBack(ticket));
    RuntimeException refused = enqueue(ticket);
    if (refused != null) {
      call.fail(refused);
      return;
    }
    var unused = held.thenRun(() -> release(ticket));
    var unusedToo = call.handle((result, failure) -> failure != null && leaveQueue(ticket));
    send();
  }

  private synchronized @Nullable RuntimeException enqueue(Ticket ticket) {
    int free = places;
    for (Member member : members) {
      free -= member.tickets.size();
    }
    if (refusal != null) {
      return refusal;
    } else if (queue.size() - free >= queueLength) {
      return new RejectedExecutionException(
          "Every runtime of the pool is busy, and its queue of " + queueLength + " is full.");
    }
    if (places == callsPerRuntime && members.size() == 1 && members.get(0).runner.isLoopThread()) {
      // No other loop could come to answer it.
      ticket.call.goTo(members.get(0).runner);
    }
    ticket.number = issued++;
    unfinished++;
    queue.add(ticket);
    return null;
  }

  private boolean leaveQueue(Ticket ticket) {
    boolean wasQueued;
    synchronized (this) {
      wasQueued = queue.remove(ticket);
    }
    return wasQueued && ticket.call.over.complete(true);
  }

  private void release(Ticket ticket) {
    boolean isLast;
    synchronized (this) {
      unseat(ticket);
      isLast = --unfinished == 0 && refusal != null;
    }
    send();
    if (isLast) {
      // The answer follows on this thread, and must come before the pool closes.
      var unused = ticket.call.handle((result, failure) -> drained.complete(true));
    }
  }

  private static void unseat(Ticket ticket) {
    if (ticket.member != null) {
      ticket.member.tickets.remove(ticket);
      ticket.member = null;
    }
  }

  /** Hands out calls while a runtime has room. A runtime is not called under the lock. */
  private void send() {
    while (true) {
      Ticket oldest;
      Member idlest;
      synchronized (this) {
        idlest = queue.isEmpty() ? null : idlest();
        if (idlest == null) {
          return;
        }
        oldest = queue.first();
        queue.remove(oldest);
        idlest.tickets.add(oldest);
        oldest.member = idlest;
        oldest.sentAt = System.nanoTime();
        oldest.isRecalled = false;
        planLook();
      }
      idlest.runner.submit(oldest.call);
    }
  }

  private @Nullable Member idlest() {
    Member idlest = null;
    for (Member member : members) {
      int toBeat = idlest == null ? callsPerRuntime : idlest.tickets.size();
      if (member.tickets.size() < toBeat && !member.isSlow && !member.runner.retired().isDone()) {
        idlest = member;
      }
    }
    return idlest;
  }

  private void planLook() {
    if (!isLookPlanned) {
      isLookPlanned = true;
      var unused = Threads.after(PROMPT, this::recallLateCalls);
    }
  }

  private void recallLateCalls() {
    List<Runnable> recalls = new ArrayList<>();
    synchronized (this) {
      isLookPlanned = false;
      for (Member member : members) {
        for (Ticket ticket : member.tickets) {
          if (System.nanoTime() - ticket.sentAt < PROMPT.toNanos()) {
            planLook();
          } else if (!ticket.isRecalled) {
            ticket.isRecalled = true;
            recalls.add(() -> member.runner.recall(ticket.call));
          }
        }
      }
    }
    recalls.forEach(Runnable::run);
  }

  private void takeBack(Ticket ticket) {
    Member slow;
    RuntimeException closed;
    synchronized (this) {
      slow = ticket.member == null || ticket.member.isSlow ? null : ticket.member;
      closed = drained.isDone() ? refusal : null;
      unseat(ticket);
      ticket.call.runner = null;
      queue.add(ticket);
      if (slow != null) {
        slow.isSlow = true;
      }
    }
    if (closed != null) {
      ticket.call.fail(closed);
    }
    if (ticket.call.isDone()) {
      leaveQueue(ticket);
    }
    if (slow != null) {
      // It waits in the call's place, so a loop that is stuck is freed while there is still time.
      Call<?> ping = new Call<>(new Request(Verb.PING, ""), ticket.call.timeLeft(), null).begin();
      var unused = ping.over.thenRun(() -> cameRound(slow));
      slow.runner.submit(ping);
    }
    send();
  }

  private void cameRound(Member member) {
    synchronized (this) {
      member.isSlow = false;
    }
    send();
  }

  /** Gives calls to a runtime until it retires. */
  public void add(Runner runner) {
    Member member = new Member(runner);
    synchronized (this) {
      members.add(member);
    }
    var unused = runner.retired().thenRun(() -> remove(member));
    send();
  }

  private synchronized void remove(Member member) {
    members.remove(member);
  }

  public synchronized int queued() {
    return queue.size();
  }

  public synchronized int running() {
    return unfinished - queue.size();
  }

  /** Refuses later calls. The future completes when the earlier ones have ended. */
  public synchronized CompletableFuture<Boolean> drain(RuntimeException reason) {
    refusal = refusal == null ? reason : refusal;
    if (unfinished == 0) {
      drained.complete(true);
    }
    return drained;
  }

  /** Refuses later calls, and fails those that wait. */
  public void close(RuntimeException reason) {
    List<Ticket> waiting;
    synchronized (this) {
      refusal = reason;
      waiting = List.copyOf(queue);
      queue.clear();
      drained.complete(false);
    }
    waiting.forEach(ticket -> ticket.call.fail(reason));
  }
}
