package dev.gyre.node.permissions;

import dev.gyre.node.budget.Pace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How many things of one kind a runtime and its workers may have open. One call may take three
 * quarters of what the others have left, so a leak in it leaves room for them. Any thread may use
 * it.
 */
public final class Quota {
  public static final Quota NONE = new Quota(Integer.MAX_VALUE, () -> {});

  private record Lease(Pace.@Nullable Client holder, BooleanSupplier isOpen) {}

  private final List<Lease> leases = new ArrayList<>();
  private final int limit;
  private final Runnable onTight;
  private int sweepAt;

  /** {@code onTight} runs when more is asked for while three quarters are taken. */
  public Quota(int limit, Runnable onTight) {
    this.limit = limit;
    this.onTight = onTight;
  }

  /** Returns whether the call that is running may have one more. */
  public boolean hasRoom() {
    if (limit == Integer.MAX_VALUE) {
      return true;
    }
    Pace.Client holder = Pace.client();
    long own;
    int free;
    synchronized (this) {
      if (leases.size() >= Math.min(sweepAt, limit / 2)) {
        leases.removeIf(lease -> !lease.isOpen().getAsBoolean());
        sweepAt = 2 * leases.size() + 8;
      }
      free = limit - leases.size();
      if (free > limit / 4) {
        return true;
      }
      own = leases.stream().filter(lease -> Objects.equals(lease.holder(), holder)).count();
    }
    onTight.run();
    return own < 3L * free;
  }

  /** Counts something that has been opened, for as long as it says that it is. */
  public void add(BooleanSupplier isOpen) {
    if (limit != Integer.MAX_VALUE) {
      synchronized (this) {
        leases.add(new Lease(Pace.client(), isOpen));
      }
    }
  }
}
