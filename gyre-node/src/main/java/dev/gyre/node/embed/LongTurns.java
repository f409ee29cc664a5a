package dev.gyre.node.embed;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Load;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import org.jspecify.annotations.Nullable;

/** Looks at one loop from outside, and reports a turn that goes on too long. It never wakes it. */
final class LongTurns implements Runnable {
  private static final int LOOKS_PER_THRESHOLD = 4;

  private final EventLoop loop;
  private final Steering steering;
  private final Settings settings;
  private long turn = -1;
  private int looks;

  private LongTurns(EventLoop loop, Steering steering, Settings settings) {
    this.loop = loop;
    this.steering = steering;
    this.settings = settings;
  }

  static void watch(Host host, Settings settings) {
    long period = Math.max(1, settings.blockedAfter().toMillis() / LOOKS_PER_THRESHOLD);
    host.supervisor()
        .lookEvery(period, new LongTurns(host.loop(), new Steering(host.realm()), settings));
  }

  @Override
  public void run() {
    Load load = loop.load();
    looks = load.isWaiting() || load.turns() != turn ? 0 : looks + 1;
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
      settings
          .onBlocked()
          .accept(new BlockedLoop(settings.blockedAfter(), site.file(), site.line(), site.text()));
    }
  }
}
