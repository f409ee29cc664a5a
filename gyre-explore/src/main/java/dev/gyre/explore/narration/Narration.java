package dev.gyre.explore.narration;

import dev.gyre.explore.Remark;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Observers;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.engine.realm.Thrown;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows a replay, and tells afterwards what happened in it. It also gives the world's marks the
 * names of the user's calls, so it must hear of each task before the world's own observer does.
 */
public final class Narration implements Observer {
  private static final Pattern ASKS_FOR_A_TIMER = Pattern.compile("(?i)timeout|interval");

  private final ScheduledWorld world;
  private final Places places;
  private final Origins origins;
  private final Agenda agenda;
  private final Narrator narrator;
  private final Observer all;

  /**
   * Call it on the loop's thread.
   *
   * @param bound how much a schedule of the search may add
   */
  public Narration(Realm realm, ScheduledWorld world, Places places, Duration bound) {
    this.world = world;
    this.places = places;
    origins = new Origins(new Steering(realm), places);
    agenda = new Agenda(world.clock(), bound.toMillis(), this::isOfInterest);
    narrator = new Narrator(origins, places, agenda);
    all = new Observers(List.of(origins, narrator, agenda));
    world.onDelay(narrator::hear);
    world.nameCallsBy(this::calleeOf);
  }

  private String calleeOf(Task task) {
    Steering.Call call = origins.callOf(task);
    return call == null ? "" : call.callee();
  }

  /**
   * An unref'd timer that the line does not ask for is a built-in's own, such as a server's sweep.
   */
  private boolean isOfInterest(Timer timer) {
    Steering.Call call = origins.callOf(timer);
    if (call == null || timer.hasRef()) {
      return call != null;
    }
    return ASKS_FOR_A_TIMER.matcher(call.callee()).find()
        || call.site().text().matches("(?is).*timeout\\W+" + timer.delay().toMillis() + "\\b.*");
  }

  /** Returns a sentence for each delay. */
  public List<Remark> remarks() {
    return narrator.remarks();
  }

  /** Returns where each sentence begins, counting all that the world has told of from 0. */
  public List<Integer> beginnings() {
    return List.copyOf(narrator.beginnings);
  }

  /** Returns the timers that were waiting beside I/O which the bound keeps from outlasting them. */
  public List<Remark> outOfReach() {
    return agenda.outOfReach.stream()
        .map(timer -> new Remark(origins.describe(timer), places.shorten(origins.siteOf(timer))))
        .distinct()
        .toList();
  }

  /** Returns the user's line for what was just thrown, which a package may have thrown. */
  public @Nullable Site blame(Thrown thrown) {
    Site site = thrown.site();
    if (site == null || !places.isTheUsers(site.file())) {
      Site inStack = Site.ofError(thrown.value(), places::isTheUsers);
      site = inStack != null ? inStack : origins.latestSite != null ? origins.latestSite : site;
    }
    return places.shorten(site);
  }

  /** Returns the user's line that is running, if one is. */
  public @Nullable Site lineUnderWay() {
    Origins.Use use = origins.useUnderWay();
    return use == null ? null : places.shorten(use.call.site());
  }

  /** Returns the user's line that scheduled the latest callback. */
  public @Nullable Site latestOrigin() {
    return places.shorten(origins.latestSite);
  }

  @Override
  public void waiting(Task task) {
    if (world.isSteering()) {
      all.waiting(task);
    }
  }

  @Override
  public void enqueued(Task task) {
    if (world.isSteering()) {
      all.enqueued(task);
    }
  }

  @Override
  public void began(Task task) {
    all.began(task);
  }

  @Override
  public void ended(Task task) {
    all.ended(task);
  }

  @Override
  public void cancelled(Task task) {
    all.cancelled(task);
  }
}
