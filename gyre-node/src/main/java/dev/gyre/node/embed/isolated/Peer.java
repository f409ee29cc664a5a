package dev.gyre.node.embed.isolated;

import static java.util.Arrays.asList;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.StoppedException;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What the host's end and the child's have in common: messages, their answers, and the values that
 * stay on one side. The host numbers upwards and the child downwards, so a number is never both's.
 */
abstract class Peer {
  /** A message is one of these, a number, and the parts that are named here. */
  enum Op {
    /** Either way: a value, and a failure. */
    ANSWER,
    /** Either way. The sender has let go of what was lent under the number. */
    RELEASE,
    /** Either way: whether it is late. Nobody waits for the answer any more. */
    ABANDON,
    /** To the child: a Setup. The answer says whether it has the JIT. */
    START,
    /** To the child: a Request's parts, the time left, the context, and whether it is pooled. */
    CALL,
    RECALL,
    LOAD,
    /** To the child: why. To the host: whether it retired because its program exited. */
    RETIRE,
    /** To the child: nothing. To the host: why, and the calls that may have started. */
    STOP,
    /** To the host. It gives back a call that has not started. */
    RETURN,
    /** To the host: a function, the context and the arguments. */
    INVOKE
  }

  /** The first part of a value that is not data. */
  enum Shape {
    INSTANT,
    ERROR,
    STOPPED,
    PROMISE,
    /** What the receiver lent earlier. */
    YOURS,
    /** The rest are for one direction only. */
    REF,
    OPAQUE,
    FUNCTION,
    SIGNAL,
    FEED,
    RETURNING
  }

  /** Stands for something that the other side lent. It may be the cause of an error. */
  static final class Far extends RuntimeException {
    final long number;

    private Far(long number) {
      super(null, null, false, false);
      this.number = number;
    }
  }

  private static final Cleaner CLEANER =
      Cleaner.create(body -> Threads.create("gyre-cleaner", body));
  private static final Op[] OPS = Op.values();
  private static final Shape[] SHAPES = Shape.values();

  final Map<Long, CompletableFuture<?>> awaited = new ConcurrentHashMap<>();

  private final Map<Long, Object> lent = new ConcurrentHashMap<>();
  private final AtomicLong numbers = new AtomicLong();
  private final Pipe pipe;
  private final int direction;
  private final long budget;

  Peer(Pipe pipe, int direction, long budget) {
    this.pipe = pipe;
    this.direction = direction;
    this.budget = budget;
  }

  abstract void hear(Op op, long number, Parts parts);

  /** Returns the shape and the parts of a value that only this side sends. */
  abstract List<?> describeOwn(Object value);

  abstract @Nullable Object reviveOther(Shape shape, Parts parts);

  /** Returns a future for the answer that will come under a number. */
  abstract CompletableFuture<@Nullable Object> expect(long number);

  abstract void settle(
      CompletableFuture<?> future, @Nullable Object value, @Nullable Throwable failure);

  /** Reads until the pipe ends or is malformed, and then throws. */
  final void listen() throws IOException {
    while (true) {
      hearOne();
    }
  }

  private void hearOne() throws IOException {
    Parts parts = new Parts(Codec.decode(pipe.receive(), budget, this::revive));
    Op op = parts.oneOf(OPS);
    long number = parts.take();
    if (op == Op.ANSWER) {
      Object value = parts.maybe();
      Throwable failure = parts.maybe();
      CompletableFuture<?> future = awaited.remove(number);
      if (future != null) {
        settle(future, value, failure);
      }
    } else if (op == Op.RELEASE) {
      lent.remove(number);
    } else {
      hear(op, number, parts);
    }
  }

  final long nextNumber() {
    return numbers.addAndGet(direction);
  }

  final void send(Op op, long number, @Nullable Object... parts) {
    send(() -> {}, op, number, parts);
  }

  final void send(Runnable ifUnsent, Op op, long number, @Nullable Object... parts) {
    List<@Nullable Object> message = new ArrayList<>(List.of(op, number));
    message.addAll(asList(parts));
    List<Runnable> sequels = new ArrayList<>();
    try {
      pipe.send(Codec.encode(message, value -> describe(value, sequels)), ifUnsent);
    } finally {
      // The release of a Far must not overtake a message that names it.
      Reference.reachabilityFence(message);
    }
    sequels.forEach(Runnable::run);
  }

  final boolean answer(long number, @Nullable Object value, @Nullable Throwable failure) {
    send(Op.ANSWER, number, value, failure);
    return true;
  }

  final long lend(Object value) {
    long number = nextNumber();
    lent.put(number, value);
    return number;
  }

  final Far borrow(long number) {
    Far far = new Far(number);
    CLEANER.register(far, () -> send(Op.RELEASE, number));
    return far;
  }

  final void forgetLent() {
    lent.clear();
  }

  static List<?> shaped(Shape shape, @Nullable Object... parts) {
    List<@Nullable Object> all = new ArrayList<>(List.of(shape));
    all.addAll(asList(parts));
    return all;
  }

  private List<?> describe(Object value, List<Runnable> sequels) {
    if (value instanceof Instant time) {
      return shaped(Shape.INSTANT, time.getEpochSecond(), time.getNano());
    } else if (value instanceof JsException error) {
      return shaped(
          Shape.ERROR,
          error.name(),
          error.jsMessage(),
          error.code().orElse(null),
          error.jsStack().orElse(null),
          error.properties(),
          error.getCause());
    } else if (value instanceof StoppedException stop && direction < 0) {
      return shaped(Shape.STOPPED, stop.reason(), stop.getCause());
    } else if (value instanceof CompletableFuture<?> promise) {
      long number = nextNumber();
      sequels.add(() -> answerWhenDone(number, promise));
      return shaped(Shape.PROMISE, number);
    }
    return value instanceof Far far ? shaped(Shape.YOURS, far.number) : describeOwn(value);
  }

  private void answerWhenDone(long number, CompletableFuture<?> promise) {
    var unused = promise.handle((value, failure) -> answer(number, value, failure));
  }

  private @Nullable Object revive(List<@Nullable Object> list) {
    Parts parts = new Parts(list);
    Shape shape = parts.oneOf(SHAPES);
    return switch (shape) {
      case INSTANT -> Instant.ofEpochSecond(parts.<Long>take(), parts.<Integer>take());
      case ERROR ->
          new JsException(
              parts.take(),
              parts.take(),
              parts.maybe(),
              parts.maybe(),
              parts.take(),
              parts.maybe());
      case STOPPED -> new StoppedException(parts.take(), parts.maybe());
      case PROMISE -> expect(parts.take());
      case YOURS -> Objects.requireNonNull(lent.get(parts.<Long>take()), "an unknown reference");
      default -> reviveOther(shape, parts);
    };
  }
}
