package dev.gyre.node.embed.local;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Load;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.engine.inspector.Pauses;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at one loop from outside, and reports a turn that goes on too long. It never wakes it. */
final class LongTurns implements Runnable {
  private static final int LOOKS_PER_THRESHOLD = 4;

  private final EventLoop loop;
  private final Steering steering;
  private final LocalRunner runner;
  private long turn = -1;
  private int looks;

  private LongTurns(EventLoop loop, Steering steering, LocalRunner runner) {
    this.loop = loop;
    this.steering = steering;
    this.runner = runner;
  }

  static void watch(Host host, LocalRunner runner) {
    long period = Math.max(1, runner.setup.blockedAfter().toMillis() / LOOKS_PER_THRESHOLD);
    host.supervisor()
        .lookEvery(period, new LongTurns(host.loop(), new Steering(host.realm()), runner));
  }

  @Override
  public void run() {
    Load load = loop.load();
    looks = load.isWaiting() || load.turns() != turn || Pauses.isUnderWay() ? 0 : looks + 1;
    turn = load.turns();
    if (looks == LOOKS_PER_THRESHOLD) {
      long blockedTurn = turn;
      steering.interrupt(loopStatement -> report(blockedTurn, loopStatement));
    }
  }

  /** With none of the program's code on the stack, Gyre itself was at work, as in loading. */
  private void report(long blockedTurn, @Nullable Site loopStatement) {
    Site site =
        loopStatement != null
            ? loopStatement
            : steering.stack().stream().findFirst().map(Steering.Call::site).orElse(null);
    if (site != null && loop.load().turns() == blockedTurn) {
      try {
        List<@Nullable Object> place = List.of(site.file(), site.line(), site.text());
        runner.callHost(runner.setup.onBlocked(), runner.runningErrand(), place);
      } catch (JsException listenerFailed) {
        // That is no fault of the script that it would unwind.
      }
    }
  }
}
