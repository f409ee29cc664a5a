package dev.gyre.trace.summary;

import dev.gyre.trace.Callback;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up amounts by what they are of and where that is, and lists the largest. */
public final class Ranking {
  /** Labels hold the names of files and sockets, of which a long run has any number. */
  private static final int MOST_KEYS = 4096;

  private record Key(String what, String leading, @Nullable Place place) {}

  private record Sum(Key key, long amount, @Nullable Integer callback) {}

  private final Map<Key, Sum> sums = new LinkedHashMap<>();

  /** Counts toward the row that reads {@code what}, and {@code leading} before any place. */
  public void add(
      String what, String leading, @Nullable Place place, long amount, @Nullable Integer callback) {
    Key key = new Key(what, leading, place);
    sums.merge(
        key,
        new Sum(key, amount, callback),
        (old, more) -> new Sum(key, old.amount + more.amount, old.callback));
    if (sums.size() > MOST_KEYS) {
      sorted().subList(MOST_KEYS / 2, sums.size()).forEach(small -> sums.remove(small.key));
    }
  }

  /** Counts toward the row of a callback. */
  public void add(Callback callback, long amount, @Nullable Integer id) {
    Callback.Function function = callback.function();
    boolean isNamed = function != null && !function.name().startsWith("(");
    String what = callback.label() + (isNamed ? " -> " + callback.name() : "");
    if (callback.scheduledAt() == null && function != null) {
      add(what, ", whose function is at ", function.place(), amount, id);
    } else {
      add(what, ", scheduled at ", callback.scheduledAt(), amount, id);
    }
  }

  boolean isEmpty() {
    return sums.isEmpty();
  }

  /** Of equal amounts, those with a line of the program's come first. */
  private List<Sum> sorted() {
    return sums.values().stream()
        .sorted(
            Comparator.comparingLong((Sum sum) -> -sum.amount)
                .thenComparing(sum -> sum.key.place == null))
        .toList();
  }

  List<Summary.Row> counts(int most, List<Trace.Source> sources) {
    List<Summary.Row> rows = new ArrayList<>();
    List<Sum> all = sorted();
    for (Sum sum : all.subList(0, Math.min(most, all.size()))) {
      rows.add(
          row(String.format(Locale.ROOT, "%,d", sum.amount), (double) sum.amount, sum, sources));
    }
    long rest = all.stream().skip(most).mapToLong(Sum::amount).sum();
    if (rest > 0) {
      rows.add(
          new Summary.Row(
              String.format(Locale.ROOT, "%,d", rest), (double) rest, "more", null, null));
    }
    return rows;
  }

  List<Summary.Row> times(int most, List<Trace.Source> sources) {
    return sorted().stream()
        .limit(most)
        .map(sum -> row(Words.duration(sum.amount), sum.amount / 1e6, sum, sources))
        .toList();
  }

  private static Summary.Row row(String figure, double value, Sum sum, List<Trace.Source> sources) {
    String text = sum.key.what + Words.at(sum.key.leading, sum.key.place, sources);
    return new Summary.Row(figure, value, text, sum.callback, sum.key.place);
  }
}
