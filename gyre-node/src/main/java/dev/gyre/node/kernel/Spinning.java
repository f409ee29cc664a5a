package dev.gyre.node.kernel;

import dev.gyre.loop.steering.Seat;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.engine.realm.Steering;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a worker or a child that never gives up its turn let the others run, so that virtual time
 * goes on and its parent can end it. A loop that plainly does nothing for ever is put aside at
 * once, which is the same on any machine. Of other code that is known only after long.
 */
final class Spinning {
  /** It has no call, and no way out. */
  private static final Pattern ENDLESS =
      Pattern.compile(
          "(?s)(?:for\\s*\\([^;()]*;\\s*;[^()]*\\)|while\\s*\\(\\s*(?:true|1|!0)\\s*\\))"
              + "(?!.*(?:[(`]|\\b(?:break|continue|return|throw|await|yield|new)\\b)).*");

  private static final Duration LONGEST_TURN = Duration.ofSeconds(5);

  private final Seat seat;
  private final Steering steering;
  private long turnAtLastLook;
  private long longTurn;
  private long cpuMicrosBefore;

  private Spinning(Seat seat, Steering steering) {
    this.seat = seat;
    this.steering = steering;
  }

  static void watch(Host host, Seat seat) {
    Spinning spinning = new Spinning(seat, new Steering(host.realm()));
    host.supervisor().lookEvery(Supervisor.LOOK_MILLIS, spinning::look);
  }

  private void look() {
    long turn = seat.turn();
    if (turn != 0 && turn == turnAtLastLook) {
      steering.interruptLoop(loop -> giveWay(turn, loop));
    }
    turnAtLastLook = turn;
  }

  private void giveWay(long turn, @Nullable String loop) {
    long cpuMicros = Threads.cpuMicros(Thread.currentThread()).get(0);
    if (turn != longTurn) {
      longTurn = turn;
      cpuMicrosBefore = cpuMicros;
    }
    boolean isEndless = loop != null && ENDLESS.matcher(loop).matches();
    if (seat.turn() == turn
        && (isEndless || 1000 * (cpuMicros - cpuMicrosBefore) > LONGEST_TURN.toNanos())) {
      seat.doubt("a thread runs on and on, and the others could be at any statement by then");
      seat.await(() -> false, isEndless ? Long.MAX_VALUE : LONGEST_TURN.toNanos());
    }
  }
}
