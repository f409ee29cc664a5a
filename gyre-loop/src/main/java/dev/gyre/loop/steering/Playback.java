package dev.gyre.loop.steering;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.search.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Leads a replay by a {@link Schedule} or by {@link Mark}s, and learns the other form as it goes.
 *
 * <p>A task is named after the call that it comes from, its step and their count, as in {@code
 * readFile/open#2}. A delay is named after its kind and its operation, as in {@code hold
 * readFile/open#2 #1}. One that could happen at several places also has the last task that began
 * before it. Ticks, promise jobs and the inner steps of a job are not such tasks, so that they can
 * come and go. These names are part of the {@link Token} format.
 */
final class Playback implements Chooser, Observer {
  /** A run has made all its choices long before it has so many. */
  private static final int MOST_TASKS = 100_000;

  private final Schedule schedule;
  private final Set<Integer> common;
  private final Set<Integer> rare;
  private final Map<Integer, Mark> awaited = new LinkedHashMap<>();
  private final int size;

  private final IdentityHashMap<Task, String> tasks = new IdentityHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private String latest = "";
  private @Nullable Task running;
  private int position;
  private int rarePosition;
  private int moment;
  private int wait;

  final List<Mark> marks = new ArrayList<>();
  final Map<Integer, Long> delays = new HashMap<>();
  final Map<Integer, Long> waits = new HashMap<>();
  Function<Task, String> callOf = task -> "";
  boolean isOn = true;

  /** One of the two is empty. */
  Playback(Schedule schedule, List<Mark> wanted) {
    this.schedule = schedule;
    common = Set.copyOf(schedule.departures());
    rare = Set.copyOf(schedule.rareDepartures());
    wanted.forEach(mark -> awaited.put(mark.name(), mark));
    size = schedule.size() + awaited.size();
  }

  List<Mark> missed() {
    return List.copyOf(awaited.values());
  }

  void beginAfresh() {
    counts.clear();
    running = null;
    latest = "";
  }

  @Override
  public boolean departs(Choice choice, long name, @Nullable Operation<?> operation) {
    boolean isListed =
        choice.isRare() ? rare.contains(++rarePosition) : common.contains(++position);
    String verb =
        switch (choice) {
          case IDLE_RELEASE, OVERTAKE -> "release";
          default -> choice.name().toLowerCase(Locale.ROOT);
        };
    return meet(verb, operation, isListed ? 0L : null) != null;
  }

  /** Begins a moment, and returns how late it is. */
  long lateAt(String look, @Nullable Operation<?> awaitedOperation) {
    moment++;
    return keep(delays, moment, meet(look, awaitedOperation, schedule.delays().get(moment)));
  }

  /** Begins a wait with no timer armed, and returns how long it takes. */
  long lengthOfWait(Operation<?> operation) {
    wait++;
    return keep(waits, wait, meet("slow", operation, schedule.waits().get(wait)));
  }

  private static long keep(Map<Integer, Long> lengths, int index, @Nullable Mark mark) {
    if (mark == null) {
      return 0;
    }
    lengths.put(index, mark.millis());
    return mark.millis();
  }

  /**
   * Returns the delay that happens here, if one does.
   *
   * @param listed its length, if the schedule has one here
   */
  private @Nullable Mark meet(
      String verb, @Nullable Operation<?> operation, @Nullable Long listed) {
    if (marks.size() == size) {
      return null;
    }
    String subject = operation == null ? "" : tasks.getOrDefault(operation, "");
    boolean needsPlace = !verb.equals("hold") && !verb.equals("slow");
    CRC32 name = new CRC32();
    name.update(counted(verb + " " + subject + " " + (needsPlace ? place() : "")).getBytes(UTF_8));
    Mark mark =
        listed == null
            ? awaited.remove((int) name.getValue())
            : new Mark(callIn(subject), (int) name.getValue(), listed);
    if (mark != null) {
      marks.add(mark);
    }
    return mark;
  }

  private static String callIn(String task) {
    String[] parts = task.split("[/#]", -1);
    return parts[0].isEmpty() && parts.length > 1 ? parts[1] : parts[0];
  }

  private String counted(String name) {
    return name + "#" + counts.merge(name, 1, Integer::sum);
  }

  /** Whether a callback is an inner step is known only once it has run. */
  private String place() {
    boolean isInner = running instanceof Operation<?> step && step.callback().wasInnerStep();
    return running == null || isInner ? latest : tasks.getOrDefault(running, latest);
  }

  @Override
  public void waiting(Task task) {
    if (isOn && marks.size() < size && tasks.size() < MOST_TASKS) {
      String step =
          task instanceof Operation<?> operation
              ? operation.kind().name()
              : task.queue().name().toLowerCase(Locale.ROOT);
      tasks.put(task, counted(callOf.apply(task) + "/" + step));
    }
  }

  @Override
  public void enqueued(Task task) {
    if (!Names.isMicrotask(task) && !tasks.containsKey(task)) {
      waiting(task);
    }
  }

  @Override
  public void began(Task task) {
    if (!Names.isMicrotask(task)) {
      latest = place();
      running = task;
    }
  }
}
