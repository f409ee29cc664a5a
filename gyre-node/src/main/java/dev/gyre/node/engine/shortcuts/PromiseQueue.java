package dev.gyre.node.engine.shortcuts;

/** A realm's promise queue. The shortcuts look for it in the realm's embedder data. */
public interface PromiseQueue {
  void add(Runnable job);
}
