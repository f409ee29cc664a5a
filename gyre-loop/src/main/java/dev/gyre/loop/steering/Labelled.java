package dev.gyre.loop.steering;

/** A posted callback that tells an observer what it is. */
public record Labelled(String label, Runnable action) implements Runnable {
  @Override
  public void run() {
    action.run();
  }
}
