package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.engine.realm.Glance;
import dev.gyre.node.engine.realm.Purpose;
import dev.gyre.node.kernel.Host;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a live loop and its recording, and passes on what it hears many notes at a time. A
 * server's system calls empty the processor's caches for each request, and a recording costs less
 * when it runs for many callbacks at once.
 *
 * <p>A note holds what would be different later. Whatever needs the stack, or the state of the
 * loop, is passed on at once. Nothing waits beyond the end of its phase.
 */
final class Batch implements Observer {
  private static final int ENOUGH = 256;

  /** Only when there are this many are they passed on from inside the program's own calls. */
  private static final int MOST = 4096;

  private static final byte WAITING = 0;
  private static final byte ENQUEUED = 1;
  private static final byte CANCELLED = 2;
  private static final byte SERVING = 3;
  private static final byte BEGAN = 4;
  private static final byte ENDED = 5;
  private static final byte ARMED = 6;

  private final Recording recording;
  private final Host host;
  private final Clock clock;
  private final long offset;
  private final Glance glance;
  private final Stopwatch stopwatch;

  private final byte[] kinds = new byte[MOST];
  private final long[] times = new long[MOST];
  private final @Nullable Object[] subjects = new Object[MOST];
  private int size;
  private int passed;

  private boolean mayWait;
  private int depth;
  private long lastRead;

  /** The time of what the recording is hearing. */
  long time;

  /** What {@link Host#loadingNanos} was for all the notes. */
  long loadingNanos;

  /** That of the timer which the recording is hearing of. One that is cleared forgets it. */
  @Nullable Purpose purpose;

  private record Armed(Timer timer, Purpose purpose) {}

  Batch(Recording recording, Host host, long offset, Glance glance, Stopwatch stopwatch) {
    this.recording = recording;
    this.host = host;
    this.offset = offset;
    this.glance = glance;
    this.stopwatch = stopwatch;
    clock = host.loop().clock();
  }

  private long read() {
    lastRead = clock.elapsed() + offset;
    return lastRead;
  }

  /** A microtask begins where what ran before it ended, which saves two readings of three. */
  private long timeOf(Task task) {
    Queue queue = task.queue();
    return queue == Queue.NEXT_TICK || queue == Queue.PROMISE ? lastRead : read();
  }

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer) {
      // A server sets one anew for each request, and the loop has just read the clock for that.
      lastRead = Math.max(lastRead, timer.armedAt().toNanos() + offset);
      note(ARMED, new Armed(timer, glance.purposeOf(timer.callback())), lastRead);
      if (timer.repeats()) {
        passOn();
      }
    } else {
      note(WAITING, task, read());
    }
  }

  @Override
  public void enqueued(Task task) {
    note(ENQUEUED, task, timeOf(task));
  }

  @Override
  public void cancelled(Task task) {
    note(CANCELLED, task, depth > 0 ? lastRead : read());
  }

  @Override
  public void serving(Handle handle) {
    note(SERVING, handle, lastRead);
  }

  @Override
  public void began(Task task) {
    noteLoading();
    depth++;
    stopwatch.turn(true);
    // The listeners for an error ran after the last reading.
    note(BEGAN, task, !mayWait && recording.hasThrown() ? read() : timeOf(task));
  }

  @Override
  public void ended(Task task) {
    noteLoading();
    stopwatch.turn(--depth > 0);
    note(ENDED, task, read());
    if (size >= ENOUGH || task.queue() == Queue.HOOK) {
      passOn();
    }
  }

  @Override
  public void phase(Phase phase, long turn) {
    catchUp();
    recording.phase(phase, turn);
  }

  @Override
  public void opened(Handle handle) {
    passOn();
    recording.opened(handle);
  }

  @Override
  public void threw(Task task, Throwable thrown) {
    catchUp();
    recording.threw(task, thrown);
    mayWait = false;
  }

  /** Brings the recording to the present. */
  void catchUp() {
    passOn();
    loadingNanos = host.loadingNanos();
    time = read();
  }

  private void noteLoading() {
    if (host.loadingNanos() != loadingNanos) {
      passOn();
      loadingNanos = host.loadingNanos();
    }
  }

  private void note(byte kind, Object subject, long at) {
    kinds[size] = kind;
    times[size] = at;
    subjects[size++] = subject;
    if (!mayWait || size == MOST) {
      passOn();
    }
  }

  private void passOn() {
    while (passed < size) {
      int next = passed++;
      time = times[next];
      pass(kinds[next], requireNonNull(subjects[next]));
    }
    Arrays.fill(subjects, 0, size, null);
    size = 0;
    passed = 0;
    mayWait = recording.mayHearLate();
  }

  private void pass(byte kind, Object subject) {
    switch (kind) {
      case WAITING -> recording.waiting((Task) subject);
      case ARMED -> {
        purpose = ((Armed) subject).purpose;
        recording.waiting(((Armed) subject).timer);
        purpose = null;
      }
      case ENQUEUED -> recording.enqueued((Task) subject);
      case CANCELLED -> recording.cancelled((Task) subject);
      case SERVING -> recording.serving((Handle) subject);
      case BEGAN -> recording.began((Task) subject);
      default -> recording.ended((Task) subject);
    }
  }
}
