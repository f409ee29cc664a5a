package dev.gyre.explore.suite;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** The stages of one search. The few that were used last stay loaded. Any thread may use it. */
final class Stages implements AutoCloseable {
  final Project project;
  final Instant origin;

  private final Duration reach;
  private final int mostIdle;
  private final ArrayDeque<Stage> idle = new ArrayDeque<>();
  private final Set<Stage> busy = new HashSet<>();
  private boolean isClosed;

  Stages(Project project, Instant origin, Duration reach, int mostIdle) {
    this.project = project;
    this.origin = origin;
    this.reach = reach;
    this.mostIdle = mostIdle;
  }

  /** Plays a pass in a runtime that has played none. */
  Pass playFresh(TestFile file, Cue cue) {
    return play(take(file, true), cue);
  }

  /** Plays a pass in the file's runtime that was used last, if one is idle. */
  Pass playInPlace(TestFile file, Cue cue) {
    return play(take(file, false), cue);
  }

  private Pass play(Stage stage, Cue cue) {
    try {
      return stage.play(cue);
    } finally {
      giveBack(stage);
    }
  }

  private synchronized Stage take(TestFile file, boolean fresh) {
    if (isClosed) {
      throw new CancellationException();
    }
    Stage stage =
        idle.stream()
            .filter(each -> !fresh && each.file.equals(file))
            .findFirst()
            .orElseGet(() -> new Stage(project, file, origin, reach));
    idle.remove(stage);
    busy.add(stage);
    return stage;
  }

  private synchronized void giveBack(Stage stage) {
    busy.remove(stage);
    idle.addFirst(stage);
    if (isClosed || stage.isSpent()) {
      idle.removeFirst().end();
    } else if (idle.size() > mostIdle) {
      idle.removeLast().end();
    }
  }

  synchronized boolean isLoaded(TestFile file) {
    return idle.stream().anyMatch(stage -> stage.file.equals(file));
  }

  /** Ends the file's idle runtimes, in which earlier passes may have left something. */
  synchronized void discard(TestFile file) {
    idle.stream().filter(stage -> stage.file.equals(file)).forEach(Stage::end);
    idle.removeIf(Stage::isSpent);
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    idle.forEach(Stage::end);
    busy.forEach(Stage::end);
  }
}
