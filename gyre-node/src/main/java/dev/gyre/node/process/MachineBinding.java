package dev.gyre.node.process;

import com.sun.management.OperatingSystemMXBean;
import com.sun.security.auth.module.UnixSystem;
import dev.gyre.node.engine.JsError;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import dev.gyre.node.permissions.Denied;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Facts about the machine, for {@code os} and {@code process}. Some only Linux can give. */
public final class MachineBinding implements Binding {
  private static final long PAGE_BYTES = 4096;

  private final boolean allowed;

  public MachineBinding(Host host) {
    this.allowed = host.permissions().machineFacts();
  }

  @Override
  public void export(Exports exports) {
    fact(exports, "hostname", () -> kernelFact("sys/kernel/hostname"));
    fact(exports, "version", () -> kernelFact("sys/kernel/version"));
    fact(exports, "release", () -> System.getProperty("os.version"));
    fact(exports, "uptime", () -> kernelNumbers("uptime", 1).get(0));
    fact(exports, "loadAverages", () -> kernelNumbers("loadavg", 3));
    exports.function("processors", args -> Runtime.getRuntime().availableProcessors());
    fact(exports, "totalMemory", () -> system().getTotalMemorySize());
    fact(exports, "freeMemory", () -> system().getFreeMemorySize());
    exports.function("cpuMicros", args -> system().getProcessCpuTime() / 1000);
    exports.function("heap", args -> heap());
    fact(
        exports,
        "parentPid",
        () -> ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L));
    fact(exports, "user", () -> user());
    fact(exports, "interfaces", () -> interfaces());
  }

  /** Exports something that says more about the machine than about this program. */
  private void fact(Exports exports, String name, Supplier<Object> value) {
    exports.function(
        name,
        args -> {
          if (!allowed) {
            throw new Denied("learn the machine's " + name, "allowMachineFacts").toJs();
          }
          return value.get();
        });
  }

  private static OperatingSystemMXBean system() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  }

  private static String kernelFact(String name) {
    try {
      return Files.readString(Path.of("/proc", name)).strip();
    } catch (IOException unreadable) {
      throw systemError("Cannot read /proc/" + name);
    }
  }

  private static List<Double> kernelNumbers(String name, int count) {
    return Arrays.stream(kernelFact(name).split(" ")).limit(count).map(Double::valueOf).toList();
  }

  private static List<Number> heap() {
    Runtime runtime = Runtime.getRuntime();
    double resident = kernelNumbers("self/statm", 2).get(1) * PAGE_BYTES;
    return List.of(runtime.totalMemory(), runtime.totalMemory() - runtime.freeMemory(), resident);
  }

  private static List<Object> user() {
    UnixSystem user = new UnixSystem();
    return List.of(
        System.getProperty("user.name"),
        user.getUid(),
        user.getGid(),
        System.getProperty("user.home"));
  }

  private static List<List<Object>> interfaces() {
    List<List<Object>> rows = new ArrayList<>();
    try {
      for (NetworkInterface card : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        byte[] mac = Objects.requireNonNullElse(card.getHardwareAddress(), new byte[6]);
        for (InterfaceAddress address : card.getInterfaceAddresses()) {
          rows.add(
              List.of(
                  card.getName(),
                  NetUtil.toAddressString(address.getAddress()),
                  (int) address.getNetworkPrefixLength(),
                  HexFormat.ofDelimiter(":").formatHex(mac),
                  card.isLoopback()));
        }
      }
    } catch (SocketException failed) {
      throw systemError("Cannot list the network interfaces: " + failed.getMessage());
    }
    return rows;
  }

  private static JsError systemError(String message) {
    return new JsError(JsError.Type.ERROR, message).with("code", "ERR_SYSTEM_ERROR");
  }
}
