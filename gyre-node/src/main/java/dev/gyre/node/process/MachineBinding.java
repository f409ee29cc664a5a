package dev.gyre.node.process;

import com.sun.management.OperatingSystemMXBean;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.Errno;
import dev.gyre.os.Linux;
import dev.gyre.os.Processes;
import dev.gyre.os.SystemException;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Inet6Address;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Facts about the machine, for {@code os} and {@code process}. Some only Linux can give. */
public final class MachineBinding implements OldBinding {
  private final Reach reach;

  public MachineBinding(Host host) {
    reach = new Reach(host);
  }

  @Override
  public void export(Exports exports) {
    fact(exports, "hostname", args -> Kernel.text("sys/kernel/hostname"));
    fact(exports, "version", args -> Kernel.text("sys/kernel/version"));
    fact(exports, "release", args -> System.getProperty("os.version"));
    fact(exports, "uptime", args -> Kernel.numbers("uptime", 1).get(0));
    fact(exports, "loadAverages", args -> Kernel.numbers("loadavg", 3));
    fact(exports, "totalMemory", args -> memory("MemTotal", system().getTotalMemorySize()));
    fact(exports, "freeMemory", args -> memory("MemAvailable", system().getFreeMemorySize()));
    // In a container, the JVM gives the container's figures.
    fact(exports, "memoryLimit", args -> system().getTotalMemorySize());
    fact(exports, "memoryLeft", args -> system().getFreeMemorySize());
    fact(
        exports,
        "parentPid",
        args -> ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L));
    fact(exports, "interfaces", args -> interfaces());
    exports.function("priority", reach.linuxFact("priorities", args -> priority(args.int32(0))));
    exports.function(
        "setPriority", reach.change(args -> setPriority(args.int32(0), args.int32(1))));
    exports.function("parallelism", args -> Runtime.getRuntime().availableProcessors());
    exports.function("processors", args -> processors());
    exports.function("usage", args -> usage());
    exports.function("heap", args -> heap());
  }

  private void fact(Exports exports, String name, Reach.Question question) {
    exports.function(name, reach.fact(name, question));
  }

  private static OperatingSystemMXBean system() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  }

  private static long memory(String key, long byTheJvm) throws IOException {
    return Linux.IS_HERE ? Kernel.size("meminfo", key) : byTheJvm;
  }

  /** Packages count the processors to size their work, so the number is never withheld. */
  private List<List<Object>> processors() {
    try {
      if (reach.host().permissions().machineFacts()) {
        return Kernel.processors();
      }
    } catch (IOException notLinux) {
      // Then the number is all that is known.
    }
    return Collections.nCopies(
        Runtime.getRuntime().availableProcessors(), List.of("unknown", 0, 0, 0, 0, 0, 0));
  }

  private static List<Long> usage() {
    long[] usage = Linux.IS_HERE ? Processes.usage() : new long[18];
    if (!Linux.IS_HERE) {
      usage[1] = system().getProcessCpuTime() / 1000;
    }
    return Arrays.stream(usage).boxed().toList();
  }

  private static List<Long> heap() {
    Runtime runtime = Runtime.getRuntime();
    long total = runtime.totalMemory();
    try {
      return List.of(total, total - runtime.freeMemory(), Kernel.size("self/status", "VmRSS"));
    } catch (IOException unknown) {
      return List.of(total, total - runtime.freeMemory(), total);
    }
  }

  /** Returns a number, or the code of a failure. */
  private static Object priority(int pid) {
    try {
      return Processes.priority(pid);
    } catch (SystemException refused) {
      return refused.errno().name();
    }
  }

  /** To Linux a priority is a thread's, and the program's work is spread over the JVM's threads. */
  private void setPriority(int pid, int priority) throws IOException {
    if (pid != 0 && pid != reach.host().pid()) {
      Processes.setPriority(pid, priority);
      return;
    }
    try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
      for (Path thread : threads.toList()) {
        try {
          Processes.setPriority(Integer.parseInt(thread.getFileName().toString()), priority);
        } catch (SystemException refused) {
          if (refused.errno() != Errno.ESRCH) {
            throw refused;
          }
        }
      }
    }
  }

  private static List<List<Object>> interfaces() throws SocketException {
    List<List<Object>> rows = new ArrayList<>();
    List<NetworkInterface> cards = Collections.list(NetworkInterface.getNetworkInterfaces());
    cards.sort(Comparator.comparingInt(NetworkInterface::getIndex));
    for (NetworkInterface card : cards) {
      byte[] mac = Objects.requireNonNullElse(card.getHardwareAddress(), new byte[6]);
      for (InterfaceAddress address :
          card.isUp() ? card.getInterfaceAddresses() : List.<InterfaceAddress>of()) {
        boolean isScoped =
            address.getAddress() instanceof Inet6Address v6 && v6.isLinkLocalAddress();
        rows.add(
            List.of(
                card.getName(),
                NetUtil.toAddressString(address.getAddress()),
                (int) address.getNetworkPrefixLength(),
                HexFormat.ofDelimiter(":").formatHex(mac),
                card.isLoopback(),
                isScoped ? card.getIndex() : 0));
      }
    }
    return rows;
  }
}
