package dev.gyre.node.workers;

import dev.gyre.node.messaging.End;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where each living thread of a process takes the messages that are sent to its id. */
final class Directory {
  final Map<Integer, End> ends = new ConcurrentHashMap<>();
}
