package dev.gyre.node.engine.shortcuts;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the children of the engine's nodes, whose fields are private. */
final class Parts {
  private Parts() {}

  static <T> @Nullable T child(Node parent, Class<T> type) {
    for (Node child : parent.getChildren()) {
      if (type.isInstance(child)) {
        return type.cast(child);
      }
    }
    return null;
  }

  /** Returns the parent, which must have a child of that type. */
  static <P extends Node, T extends Node> P replace(P parent, Class<T> type, T by) {
    NodeUtil.replaceChild(parent, requireNonNull(child(parent, type)), by);
    return parent;
  }
}
