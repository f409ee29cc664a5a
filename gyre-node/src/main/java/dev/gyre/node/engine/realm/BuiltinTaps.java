package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.EventContext;
import com.oracle.truffle.api.instrumentation.ExecutionEventNode;
import com.oracle.truffle.api.instrumentation.Instrumenter;
import com.oracle.truffle.api.instrumentation.SourceSectionFilter;
import com.oracle.truffle.api.instrumentation.StandardTags;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches the few functions of built-ins whose arguments show nowhere else, by their names. */
final class BuiltinTaps {
  private static final Set<String> NAMED =
      Set.of(
          "uncaughtRejection",
          "unhandledRejection",
          "subscribe",
          "emit",
          "addEventListener",
          "strip",
          "parseJson");

  @SuppressWarnings("ThreadLocalUsage") // It is that of the engine's Taps.
  private final ThreadLocal<@Nullable Probe> hearer;

  BuiltinTaps(ThreadLocal<@Nullable Probe> hearer) {
    this.hearer = hearer;
  }

  void attachTo(Instrumenter engine) {
    SourceSectionFilter builtins =
        SourceSectionFilter.newBuilder()
            .sourceIs(source -> source.getName().startsWith("node:"))
            .rootNameIs(
                name -> name != null && (NAMED.contains(name) || Handovers.KEEPERS.contains(name)))
            .tagIs(StandardTags.RootTag.class)
            .build();
    engine.attachExecutionEventFactory(builtins, this::builtin);
  }

  private @Nullable ExecutionEventNode builtin(EventContext context) {
    String name = ProbedCode.nameOf(context.getInstrumentedNode().getRootNode());
    String file = context.getInstrumentedSourceSection().getSource().getName();
    return switch (file.substring(file.lastIndexOf('/') + 1) + " " + name) {
      case "uncaught uncaughtRejection" ->
          new BuiltinTap(
              (probe, call) ->
                  probe.listener.rejected(probe.thrown.reasonOf(Arguments.at(call, 0))),
              null);
      case "rejections unhandledRejection" ->
          new BuiltinTap(
              (probe, call) -> probe.thrown.reporting(call), probe -> probe.thrown.reported());
      case "emitter subscribe" ->
          new BuiltinTap((probe, call) -> probe.handovers.subscribing(call), null);
      case "emitter emit" ->
          new BuiltinTap(
              (probe, call) -> probe.handovers.emitting(call), probe -> probe.handovers.emitted());
      case "event-target addEventListener" ->
          new BuiltinTap((probe, call) -> probe.handovers.listening(call), null);
      case "typescript strip", "json parseJson" -> new ParserTap();
      default ->
          Handovers.KEEPERS.contains(name)
              ? new BuiltinTap((probe, call) -> probe.handovers.keeping(call), null)
              : null;
    };
  }

  private final class BuiltinTap extends ExecutionEventNode {
    private final BiConsumer<Probe, Object[]> before;
    private final @Nullable Consumer<Probe> after;

    BuiltinTap(BiConsumer<Probe, Object[]> before, @Nullable Consumer<Probe> after) {
      this.before = before;
      this.after = after;
    }

    @Override
    protected void onEnter(VirtualFrame frame) {
      entering(frame.getArguments());
    }

    @Override
    protected void onReturnValue(VirtualFrame frame, @Nullable Object result) {
      leaving();
    }

    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      leaving();
    }

    @TruffleBoundary
    private void entering(Object[] call) {
      Probe probe = hearer.get();
      if (probe != null) {
        before.accept(probe, call);
      }
    }

    @TruffleBoundary
    private void leaving() {
      Probe probe = hearer.get();
      if (probe != null && after != null) {
        after.accept(probe);
      }
    }
  }

  private final class ParserTap extends ExecutionEventNode {
    @Override
    protected void onReturnExceptional(VirtualFrame frame, Throwable exception) {
      refused(frame.getArguments(), exception);
    }

    @TruffleBoundary
    private void refused(Object[] call, Throwable exception) {
      Probe probe = hearer.get();
      if (probe != null) {
        probe.thrown.refused(call, exception);
      }
    }
  }
}
