package dev.gyre.node.engine.realm;

/** A task's Java callback that stands for a JavaScript one, which is the one to name in a trace. */
public interface CallsBack {
  Callback callback();
}
