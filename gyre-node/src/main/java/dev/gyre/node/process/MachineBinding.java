package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.Facts;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Facts about the machine, for {@code os} and {@code process}. */
@Binding("process/machine")
final class MachineBinding {
  private final Facts facts;
  private final OsProcess process;

  MachineBinding(Host host) {
    facts = host.machine().facts();
    process = host.machine().process();
  }

  @Js
  String hostname() throws IOException {
    return facts.hostname();
  }

  @Js
  String release() throws IOException {
    return facts.release();
  }

  @Js
  String version() throws IOException {
    return facts.version();
  }

  @Js
  double uptime() throws IOException {
    return facts.uptime();
  }

  @Js
  List<Double> loadAverages() throws IOException {
    return facts.loadAverages();
  }

  @Js
  long memory(boolean free) throws IOException {
    return facts.memory(free);
  }

  @Js
  long containerMemory(boolean free) throws IOException {
    return facts.containerMemory(free);
  }

  @Js
  long parentPid() throws IOException {
    OptionalLong inner = process.innerParent();
    return inner.isPresent() ? inner.getAsLong() : facts.parentPid();
  }

  @Js
  List<Facts.Address> addresses() throws IOException {
    return facts.addresses();
  }

  @Js
  int parallelism() {
    return facts.parallelism();
  }

  @Js
  List<Facts.Processor> processors() {
    return facts.processors();
  }

  @Js
  List<Long> usage(boolean ofThread) {
    return facts.usage(ofThread);
  }

  @Js
  @Nullable String libcVersion() {
    return facts.libcVersion();
  }

  @Js
  Facts.Heap heap() {
    return facts.heap();
  }

  /** Returns a number, or the code of a failure. */
  @Js
  @Ts("number | string")
  Object priority(int pid) throws IOException {
    try {
      return facts.priority(pid);
    } catch (SystemException refused) {
      return refused.errno().name();
    }
  }

  @Js
  @Nullable String setPriority(int pid, int priority) {
    return Refusal.of(() -> process.setPriority(pid, priority));
  }
}
