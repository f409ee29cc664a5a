package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static java.lang.Integer.parseInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gyre.node.host.Program;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Recorder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Holds each sentence about a random program to the trace of its token, replayed by another
 * explorer. Each line of a program is one step, which prints as it is scheduled and as it runs.
 * {@code -Dprograms=N} tries more.
 */
class ExplanationsTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 14);
  private static final int[] DELAYS = {5, 20, 30, 150, 400};
  private static final int STEPS = 5;

  private final Map<String, Integer> claims = new HashMap<>();

  private static String generate(Random random) {
    List<List<Integer>> children = new ArrayList<>(List.of(new ArrayList<>()));
    for (int line = 1; line <= STEPS; line++) {
      children.get(random.nextBoolean() ? 0 : random.nextInt(line)).add(line);
      children.add(new ArrayList<>());
    }
    StringBuilder code = new StringBuilder();
    for (int line = 1; line <= STEPS; line++) {
      String callback =
          "() => { console.log('ran " + line + "'); " + calls(children.get(line)) + " }";
      String call =
          switch (random.nextInt(5)) {
            case 0, 1 ->
                "setTimeout(" + callback + ", " + DELAYS[random.nextInt(DELAYS.length)] + ")";
            case 2, 3 -> "fs.stat('.', " + callback + ")";
            default -> "setImmediate(" + callback + ")";
          };
      code.append("function s%d() { %s; console.error('set %d'); }%n".formatted(line, call, line));
    }
    return code + calls(children.get(0));
  }

  private static String calls(List<Integer> lines) {
    return String.join(" ", lines.stream().map(line -> "s" + line + "();").toList());
  }

  /** When each line of the output was printed, and in which place. */
  private record Printed(Map<String, Long> millis, List<String> order) {
    static Printed in(List<Event> events) {
      Printed printed = new Printed(new HashMap<>(), new ArrayList<>());
      for (Event event : events) {
        if (event instanceof Event.Output output) {
          printed.millis.put(output.text().strip(), output.time() / 1_000_000);
          printed.order.add(output.text().strip());
        }
      }
      return printed;
    }

    long set(String line) {
      return millis.get("set " + line);
    }

    long ran(String line) {
      return millis.get("ran " + line);
    }

    void assertOrder(String first, String second) {
      assertThat(order).containsSubsequence("ran " + first, "ran " + second);
    }
  }

  private void claim(String sentence, String pattern, Consumer<Matcher> check) {
    Matcher found = Pattern.compile(pattern).matcher(sentence);
    if (found.find()) {
      claims.merge(pattern, 1, Integer::sum);
      check.accept(found);
    }
  }

  private void check(String sentence, Printed trace) {
    claim(
        sentence,
        "^stat at line (\\d).*? takes (\\d+) ms",
        m ->
            assertThat(trace.ran(m.group(1)) - trace.set(m.group(1)))
                .isEqualTo(parseInt(m.group(2))));
    claim(
        sentence,
        "^stat at line (\\d).* only after .*line (\\d)",
        m -> trace.assertOrder(m.group(2), m.group(1)));
    claim(
        sentence,
        "by which time the (\\d+) ms timer from line (\\d)",
        m ->
            assertThat(trace.ran(m.group(2)) - trace.set(m.group(2)))
                .isGreaterThanOrEqualTo(parseInt(m.group(1))));
    claim(
        sentence,
        "stalls for (\\d+) ms just as the (\\d+) ms timer from line (\\d) comes due",
        m ->
            assertThat(trace.ran(m.group(3)) - trace.set(m.group(3)))
                .isGreaterThanOrEqualTo(parseInt(m.group(1)) + parseInt(m.group(2))));
    claim(
        sentence,
        "stalls for (\\d+) ms after the main script",
        m -> {
          String first =
              trace.order.stream().filter(text -> text.startsWith("ran")).findFirst().orElseThrow();
          assertThat(trace.millis.get(first)).isGreaterThanOrEqualTo(parseInt(m.group(1)));
        });
    claim(
        sentence,
        "stalls for (\\d+) ms just before line (\\d) calls setTimeout",
        m -> {
          int place = trace.order.indexOf("set " + m.group(2));
          long before = place == 0 ? 0 : trace.millis.get(trace.order.get(place - 1));
          assertThat(trace.set(m.group(2)) - before).isEqualTo(parseInt(m.group(1)));
        });
  }

  @Test
  void everySentenceIsTrueOfItsTrace() {
    for (int seed = 1; seed <= PROGRAMS; seed++) {
      String code = generate(new Random(seed * 0x9E3779B97F4A7C15L));
      Program program = Fixtures.evaluating(code, Map.of());
      Explorer other = new Explorer(Fixtures.ENGINE, program);
      for (Outcome outcome :
          new Explorer(Fixtures.ENGINE, program)
              .explore(UNHURRIED.withThreads(1).withSchedules(12))
              .outcomes()) {
        Printed trace =
            Printed.in(other.trace(outcome.replay(), new Recorder(Limits.DEFAULT)).events());
        assertThat(trace.order)
            .filteredOn(text -> text.startsWith("ran"))
            .isEqualTo(outcome.lines());
        for (Remark delay : outcome.delays()) {
          assertThatCode(() -> check(delay.text(), trace))
              .as("%s%n%s%n%s", code, delay.text(), trace)
              .doesNotThrowAnyException();
        }
      }
      assertThat(other.notes()).isEmpty();
    }
    assertThat(claims).as("kinds of claim that were met").hasSize(6);
  }
}
