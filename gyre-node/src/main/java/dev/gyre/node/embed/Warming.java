package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Request.Verb;
import dev.gyre.node.embed.calls.Runner;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** What each runtime does before it takes calls. */
record Warming(List<Step> steps) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** With no export, it only loads the module. */
  record Step(String module, String export, int times, List<@Nullable Object> arguments) {
    static Step loading(String module) {
      return new Step(module, "", 1, List.of());
    }
  }

  static void load(List<String> modules, Runner runner, Session session) {
    new Warming(modules.stream().map(Step::loading).toList()).applyTo(runner, session);
  }

  /** Returns the runtime once it is ready, and else ends it and throws. */
  Runner ready(Runner runner, Session session) {
    try {
      applyTo(runner, session);
      return runner;
    } catch (RuntimeException unready) {
      runner.stop("it could not be prepared");
      runner.awaitEnd();
      throw unready;
    }
  }

  void applyTo(Runner runner, Session session) {
    for (Step step : steps) {
      var module = session.subject(new Session.Own(runner), step.module()).withDeadline(PATIENCE);
      Verb verb = step.export().isEmpty() ? Verb.LOAD : Verb.CALL;
      try {
        for (int i = 0; i < step.times(); i++) {
          module.use(verb, step.export(), Void.class, step.arguments().toArray()).join();
        }
      } catch (CompletionException failed) {
        throw new IllegalStateException(
            "Cannot %s %s: %s"
                .formatted(verb == Verb.LOAD ? "load" : "warm", step.module(), failed.getMessage()),
            failed.getCause());
      }
    }
  }
}
