package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Watches the program's own code run, through the engine's instrumentation. The source is not
 * rewritten, and no JavaScript is called.
 */
public final class Probe implements AutoCloseable {
  /** A source of the program's. */
  public record Script(String name, String text) {}

  /**
   * A function, or the top level of a script.
   *
   * @param name empty if it has none
   * @param start the index in the script's text at which it starts
   */
  public record Code(Script script, String name, boolean topLevel, int line, int start, int end) {}

  /**
   * The lines that a statement covers.
   *
   * @param loopLine the line of the loop around it, or 0
   */
  public record Statement(int line, int endLine, int loopLine) {}

  /**
   * A call in the source.
   *
   * @param line where the function is named, which in a chain of calls is not where it starts
   * @param callee the last word of that name, such as {@code readFile}
   */
  public record Call(int line, String callee) {}

  /**
   * Where a function was handed to an emitter or a stream.
   *
   * @param event empty unless it is a listener
   * @param mark from {@link Listener#markCall}
   */
  public record Handover(String event, Object mark) {}

  /** Hears the program on the loop's thread. What a method throws passes through the program. */
  public interface Listener {
    /**
     * A function began or resumed. It may do so several times over, with one {@code activation}.
     *
     * @param activation tells this call of the function from others, by identity
     */
    void entered(Code code, Object activation);

    /** A function returned, threw or was suspended. */
    void left(Object activation);

    /** A statement is about to run. In a {@link #hurry}, one call stands for many {@code times}. */
    void reached(Statement statement, int times);

    /** A statement in a loop ran to its end. What follows may be the loop's own hidden work. */
    void finished(Statement statement);

    /** A call, a {@code new} or an {@code await}, with its arguments, is about to be evaluated. */
    void calling(Call call);

    void called(Call call);

    /**
     * Something thrown leaves the current statement or call.
     *
     * @param identity as {@link Throws#identityOf} gives it
     * @param byThrow whether the statement is a {@code throw}, though its operand may have thrown
     */
    void threw(Object identity, boolean byThrow);

    /** Returns a mark for the program's current call, if it is in one. */
    @Nullable Object markCall();

    /** The current call gave the program a marked promise that is pending. */
    void gotPending(Object mark);

    /** The function waits for the promise that was marked last. This may come several times. */
    void awaits();

    /** A marked promise was resolved or rejected. */
    void resolved(Object mark);

    /** Returns a mark for a new promise, which {@link Purpose#mark} gives back. */
    @Nullable Object markPromise();

    /** A rejection that nothing handled, or an ES module's error, became an uncaught exception. */
    void rejected(Object error);
  }

  private static final int CHECK_STACK_FROM = 256;
  private static final int CHECK_STACK_EVERY = 32;
  private static final int SPARE_FRAMES = 20_000;

  private final Thread owner = Thread.currentThread();
  private final Taps taps;
  private final Glance glance;
  final Handovers handovers;
  final PromiseMarks promises;
  final Throws thrown;
  final Listener listener;
  private int depth;

  /**
   * Starts to watch. Call it, and {@link #close}, on the loop's thread.
   *
   * @param watched tells by its name whether a source is the program's own. The engine keeps its
   *     instrumentation for each such test, so equal tests should be {@code equals}.
   */
  public Probe(Realm realm, Predicate<String> watched, Listener listener) {
    this.listener = listener;
    taps = SharedCode.of(realm.js()).taps(realm.js(), watched);
    glance = new Glance(realm, taps.code);
    handovers = new Handovers(taps.code, listener);
    promises = new PromiseMarks(realm.js(), listener);
    thrown = new Throws(taps.code);
    taps.hearer.set(this);
  }

  void enter(Code function, Object activation) {
    if (++depth >= CHECK_STACK_FROM && depth % CHECK_STACK_EVERY == 0) {
      checkStack();
    }
    listener.entered(function, activation);
  }

  void leave(Object activation) {
    depth--;
    listener.left(activation);
  }

  /**
   * The engine cannot pass a stack overflow from its instrumentation to the program, so a deep
   * recursion gets its RangeError while there is still some room.
   */
  private static void checkStack() {
    try {
      descend(SPARE_FRAMES);
    } catch (StackOverflowError overflow) {
      throw Errors.createRangeErrorStackOverflow(overflow, null);
    }
  }

  private static void descend(int frames) {
    if (frames > 0) {
      descend(frames - 1);
    }
  }

  /**
   * In a hurry, statements in loops are only sampled, so that a long loop runs at nearly full
   * speed.
   */
  public void hurry(boolean on) {
    if (on) {
      taps.hurried = owner;
    } else if (owner.equals(taps.hurried)) {
      taps.hurried = null;
    }
  }

  public Glance glance() {
    return glance;
  }

  public Throws thrown() {
    return thrown;
  }

  /** Returns where the function that was just entered was handed over. Ask once for each call. */
  public @Nullable Handover handoverOf(Object activation) {
    return handovers.take((Object[]) activation);
  }

  /** Describes a thrown value in a line, without running any getter of the program's. */
  public static String summarize(Object thrown) {
    return Purposes.summarize(thrown);
  }

  /** Returns whether {@code object[part][name]} is a function or a list, and runs no getter. */
  public static boolean holdsAFunction(Object object, String part, String name) {
    return object instanceof JSObject outer
        && Purposes.dataProperty(outer, part) instanceof JSObject inner
        && Purposes.dataProperty(inner, name) instanceof JSObject;
  }

  @Override
  public void close() {
    hurry(false);
    taps.hearer.remove();
  }
}
