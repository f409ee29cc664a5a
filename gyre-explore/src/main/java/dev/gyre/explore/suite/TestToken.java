package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.suite.Cue.Window;
import dev.gyre.loop.steering.Mark;
import dev.gyre.loop.steering.Token;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Test;
import dev.gyre.trace.record.Recorder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A schedule of one test, and how that is to end. It knows tests by their keys, which are hashes of
 * their titles, so that it outlives the tests around them.
 *
 * @param origin the date and time at which the pass begins
 * @param row the key of the test that it is about, or 0 for the file itself
 * @param error a hash of the kind of failure, or 0
 * @param depth how deep the group lies whose first hooks are steered: 0 for the file, -1 for none
 */
record TestToken(
    String runner,
    boolean runsEarlierFiles,
    Instant origin,
    int luck,
    int row,
    boolean fails,
    int error,
    int depth,
    List<Integer> steered,
    List<Integer> omitted,
    List<Mark> marks) {

  /** Stands where the token of a program has its hash. */
  private static final int OF_A_TEST = 0x74657374;

  /** Returns the key of each test by its id. Tests of one title are told apart by their order. */
  static Map<String, Integer> keysOf(Collection<Test> tests) {
    Map<String, Integer> keys = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Test test : tests) {
      int slash = test.id().indexOf('/');
      String name =
          slash < 0
              ? String.join("\n", test.parents()) + "\n" + test.title()
              : keys.get(test.id().substring(0, slash)) + test.id().substring(slash);
      int hash = (name + "\n" + uses.merge(name, 1, Integer::sum)).hashCode();
      keys.put(test.id(), hash == 0 ? 1 : hash);
    }
    return keys;
  }

  /** Takes the words that a message starts with, before any value or path. */
  static int hashOf(@Nullable Failure failure) {
    return failure == null ? 0 : failure.message().split("[^A-Za-z :]", 2)[0].strip().hashCode();
  }

  static int depthOf(@Nullable String scope) {
    return scope == null ? -1 : (int) scope.chars().filter(each -> each == '.').count();
  }

  /** Returns its cue for a file that has these tests. */
  Cue cue(Collection<Test> tests, @Nullable Recorder recorder) {
    Map<String, Integer> keys = keysOf(tests);
    List<Test> own = tests.stream().filter(test -> steered.contains(keys.get(test.id()))).toList();
    List<Test> left = tests.stream().filter(test -> omitted.contains(keys.get(test.id()))).toList();
    String scope = null;
    if (depth >= 0 && !own.isEmpty()) {
      List<String> steps = List.of(own.get(0).scope().split("(?<=\\.)", -1));
      scope = String.join("", steps.subList(0, Math.min(depth, steps.size())));
    }
    Window window = new Window(numbersOf(own), scope, numbersOf(left));
    return new Cue(toToken().world(Long.MAX_VALUE), window.inOrder(), window, true, luck, recorder);
  }

  /** Returns the cue of a token that is about the file itself. */
  Cue cueForFile(Collection<Test> tests) {
    Set<Integer> left = requireNonNull(cue(tests, null).window()).omitted();
    return Cue.describing(test -> !left.contains(test));
  }

  private static Set<Integer> numbersOf(List<Test> tests) {
    return tests.stream().map(test -> Pass.numberOf(test.id())).collect(Collectors.toSet());
  }

  private Token toToken() {
    List<Long> numbers = new ArrayList<>();
    numbers.add(
        Project.RUNNERS.indexOf(runner) * 4L + (runsEarlierFiles ? 2 : 0) + (fails ? 1 : 0));
    numbers.addAll(List.of(origin.getEpochSecond() / 60, (long) luck, depth + 1L));
    // Most tokens steer the very test that they are about.
    List<Integer> others = steered.equals(List.of(row)) ? List.of() : steered;
    numbers.add((long) others.size());
    others.forEach(key -> numbers.add(Integer.toUnsignedLong(key)));
    omitted.forEach(key -> numbers.add(Integer.toUnsignedLong(key)));
    return new Token.Named(OF_A_TEST, marks, row, error, numbers);
  }

  @Override
  public String toString() {
    return toToken().toString();
  }

  static TestToken parse(String text) {
    try {
      if (Token.parse(text) instanceof Token.Named named && named.program() == OF_A_TEST) {
        return read(named);
      }
    } catch (IllegalArgumentException damaged) {
      throw new Project.Refusal(String.valueOf(damaged.getMessage()));
    } catch (NoSuchElementException | IndexOutOfBoundsException | DateTimeException unknown) {
      throw new Project.Refusal("The replay token comes from another version of Gyre.");
    }
    throw new Project.Refusal(
        "That token is a program's, not a test's. Give it to gyre run --replay.");
  }

  private static TestToken read(Token.Named token) {
    Iterator<Long> numbers = token.limits().iterator();
    int bits = numbers.next().intValue();
    Instant origin = Instant.ofEpochSecond(numbers.next() * 60);
    int luck = numbers.next().intValue();
    int depth = numbers.next().intValue() - 1;
    int count = numbers.next().intValue();
    List<Integer> keys = new ArrayList<>();
    numbers.forEachRemaining(key -> keys.add(key.intValue()));
    return new TestToken(
        Project.RUNNERS.get(bits / 4),
        (bits & 2) != 0,
        origin,
        luck,
        token.ending(),
        (bits & 1) != 0,
        token.output(),
        depth,
        count == 0 ? List.of(token.ending()) : keys.subList(0, count),
        keys.subList(count, keys.size()),
        token.marks());
  }
}
