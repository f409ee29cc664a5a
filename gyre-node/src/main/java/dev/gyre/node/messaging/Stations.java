package dev.gyre.node.messaging;

import dev.gyre.node.kernel.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The BroadcastChannels of one process, by name. Any thread may use it. */
final class Stations {
  private record Station(List<End> ends, int founder) {}

  private final Map<String, Station> byName = new HashMap<>();

  synchronized End join(String name, Host host) {
    int number = host.place().number();
    Station station =
        byName.computeIfAbsent(name, first -> new Station(new CopyOnWriteArrayList<>(), number));
    if (station.founder() != number) {
      host.doubt("threads share a BroadcastChannel, and one may open it just as another posts");
    }
    return new End(station.ends());
  }

  synchronized void forgetIfEmpty(String name) {
    byName.computeIfPresent(name, (same, station) -> station.ends().isEmpty() ? null : station);
  }
}
