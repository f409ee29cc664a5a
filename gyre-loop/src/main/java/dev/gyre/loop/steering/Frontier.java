package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The schedules that the systematic search has yet to try, cheapest first, and the states that it
 * has been in. Both are capped, so memory stays flat. Any thread may use it.
 */
final class Frontier {
  private static final int MOST_QUEUED = 200_000;
  private static final int MOST_STATES = 200_000;

  /** A schedule: its parent's departures, and one more. */
  record Node(@Nullable Node parent, long name, int cost) {
    static final Node ROOT = new Node(null, 0, 0);

    Set<Long> departures() {
      Set<Long> names = new HashSet<>();
      for (Node node = this; node.parent != null; node = node.parent) {
        names.add(node.name);
      }
      return names;
    }
  }

  private final TreeMap<Integer, ArrayDeque<Node>> byCost = new TreeMap<>();
  private final Map<Long, Integer> fewestPolls = new HashMap<>();
  private final Map<String, List<Node>> parked = new LinkedHashMap<>();
  private final Set<String> contended = new HashSet<>();
  private boolean overThreads;
  private int parkedCount;
  private boolean droppedParked;
  private int queued;
  private boolean dropped;

  synchronized void addChildren(Node parent, List<Choices.Point> points) {
    for (Choices.Point point : points) {
      Node child = new Node(parent, point.name(), parent.cost() + point.choice().rank());
      String file = point.needsRivalFor();
      if (file == null || contended.contains(file)) {
        add(child);
      } else if (parkedCount < MOST_QUEUED) {
        parked.computeIfAbsent(file, first -> new ArrayList<>()).add(child);
        parkedCount++;
      } else {
        droppedParked = true;
      }
    }
  }

  /** Takes up the schedules that were put aside until there was a rival for their file. */
  synchronized void learn(Contention seen) {
    overThreads |= seen.overThreads;
    for (String file : seen.paths) {
      if (contended.add(file)) {
        unpark(file);
      }
    }
  }

  private void unpark(String file) {
    List<Node> nodes = parked.remove(file);
    if (nodes != null) {
      parkedCount -= nodes.size();
      nodes.forEach(this::add);
    }
    dropped |= droppedParked;
  }

  private void add(Node node) {
    byCost.computeIfAbsent(node.cost(), cost -> new ArrayDeque<>()).add(node);
    if (++queued > MOST_QUEUED) {
      dropped = true;
      remove(byCost.lastEntry(), false);
    }
  }

  synchronized @Nullable Node poll() {
    return queued == 0 ? null : remove(byCost.firstEntry(), true);
  }

  private Node remove(Map.Entry<Integer, ArrayDeque<Node>> level, boolean oldest) {
    Node node = oldest ? level.getValue().removeFirst() : level.getValue().removeLast();
    if (level.getValue().isEmpty()) {
      byCost.remove(level.getKey());
    }
    queued--;
    return node;
  }

  /** Returns a chooser that makes the node's departures, and stops where another run has been. */
  Chooser chooserFor(Node node, List<Long> claimed) {
    Set<Long> toMake = node.departures();
    return new Chooser() {
      @Override
      public boolean departs(Choice choice, long name, @Nullable Operation<?> operation) {
        return toMake.remove(name);
      }

      @Override
      public boolean goesOnFrom(long state, int polls) {
        return !toMake.isEmpty() || (claim(state, polls) && claimed.add(state));
      }
    };
  }

  /** Takes back a schedule whose run was broken off, with the states that it had claimed. */
  synchronized void putBack(Node node, List<Long> claimed) {
    claimed.forEach(fewestPolls::remove);
    add(node);
  }

  private synchronized boolean claim(long state, int polls) {
    Integer known = fewestPolls.get(state);
    if (known != null && known <= polls) {
      return false;
    }
    if (known != null || fewestPolls.size() < MOST_STATES) {
      fewestPolls.put(state, polls);
    }
    return true;
  }

  /** A wait for a thread seldom matters, so what is put aside for that reason comes last. */
  synchronized boolean isEmpty() {
    if (queued == 0 && overThreads) {
      List.copyOf(parked.keySet()).forEach(this::unpark);
    }
    return queued == 0;
  }

  synchronized int size() {
    return queued;
  }

  synchronized boolean hasDropped() {
    return dropped;
  }
}
