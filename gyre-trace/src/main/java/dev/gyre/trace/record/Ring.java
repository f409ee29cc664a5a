package dev.gyre.trace.record;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last callbacks of a live program, at little cost to it. Any thread may use it.
 *
 * <pre>{@code
 * Ring ring = new Ring(10_000);
 * JsRuntime js = ring.attachTo(Gyre.builder()).start();
 * Trace latest = ring.snapshot().join();
 * }</pre>
 *
 * <p>It does not follow the program's code, so its traces have no stack and no output.
 */
public final class Ring {
  /** The most callbacks that a ring may keep. */
  public static final int LARGEST = 1_000_000;

  private static final int MOST_ENDED = 4;
  private static final int SECONDS_FOR_OTHERS = 1;

  /** One loop. Once that has ended, it holds the last trace and none of the program's memory. */
  private static final class Member {
    final String name;
    final int runtime;
    final boolean isChild;
    final CompletableFuture<Trace> last = new CompletableFuture<>();
    private volatile @Nullable Live live;

    Member(String name, int runtime, boolean isChild) {
      this.name = name;
      this.runtime = runtime;
      this.isChild = isChild;
    }

    /** The loop answers from inside its JavaScript or from its next poll, whichever comes first. */
    CompletableFuture<Trace> snapshot() {
      CompletableFuture<Trace> answer = new CompletableFuture<>();
      Live now = live;
      if (now == null) {
        return last;
      }
      Runnable take =
          () -> {
            if (!answer.isDone() && live != null) {
              answer.complete(now.recording.snapshot());
            }
          };
      now.steering.interrupt(where -> take.run());
      try {
        now.loop.execute(new Labelled("a trace was asked for", take));
      } catch (RejectedExecutionException ended) {
        // Its last trace is on the way.
      }
      // The caller's stages must not run inside the program's JavaScript.
      return answer.applyToEitherAsync(last, trace -> trace);
    }
  }

  private record Live(Recording recording, Steering steering, EventLoop loop) {}

  private final Plan plan;
  private final List<Member> members = new ArrayList<>();
  private final AtomicInteger runtimes = new AtomicInteger();

  /** Makes one that keeps so many callbacks of each loop. */
  public Ring(int callbacks) {
    if (callbacks < 1 || callbacks > LARGEST) {
      throw new IllegalArgumentException(
          "A ring keeps from 1 to 1,000,000 callbacks, not " + callbacks + ".");
    }
    plan = new Plan(callbacks, null, true, false);
  }

  /** Records each runtime that {@code builder} starts, and their workers. */
  public RuntimeBuilder attachTo(RuntimeBuilder builder) {
    return builder.instrument(this::attach);
  }

  /** Starts to record. Call it on the loop's thread, before any JavaScript runs. */
  public void attach(Host host) {
    int runtime = runtimes.incrementAndGet();
    Recording first = join(host, new Member("runtime " + runtime, runtime, false), null);
    String of = runtime == 1 ? "" : " of runtime " + runtime;
    host.onEachChild(
        child -> join(child, new Member(child.place().name() + of, runtime, true), first));
  }

  private Recording join(Host host, Member member, @Nullable Recording first) {
    // The last to be added runs first, and this must follow the recording's own.
    host.onClose(() -> leave(member));
    Recording recording = Loops.record(host, plan, first);
    host.loop().observe(recording.observer());
    member.live = new Live(recording, new Steering(host.realm()), host.loop());
    synchronized (this) {
      members.add(member);
    }
    return recording;
  }

  private synchronized void leave(Member member) {
    Live live = member.live;
    if (live != null) {
      member.last.complete(live.recording.finish(live.recording.endings.code()));
      member.live = null;
    }
    List<Member> ended =
        members.stream().filter(each -> each.last.isDone() && each != member).toList();
    if (ended.size() >= MOST_ENDED) {
      members.remove(ended.get(0));
    }
  }

  /**
   * Returns the last callbacks of the oldest runtime that lives, with those of any other loops as
   * its {@link Trace#loops}. It completes once that runtime is out of any call into Java. Another
   * loop that stays in one for a second longer is left out.
   *
   * @throws IllegalStateException if no runtime has started
   */
  public synchronized CompletableFuture<Trace> snapshot() {
    if (members.isEmpty()) {
      throw new IllegalStateException("The ring is not attached to a runtime that has started.");
    }
    List<Member> all =
        members.stream()
            .sorted(
                Comparator.comparing((Member each) -> each.isChild)
                    .thenComparing(each -> each.last.isDone())
                    .thenComparingInt(each -> each.runtime))
            .toList();
    List<CompletableFuture<Trace>> traces = all.stream().map(Member::snapshot).toList();
    return traces
        .get(0)
        .thenCompose(
            first ->
                CompletableFuture.allOf(traces.toArray(CompletableFuture<?>[]::new))
                    .completeOnTimeout(null, SECONDS_FOR_OTHERS, TimeUnit.SECONDS)
                    .thenApply(done -> first.withLoops(others(all, traces))));
  }

  private static List<Trace.Loop> others(List<Member> all, List<CompletableFuture<Trace>> traces) {
    List<Trace.Loop> loops = new ArrayList<>();
    for (int at = 1; at < all.size(); at++) {
      if (traces.get(at).isDone()) {
        loops.add(new Trace.Loop(all.get(at).name, traces.get(at).join()));
      }
    }
    return loops;
  }
}
