package dev.gyre.trace.summary;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The longest run of each function, so that one slow handler does not fill the list. */
final class Longest {
  private static final long WORTH_NAMING = 1_000_000;

  /** A callback that runs none of the program's functions is known by its kind and its line. */
  private record Key(
      Callback.@Nullable Function function, @Nullable Place place, @Nullable String kind) {}

  private record Run(Callback callback, Chain causes, long nanos, Cost cost) {}

  private static final Comparator<Run> BY_LENGTH =
      Comparator.comparingLong(Run::nanos).thenComparingLong(run -> run.cost.statements());

  private static final class Group {
    Run longest;
    long runs;
    long nanos;

    Group(Run first) {
      longest = first;
    }
  }

  private final Map<Key, Group> groups = new LinkedHashMap<>();

  void add(Callback callback, Chain causes, long nanos, Cost cost) {
    Callback.Function function = callback.function() == null ? cost.busy() : callback.function();
    Key key =
        function == null || callback.queue() == Queue.MAIN
            ? new Key(null, callback.scheduledAt(), callback.kind())
            : new Key(function, null, null);
    Run run = new Run(callback, causes, nanos, cost);
    Group group = groups.computeIfAbsent(key, first -> new Group(run));
    group.runs++;
    group.nanos += nanos;
    if (BY_LENGTH.compare(run, group.longest) > 0) {
      group.longest = run;
    }
  }

  /** Without a real clock, most callbacks can be told apart only by their statements. */
  Summary.Section section(boolean isTimed, List<Trace.Source> sources) {
    long most = groups.values().stream().mapToLong(group -> group.longest.nanos).max().orElse(0);
    List<Summary.Row> rows =
        groups.values().stream()
            .filter(group -> group.longest.nanos > 0 || group.longest.cost.statements() > 0)
            .filter(group -> isOwn(group.longest) || group.longest.nanos >= most / 20)
            .sorted(Comparator.comparing((Group group) -> group.longest, BY_LENGTH).reversed())
            .limit(Tally.MOST_ROWS)
            .map(group -> row(group, sources))
            .toList();
    String note =
        isTimed
            ? ""
            : "Most callbacks take no virtual time. Trace with --summary to time them as well.";
    return new Summary.Section("longest", "Longest callbacks", note, rows);
  }

  private static boolean isOwn(Run run) {
    return Chain.matters(run.callback) || run.cost.busy() != null;
  }

  private static Summary.Row row(Group group, List<Trace.Source> sources) {
    Run run = group.longest;
    Callback callback = run.callback;
    Callback.Function busy = run.cost.busy();
    Callback.Function function = callback.function();
    boolean isMain = callback.queue() == Queue.MAIN;
    StringBuilder text = new StringBuilder();
    if (function != null) {
      text.append(function.name()).append(Words.at(" ", function.place(), sources));
    } else if (busy != null && !isMain) {
      text.append(busy.name()).append(Words.at(" ", busy.place(), sources));
    } else {
      text.append(isMain ? "main script" : "(built-in or package)");
    }
    if (busy != null && (isMain || (function != null && !busy.equals(function)))) {
      boolean isSame =
          function != null && function.start() == busy.start() && function.end() == busy.end();
      text.append(isSame || busy.name().startsWith("(") ? ", busy" : ", busy in " + busy.name());
      text.append(Words.at(" at ", busy.place(), sources));
    }
    if (group.runs > 1) {
      text.append(", longest of ").append(Words.count(group.runs, "run"));
      text.append(
          group.nanos >= WORTH_NAMING ? " (" + Words.duration(group.nanos) + " in all)" : "");
    }
    text.append(isMain ? "" : run.causes.then(callback).describe(sources));
    Place place =
        busy != null ? busy.place() : function != null ? function.place() : callback.scheduledAt();
    long statements = run.cost.statements();
    return run.nanos > 0
        ? new Summary.Row(
            Words.duration(run.nanos), run.nanos / 1e6, text.toString(), callback.id(), place)
        : new Summary.Row(
            Words.count(statements, "statement"),
            (double) statements,
            text.toString(),
            callback.id(),
            place);
  }
}
