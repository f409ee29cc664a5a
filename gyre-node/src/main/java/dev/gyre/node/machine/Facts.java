package dev.gyre.node.machine;

import static java.lang.Integer.toUnsignedLong;
import static java.util.Collections.nCopies;

import com.sun.management.OperatingSystemMXBean;
import com.sun.security.auth.module.UnixSystem;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.node.permissions.Right;
import dev.gyre.os.Accounts;
import dev.gyre.os.Errno;
import dev.gyre.os.Linux;
import dev.gyre.os.Processes;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Inet6Address;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Facts about the computer and its accounts. Some only Linux can give. */
public final class Facts {
  public static final String OS_NAME = System.getProperty("os.name");
  public static final String OS_ARCH = System.getProperty("os.arch");

  public record Heap(long total, long used, long resident) {}

  /** The speed is in MHz. The times are user, nice, system, idle and irq. */
  public record Processor(String model, long speed, List<Long> times) {}

  public record Address(
      String name, String address, int prefix, String mac, boolean internal, int scopeid) {}

  public record Account(
      String username, long uid, long gid, String homedir, @Nullable String shell) {}

  private final Permissions permissions;

  Facts(Permissions permissions) {
    this.permissions = permissions;
  }

  private void allow(String fact) throws Denied {
    permissions.check(Right.MACHINE_FACTS, "learn the machine's " + fact);
  }

  private void allowOnLinux(String fact) throws IOException {
    allow(fact);
    if (!Linux.IS_HERE) {
      throw Errno.ENOSYS.failure();
    }
  }

  public String hostname() throws IOException {
    allowOnLinux("hostname");
    return Kernel.text("sys/kernel/hostname");
  }

  public String version() throws IOException {
    allowOnLinux("version");
    return Kernel.text("sys/kernel/version");
  }

  public String release() throws Denied {
    allow("release");
    return System.getProperty("os.version");
  }

  /** Returns the seconds since the machine started. */
  public double uptime() throws IOException {
    allowOnLinux("uptime");
    return Kernel.numbers("uptime", 1).get(0);
  }

  public List<Double> loadAverages() throws IOException {
    allowOnLinux("load");
    return Kernel.numbers("loadavg", 3);
  }

  /** Returns the bytes that the machine has in all, or that are free. */
  public long memory(boolean free) throws IOException {
    allow("memory");
    return Linux.IS_HERE
        ? Kernel.size("meminfo", free ? "MemAvailable" : "MemTotal")
        : containerMemory(free);
  }

  /** The same of a container, or of the machine outside one. */
  public long containerMemory(boolean free) throws Denied {
    allow("memory");
    return free ? system().getFreeMemorySize() : system().getTotalMemorySize();
  }

  public long parentPid() throws Denied {
    allow("processes");
    return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
  }

  public int priority(int pid) throws IOException {
    allowOnLinux("priorities");
    return Processes.priority(pid);
  }

  private static OperatingSystemMXBean system() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  }

  /** Packages count the processors to size their work, so the number is never withheld. */
  public int parallelism() {
    return Runtime.getRuntime().availableProcessors();
  }

  public List<Processor> processors() {
    try {
      allowOnLinux("processors");
      return Kernel.processors();
    } catch (IOException unknown) {
      return nCopies(parallelism(), new Processor("unknown", 0, nCopies(5, 0L)));
    }
  }

  /** Returns the fields of {@code struct rusage}. */
  public List<Long> usage(boolean ofThread) {
    long[] usage = Linux.IS_HERE ? Processes.usage(ofThread) : new long[18];
    if (!Linux.IS_HERE) {
      long nanos =
          ofThread
              ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime()
              : system().getProcessCpuTime();
      usage[1] = nanos / 1000;
    }
    return Arrays.stream(usage).boxed().toList();
  }

  public @Nullable String libcVersion() {
    return Linux.IS_HERE ? Processes.libcVersion() : null;
  }

  public Heap heap() {
    Runtime runtime = Runtime.getRuntime();
    long total = runtime.totalMemory();
    try {
      return new Heap(total, total - runtime.freeMemory(), Kernel.size("self/status", "VmRSS"));
    } catch (IOException unknown) {
      return new Heap(total, total - runtime.freeMemory(), total);
    }
  }

  public List<Address> addresses() throws IOException {
    allow("interfaces");
    List<Address> rows = new ArrayList<>();
    List<NetworkInterface> cards = Collections.list(NetworkInterface.getNetworkInterfaces());
    cards.sort(Comparator.comparingInt(NetworkInterface::getIndex));
    for (NetworkInterface card : cards) {
      byte[] mac = Objects.requireNonNullElse(card.getHardwareAddress(), new byte[6]);
      for (InterfaceAddress address :
          card.isUp() ? card.getInterfaceAddresses() : List.<InterfaceAddress>of()) {
        boolean isScoped =
            address.getAddress() instanceof Inet6Address v6 && v6.isLinkLocalAddress();
        rows.add(
            new Address(
                card.getName(),
                NetUtil.toAddressString(address.getAddress()),
                address.getNetworkPrefixLength(),
                HexFormat.ofDelimiter(":").formatHex(mac),
                card.isLoopback(),
                isScoped ? card.getIndex() : 0));
      }
    }
    return rows;
  }

  public long id(Accounts.Id which) throws Denied {
    allow("user");
    if (Linux.IS_HERE) {
      return toUnsignedLong(Accounts.get(which));
    }
    UnixSystem user = new UnixSystem();
    return which == Accounts.Id.UID || which == Accounts.Id.EUID ? user.getUid() : user.getGid();
  }

  public @Nullable Account user() throws IOException {
    long uid = id(Accounts.Id.EUID);
    String name = System.getProperty("user.name");
    return Linux.IS_HERE
        ? user((int) uid)
        : new Account(name, uid, id(Accounts.Id.GID), System.getProperty("user.home"), null);
  }

  public @Nullable Account user(int uid) throws IOException {
    allowOnLinux("user");
    return account(Accounts.user(uid));
  }

  public @Nullable Account user(String name) throws IOException {
    allowOnLinux("user");
    return account(Accounts.user(name));
  }

  private static @Nullable Account account(Accounts.@Nullable User user) {
    return user == null
        ? null
        : new Account(
            user.name(),
            toUnsignedLong(user.uid()),
            toUnsignedLong(user.gid()),
            user.home(),
            user.shell());
  }

  public @Nullable Integer groupId(String name) throws IOException {
    allowOnLinux("user");
    return Accounts.groupId(name);
  }

  public List<Long> groups() throws IOException {
    allowOnLinux("user");
    return Arrays.stream(Accounts.groups()).mapToObj(Integer::toUnsignedLong).toList();
  }
}
