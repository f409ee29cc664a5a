package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.ExecutionEventNodeFactory;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.js.nodes.control.ThrowNode;
import com.oracle.truffle.js.nodes.control.YieldException;
import com.oracle.truffle.js.nodes.instrumentation.JSTags;
import com.oracle.truffle.js.runtime.JSRealm;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The instrumentation behind an engine's {@link Probe}s. It is attached once and stays, because
 * attaching or detaching walks every function that the engine has loaded, built-ins too.
 */
final class Taps {
  final ProbedCode code;

  /** The realms of an engine share their code, and so its taps. Each realm has its own thread. */
  @SuppressWarnings("ThreadLocalUsage") // One for each engine, and a probe removes its own value.
  final ThreadLocal<@Nullable Probe> hearer = new ThreadLocal<>();

  /** The thread whose probe is in a hurry. If two are, one of them merely hears every round. */
  @Nullable Thread hurried;

  Taps(JSRealm realm, Predicate<String> watched) {
    code = new ProbedCode(watched);
    Instrumenter engine = realm.getEnv().lookup(Instrumenter.class);
    attach(engine, code::isWatched, StandardTags.RootTag.class, at -> function(at, false));
    // A generator or a module that resumes has a body, but no root.
    attach(engine, code::isWatched, StandardTags.RootBodyTag.class, at -> function(at, true));
    attach(engine, code::isWatched, StandardTags.StatementTag.class, this::statement);
    attach(engine, code::isWatched, StandardTags.CallTag.class, this::call);
    attach(engine, code::isWatched, JSTags.ObjectAllocationTag.class, this::call);
    new BuiltinTaps(hearer).attachTo(engine);
  }

  private static void attach(
      Instrumenter engine,
      SourceSectionFilter.SourcePredicate sources,
      Class<?> tag,
      ExecutionEventNodeFactory factory) {
    SourceSectionFilter filter =
        SourceSectionFilter.newBuilder()
            .sourceIs(sources)
            .sourceSectionAvailableOnly(true)
            .tagIs(tag)
            .build();
    engine.attachExecutionEventFactory(filter, factory);
  }

  /** The root of a module runs in another frame than its body, and would count as a second call. */
  private @Nullable ExecutionEventNode function(EventContext context, boolean isBody) {
    Probe.Code function = code.function(context.getInstrumentedNode().getRootNode());
    return function == null || (function.topLevel() && !isBody)
        ? null
        : new Tap((probe, activation) -> probe.enter(function, activation), Probe::leave);
  }

  private @Nullable ExecutionEventNode statement(EventContext context) {
    Probe.Statement statement = ProbedCode.statement(context.getInstrumentedNode());
    if (statement == null) {
      return null;
    }
    boolean isThrow = context.getInstrumentedNode() instanceof ThrowNode;
    BiConsumer<Probe, Object> finished =
        statement.loopLine() > 0 ? (probe, activation) -> probe.listener.finished(statement) : null;
    if (finished != null && !ProbedCode.suspends(context.getInstrumentedNode())) {
      return new LoopTap(statement, isThrow);
    }
    return new Tap(
        (probe, activation) -> probe.listener.reached(statement, 1), finished, null, isThrow);
  }

  private ExecutionEventNode call(EventContext context) {
    return new CallTap(ProbedCode.call(context.getInstrumentedNode()));
  }

  @TruffleBoundary
  private void unwinding(Throwable exception, boolean isThrow) {
    Probe probe = hearer.get();
    if (probe == null) {
      return;
    } else if (exception == YieldException.AWAIT_NULL) {
      probe.listener.awaits();
    } else {
      probe.listener.threw(Throws.identityOf(exception), isThrow);
    }
  }

  /** A return, a break and a continue are exceptions too. */
  private static boolean isNews(Throwable exception) {
    return exception == YieldException.AWAIT_NULL || !(exception instanceof ControlFlowException);
  }

  private final class CallTap extends ExecutionEventNode {
    private final Probe.Call call;

    CallTap(Probe.Call call) {
      this.call = call;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      calling();
    }

    @Override
    protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
      called(result);
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      if (isNews(exception)) {
        unwinding(exception, false);
      }
      called(null);
    }

    @TruffleBoundary
    private void calling() {
      Probe probe = hearer.get();
      if (probe != null) {
        probe.promises.calling();
        probe.listener.calling(call);
      }
    }

    @TruffleBoundary
    private void called(@Nullable Object result) {
      Probe probe = hearer.get();
      if (probe != null) {
        probe.promises.returned(call, result);
        probe.listener.called(call);
      }
    }
  }

  /** A statement in a loop, which in a hurry is reported only now and then. */
  private final class LoopTap extends ExecutionEventNode {
    private static final int STRIDE = 1024;

    private final Probe.Statement statement;
    private final boolean isThrow;
    private int rounds;

    LoopTap(Probe.Statement statement, boolean isThrow) {
      this.statement = statement;
      this.isThrow = isThrow;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      if (hurried != Thread.currentThread()) {
        tell(1);
      } else if (++rounds % STRIDE == 0) {
        tell(STRIDE);
      }
    }

    @Override
    protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
      if (hurried != Thread.currentThread()) {
        tellFinished();
      }
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      if (isNews(exception)) {
        if (hurried == Thread.currentThread()) {
          tell(1);
        }
        unwinding(exception, isThrow);
      }
    }

    @TruffleBoundary
    private void tell(int times) {
      Probe probe = hearer.get();
      if (probe != null) {
        probe.listener.reached(statement, times);
      }
    }

    @TruffleBoundary
    private void tellFinished() {
      Probe probe = hearer.get();
      if (probe != null) {
        probe.listener.finished(statement);
      }
    }
  }

  private final class Tap extends ExecutionEventNode {
    private final BiConsumer<Probe, Object> before;
    private final @Nullable BiConsumer<Probe, Object> after;
    private final @Nullable BiConsumer<Probe, Object> afterJump;
    private final boolean isThrow;

    Tap(BiConsumer<Probe, Object> before, @Nullable BiConsumer<Probe, Object> after) {
      this(before, after, after, false);
    }

    Tap(
        BiConsumer<Probe, Object> before,
        @Nullable BiConsumer<Probe, Object> after,
        @Nullable BiConsumer<Probe, Object> afterJump,
        boolean isThrow) {
      this.before = before;
      this.after = after;
      this.afterJump = afterJump;
      this.isThrow = isThrow;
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
      if (isNews(exception)) {
        unwinding(exception, isThrow);
      }
      if (afterJump != null) {
        tell(afterJump, frame.getArguments());
      }
    }

    @TruffleBoundary
    private void tell(BiConsumer<Probe, Object> news, Object activation) {
      Probe probe = hearer.get();
      if (probe != null) {
        news.accept(probe, activation);
      }
    }
  }
}
