package dev.gyre.os;

import static dev.gyre.os.ChildLibc.check;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program to start, with the default action for each signal and none blocked.
 *
 * @param file a path, or a name to look for on the PATH of {@code environment}
 * @param arguments all of argv
 * @param environment strings of the form NAME=value
 * @param cwd null for this process's
 * @param descriptors the only ones that it gets, by their numbers there. For {@link #NONE} it has
 *     /dev/null as a standard stream, and nothing as any other
 * @param leadsSession whether it is out of reach of this process's terminal and group
 */
public record Spawn(
    String file,
    List<String> arguments,
    List<String> environment,
    @Nullable String cwd,
    List<Integer> descriptors,
    boolean leadsSession) {
  public static final int NONE = -1;

  private static final int STANDARD = 3;
  private static final int READ_AND_WRITE = 2;
  private static final int SETS_SIGNALS_AND_MASK = 0x4 | 0x8;
  private static final int SETS_SESSION = 0x80;
  private static final int SET_DESCRIPTOR_FLAGS = 2;
  private static final int CLOSE_ON_EXEC = 1;
  private static final int SET_MASK = 2;
  private static final int SIGNAL_SET_SIZE = 128;

  /** More than either of the two opaque structures takes. */
  private static final int STRUCTURE_ROOM = 512;

  /** Only glibc has it, since 2.34. */
  private static final @Nullable Function CLOSE_FROM = closeFrom();

  private static @Nullable Function closeFrom() {
    try {
      return NativeLibrary.getProcess().getFunction("posix_spawn_file_actions_addclosefrom_np");
    } catch (UnsatisfiedLinkError absent) {
      return null;
    }
  }

  /** Returns the new process's id, once it runs the program. It must be reaped. */
  public int start() throws SystemException {
    for (int fd : descriptors.subList(0, Math.min(STANDARD, descriptors.size()))) {
      if (fd != NONE) {
        // Few programs can cope with a standard stream that says EAGAIN.
        UnixSockets.makeBlocking(fd);
      }
    }
    return file.contains("/") ? run(file) : search();
  }

  /** Puts the program in this process's place, with its standard streams. It returns by failing. */
  public void replace() throws SystemException {
    for (var entry : PathCalls.list("/proc/self/fd")) {
      int fd = Integer.parseInt(entry.name());
      ChildLibc.fcntl(fd, SET_DESCRIPTOR_FLAGS, fd < STANDARD ? 0 : CLOSE_ON_EXEC);
    }
    byte[] blocked = new byte[SIGNAL_SET_SIZE];
    byte[] mark = new byte[Signals.ACTION_SIZE];
    try (Staging argv = strings(arguments);
        Staging envp = strings(environment)) {
      ChildLibc.sigprocmask(SET_MASK, new byte[SIGNAL_SET_SIZE], blocked);
      Libc.sigaction(Signals.MARK, new byte[Signals.ACTION_SIZE], mark);
      byte[] name = Names.terminated(file);
      Libc.call(() -> ChildLibc.execve(name, argv.address(), envp.address()));
    } finally {
      Libc.sigaction(Signals.MARK, mark, null);
      ChildLibc.sigprocmask(SET_MASK, blocked, new byte[SIGNAL_SET_SIZE]);
    }
  }

  /** Follows the rules of execvp(3), which posix_spawnp would apply to the wrong PATH. */
  private int search() throws SystemException {
    String folders =
        environment.stream()
            .filter(pair -> pair.startsWith("PATH="))
            .findFirst()
            .orElse("PATH=/bin:/usr/bin")
            .substring("PATH=".length());
    Errno outcome = Errno.ENOENT;
    for (String folder : folders.split(":", -1)) {
      String path = folder.isEmpty() ? file : folder + "/" + file;
      try {
        // A look is much cheaper than a process that fails.
        PathCalls.access(cwd == null || path.startsWith("/") ? path : cwd + "/" + path, 0);
      } catch (SystemException absent) {
        boolean isTelling = absent.errno() == Errno.EACCES || absent.errno() == Errno.ENAMETOOLONG;
        outcome = isTelling ? absent.errno() : outcome;
        continue;
      }
      try {
        return run(path);
      } catch (SystemException failure) {
        if (failure.errno() == Errno.EACCES) {
          outcome = Errno.EACCES;
        } else if (failure.errno() != Errno.ENOENT) {
          throw failure;
        }
      }
    }
    throw outcome.failure();
  }

  /** A file that the kernel does not recognise is taken for a shell script. */
  private int run(String path) throws SystemException {
    try {
      return execute(path, arguments);
    } catch (SystemException failure) {
      if (failure.errno() != Errno.ENOEXEC) {
        throw failure;
      }
      return execute(
          "/bin/sh",
          Stream.concat(Stream.of("/bin/sh", path), arguments.stream().skip(1)).toList());
    }
  }

  private int execute(String path, List<String> words) throws SystemException {
    try (Staging structures = Staging.of(2 * STRUCTURE_ROOM);
        Staging argv = strings(words);
        Staging envp = strings(environment)) {
      long attributes = structures.address();
      long actions = attributes + STRUCTURE_ROOM;
      describe(attributes);
      check(ChildLibc.posix_spawn_file_actions_init(actions));
      try {
        arrange(actions);
        int[] pid = new int[1];
        byte[] name = Names.terminated(path);
        check(
            ChildLibc.posix_spawn(pid, name, actions, attributes, argv.address(), envp.address()));
        return pid[0];
      } finally {
        ChildLibc.posix_spawn_file_actions_destroy(actions);
      }
    }
  }

  private void describe(long attributes) throws SystemException {
    byte[] every = new byte[SIGNAL_SET_SIZE];
    Arrays.fill(every, (byte) -1);
    int flags = SETS_SIGNALS_AND_MASK | (leadsSession ? SETS_SESSION : 0);
    check(ChildLibc.posix_spawnattr_init(attributes));
    check(ChildLibc.posix_spawnattr_setsigdefault(attributes, every));
    check(ChildLibc.posix_spawnattr_setsigmask(attributes, new byte[SIGNAL_SET_SIZE]));
    check(ChildLibc.posix_spawnattr_setflags(attributes, (short) flags));
  }

  private void arrange(long actions) throws SystemException {
    int count = descriptors.size();
    // One that has a number in the child's range is first copied out of harm's way.
    List<Integer> sources = new ArrayList<>(descriptors);
    int spare = count;
    for (int slot = 0; slot < count; slot++) {
      if (sources.get(slot) != NONE && sources.get(slot) < count) {
        while (sources.contains(spare)) {
          spare++;
        }
        check(ChildLibc.posix_spawn_file_actions_adddup2(actions, sources.set(slot, spare), spare));
      }
    }
    byte[] nothing = Names.terminated("/dev/null");
    for (int slot = 0; slot < count; slot++) {
      if (sources.get(slot) != NONE) {
        check(ChildLibc.posix_spawn_file_actions_adddup2(actions, sources.get(slot), slot));
      } else if (slot < STANDARD) {
        int flags = slot == 0 ? 0 : READ_AND_WRITE;
        check(ChildLibc.posix_spawn_file_actions_addopen(actions, slot, nothing, flags, 0));
      } else {
        check(ChildLibc.posix_spawn_file_actions_addclose(actions, slot));
      }
    }
    closeTheRest(actions, sources);
    if (cwd != null) {
      check(ChildLibc.posix_spawn_file_actions_addchdir_np(actions, Names.terminated(cwd)));
    }
  }

  /** The JVM opens its jars and sockets without close-on-exec. */
  private static void closeTheRest(long actions, List<Integer> sources) throws SystemException {
    if (CLOSE_FROM != null) {
      check(CLOSE_FROM.invokeInt(new Object[] {actions, sources.size()}));
      return;
    }
    List<Integer> open = new ArrayList<>(sources);
    PathCalls.list("/proc/self/fd").forEach(entry -> open.add(Integer.valueOf(entry.name())));
    for (int fd : open) {
      if (fd >= sources.size()) {
        check(ChildLibc.posix_spawn_file_actions_addclose(actions, fd));
      }
    }
  }

  /** Returns an array of pointers that ends in null, followed by what they point to. */
  private static Staging strings(List<String> texts) throws SystemException {
    List<byte[]> encoded = new ArrayList<>();
    int at = (texts.size() + 1) * Long.BYTES;
    long size = at;
    for (String text : texts) {
      byte[] bytes = Names.terminated(text);
      encoded.add(bytes);
      size += bytes.length;
    }
    if (size > Integer.MAX_VALUE) {
      throw Errno.E2BIG.failure();
    }
    Staging block = Staging.of((int) size);
    ByteBuffer memory = block.bytes().duplicate().order(ByteOrder.LITTLE_ENDIAN);
    for (byte[] bytes : encoded) {
      memory.putLong(block.address() + at).put(at, bytes);
      at += bytes.length;
    }
    memory.putLong(0);
    return block;
  }
}
