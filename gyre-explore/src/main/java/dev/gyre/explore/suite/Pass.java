package dev.gyre.explore.suite;

import dev.gyre.explore.Remark;
import dev.gyre.explore.suite.Cue.Window;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Status;
import dev.gyre.node.suite.Conductor.Test;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What became of the tests in one pass. It divides the pass into {@link Stretch}es as it goes. */
final class Pass {
  record Result(Status status, @Nullable Failure failure) {}

  final Cue cue;
  final Map<String, Test> declared = new LinkedHashMap<>();
  final Map<String, Result> results = new LinkedHashMap<>();
  final Map<Integer, Stretch> stretches = new HashMap<>();
  final List<Failure> troubles = new ArrayList<>();

  /** The tests that were to blame for the end of the runtime, if it ended. */
  final Set<Integer> fatal = new HashSet<>();

  /** Stands for the loading of the file, and the hooks that run between tests. */
  final Stretch loose = new Stretch(null);

  List<Remark> delays = List.of();
  List<Remark> outOfReach = List.of();
  String output = "";

  /** What the search threw to give up the schedule. The pass has then ended with no delay. */
  @Nullable RuntimeException givenUp;

  private final Consumer<Boolean> onWindow;
  private final Set<Integer> running = new LinkedHashSet<>();
  private final Map<String, String> outsidersOfScopes = new HashMap<>();
  private @Nullable Stretch current;
  private String scope = "";
  private boolean hasOpened;
  private int latest = -1;

  /** {@code onWindow} hears true as a stretch begins, and false as the cue's window ends. */
  Pass(Cue cue, Consumer<Boolean> onWindow) {
    this.cue = cue;
    this.onWindow = onWindow;
  }

  static int numberOf(String id) {
    int end = id.indexOf('/');
    return Integer.parseInt(end < 0 ? id : id.substring(0, end));
  }

  Stretch stretch() {
    return current == null ? loose : current;
  }

  boolean isInATest() {
    return !running.isEmpty();
  }

  void entered(String group) {
    scope = group;
    Window window = cue.window();
    if (window == null ? !isInATest() && !isWithinCurrent(group) : group.equals(window.scope())) {
      open(group);
    }
  }

  private boolean isWithinCurrent(String group) {
    return current != null && current.scope != null && group.startsWith(current.scope);
  }

  void began(int test) {
    Window window = cue.window();
    Test known = declared.get(Integer.toString(test));
    if (window == null
        ? !isInATest() && (known == null || !isWithinCurrent(known.scope()))
        : window.tests().contains(test)) {
      open(null);
    }
    latest = test;
    running.add(test);
    if (current != null && stretches.putIfAbsent(test, current) == null) {
      current.tests.add(test);
    }
  }

  private void open(@Nullable String group) {
    if (cue.window() == null || !hasOpened) {
      hasOpened = true;
      current = new Stretch(group);
      onWindow.accept(true);
    }
  }

  void ended(String id, Status status, @Nullable Failure failure) {
    results.put(id, new Result(status, failure));
    if (id.contains("/")) {
      return;
    }
    int test = numberOf(id);
    boolean hadBegun = running.remove(test);
    if (!hadBegun && status == Status.FAILED && current != null && !isInATest()) {
      // A group's first hook has failed.
      stretches.put(test, current);
      current.tests.add(test);
    }
    Window window = cue.window();
    if (window == null
        ? hadBegun && !isInATest()
        : window.tests().stream().allMatch(each -> results.containsKey(each.toString()))) {
      close();
    }
  }

  void close() {
    if (current != null) {
      onWindow.accept(false);
      current = null;
    }
  }

  /** What a group's first hooks reach out to, all its tests may depend on. */
  void reachedOutside(String clause) {
    if (current != null && current.outsider == null) {
      current.outsider = clause;
    }
    if (!isInATest() && (current != null || latest < 0)) {
      outsidersOfScopes.putIfAbsent(scope, clause);
    }
  }

  void lacked(String clause) {
    Stretch stretch = isInATest() ? stretch() : loose;
    stretch.lack = stretch.lack == null ? clause : stretch.lack;
  }

  @Nullable String outsiderOf(Test test) {
    Stretch stretch = stretches.get(numberOf(test.id()));
    return stretch != null && stretch.outsider != null
        ? stretch.outsider
        : outsiderOf(test.scope());
  }

  @Nullable String outsiderOf(String group) {
    return outsidersOfScopes.entrySet().stream()
        .filter(each -> group.startsWith(each.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  /** Fails the tests that were running as the runtime ended, or that the hook was for. */
  void died(Failure why) {
    boolean isInFirstHook = !isInATest() && current != null;
    Window window = cue.window();
    fatal.addAll(isInFirstHook && window != null ? window.tests() : running);
    for (Test test : declared.values()) {
      int number = numberOf(test.id());
      if (isInFirstHook && test.scope().startsWith(scope) && cue.runs().test(number)) {
        fatal.add(number);
      }
      if (fatal.contains(number) && test.id().contains("/")) {
        results.putIfAbsent(test.id(), new Result(Status.FAILED, why));
      }
    }
    for (int test : fatal) {
      if (running.contains(test) || !results.containsKey(Integer.toString(test))) {
        ended(Integer.toString(test), Status.FAILED, why);
      }
    }
    if (fatal.isEmpty()) {
      troubles.add(why);
      // A group's last hook was running, which does not run without its tests.
      Test last = declared.get(Integer.toString(latest));
      declared.values().stream()
          .filter(test -> last != null && test.scope().equals(last.scope()))
          .filter(test -> results.containsKey(test.id()))
          .forEach(test -> fatal.add(numberOf(test.id())));
    }
    close();
  }

  /** Returns the number of the test that began last, or -1. */
  int latest() {
    return latest;
  }
}
