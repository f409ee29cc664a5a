package dev.gyre.node.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventBinding;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.ExecutionEventNodeFactory;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

    void reached(Statement statement);

    /** A statement in a loop ran to its end. What follows may be the loop's own hidden work. */
    void finished(Statement statement);

    /** A call, with its arguments, is about to be evaluated. */
    void calling(Call call);

    void called(Call call);

    /** Returns a mark for a new promise, which {@link Purpose#mark} gives back. */
    @Nullable Object markPromise();

    /** A rejection that nothing handled, or an ES module's error, became an uncaught exception. */
    void rejected(Object error);
  }

  private static final int CHECK_STACK_FROM = 256;
  private static final int CHECK_STACK_EVERY = 32;
  private static final int SPARE_FRAMES = 20_000;

  private final Thread owner = Thread.currentThread();
  private final JSRealm realm;
  private final Listener listener;
  private final ProbedCode code;
  private final Purposes purposes;
  private final List<EventBinding<?>> bindings = new ArrayList<>();
  private int depth;

  /**
   * Starts to watch. Call it on the loop's thread.
   *
   * @param watched tells by its name whether a source is the program's own
   */
  public Probe(Realm realm, Predicate<String> watched, Listener listener) {
    this.realm = realm.js();
    this.listener = listener;
    this.code = new ProbedCode(watched);
    this.purposes = new Purposes(this.realm, code, listener);
    attach(code::isWatched, StandardTags.RootTag.class, context -> watchFunction(context, false));
    // A generator or a module that resumes has a body, but no root.
    attach(
        code::isWatched, StandardTags.RootBodyTag.class, context -> watchFunction(context, true));
    attach(code::isWatched, StandardTags.StatementTag.class, this::watchStatement);
    attach(code::isWatched, StandardTags.CallTag.class, this::watchCall);
    attach(
        source -> source.getName().equals("node:internal/process/uncaught"),
        StandardTags.RootTag.class,
        this::watchRejections);
  }

  private void attach(
      SourceSectionFilter.SourcePredicate sources,
      Class<?> tag,
      ExecutionEventNodeFactory factory) {
    SourceSectionFilter filter =
        SourceSectionFilter.newBuilder()
            .sourceIs(sources)
            .sourceSectionAvailableOnly(true)
            .tagIs(tag)
            .build();
    bindings.add(
        realm.getEnv().lookup(Instrumenter.class).attachExecutionEventFactory(filter, factory));
  }

  /** The root of a module runs in another frame than its body, and would count as a second call. */
  private @Nullable ExecutionEventNode watchFunction(EventContext context, boolean isBody) {
    Code function = code.function(context.getInstrumentedNode().getRootNode());
    return function == null || (function.topLevel() && !isBody)
        ? null
        : new Watch(activation -> enter(function, activation), this::leave);
  }

  private void enter(Code function, Object activation) {
    if (++depth >= CHECK_STACK_FROM && depth % CHECK_STACK_EVERY == 0) {
      checkStack();
    }
    listener.entered(function, activation);
  }

  private void leave(Object activation) {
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

  private @Nullable ExecutionEventNode watchStatement(EventContext context) {
    Statement statement = ProbedCode.statement(context.getInstrumentedNode());
    if (statement == null) {
      return null;
    }
    Consumer<Object> finished =
        statement.loopLine() > 0 ? activation -> listener.finished(statement) : null;
    return new Watch(activation -> listener.reached(statement), finished, null);
  }

  private ExecutionEventNode watchCall(EventContext context) {
    Call call = ProbedCode.call(context.getInstrumentedNode());
    return new Watch(activation -> listener.calling(call), activation -> listener.called(call));
  }

  /** No throw reaches the loop for these errors, so the built-in that reports them is watched. */
  private @Nullable ExecutionEventNode watchRejections(EventContext context) {
    return ProbedCode.nameOf(context.getInstrumentedNode().getRootNode())
            .equals("uncaughtRejection")
        ? new Watch(
            frame -> listener.rejected(JSArguments.getUserArgument((Object[]) frame, 0)), null)
        : null;
  }

  /** Says what a callback that was handed to the loop is for. */
  public Purpose purposeOf(Object callback) {
    return purposes.of(callback);
  }

  /** Describes a thrown value in a line, without running any getter of the program's. */
  public static String summarize(Object thrown) {
    return Purposes.summarize(thrown);
  }

  /** Runs {@code action} inside whatever JavaScript is running. Any thread may call this. */
  public void interrupt(Runnable action) {
    var unused =
        realm
            .getEnv()
            .submitThreadLocal(
                new Thread[] {owner},
                new ThreadLocalAction(true, false) {
                  @Override
                  protected void perform(Access access) {
                    action.run();
                  }
                });
  }

  @Override
  public void close() {
    bindings.forEach(EventBinding::dispose);
  }

  private final class Watch extends ExecutionEventNode {
    private final Consumer<Object> before;
    private final @Nullable Consumer<Object> after;
    private final @Nullable Consumer<Object> afterJump;

    Watch(Consumer<Object> before, @Nullable Consumer<Object> after) {
      this(before, after, after);
    }

    Watch(
        Consumer<Object> before,
        @Nullable Consumer<Object> after,
        @Nullable Consumer<Object> afterJump) {
      this.before = before;
      this.after = after;
      this.afterJump = afterJump;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      tell(before, frame.getArguments());
    }

    @Override
    protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
      if (after != null) {
        tell(after, frame.getArguments());
      }
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      if (afterJump != null) {
        tell(afterJump, frame.getArguments());
      }
    }

    /** The realms of an engine share their code, and so these nodes. Each has its own thread. */
    @TruffleBoundary
    private void tell(Consumer<Object> hearer, Object activation) {
      if (owner.equals(Thread.currentThread())) {
        hearer.accept(activation);
      }
    }
  }
}
