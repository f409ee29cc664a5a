package dev.gyre.node.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.suite.Conductor.Brief;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Group;
import dev.gyre.node.suite.Conductor.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the drivers of the runners to a {@link Conductor}. */
@Binding("suite")
public final class SuiteBinding {
  private final Host host;
  private @Nullable Conductor conductor;

  SuiteBinding(Host host) {
    this.host = host;
  }

  /** Makes a program whose entry is the test runner do as {@code other} says. */
  public void conductBy(Conductor other) {
    conductor = other;
  }

  private Conductor conductor() {
    return requireNonNull(conductor);
  }

  /** Returns null in an ordinary run of tests. */
  @Js
  @Nullable Brief brief() {
    return conductor == null ? null : conductor.brief();
  }

  @Js
  void planned(Group group) {
    conductor().planned(group);
  }

  @Js
  void refused(String message) {
    conductor().refused(message);
  }

  @Js
  void awaitPass(Runnable start) {
    conductor().awaitPass(start);
  }

  @Js
  boolean describes() {
    return conductor().describes();
  }

  @Js
  boolean wants(int test) {
    return conductor().wants(test);
  }

  @Js
  void declared(String id, String title, List<String> parents, String scope, int line) {
    conductor().declared(new Conductor.Test(id, title, parents, scope, line));
  }

  @Js
  void entered(String scope) {
    conductor().entered(scope);
  }

  @Js
  void began(String id) {
    conductor().began(id);
  }

  @Js
  void ended(String id, Status status, @Nullable Failure failure) {
    conductor().ended(id, status, failure);
  }

  @Js
  void troubled(Failure failure) {
    conductor().troubled(failure);
  }

  @Js
  void lacks(String what) {
    conductor().lacks(what);
  }

  @Js
  void finished() {
    conductor().finished();
  }

  @Js
  @Nullable String recall(String key) {
    return conductor().compiled().get(key);
  }

  @Js
  void remember(String key, String code) {
    conductor().compiled().put(key, code);
  }

  /** Returns the time in nanoseconds, with no chance for a search to make it later. */
  @Js
  long elapsed() {
    return host.loop().clock().elapsed();
  }
}
