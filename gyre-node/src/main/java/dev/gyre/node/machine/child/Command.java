package dev.gyre.node.machine.child;

import dev.gyre.net.Connection;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a program asks to have started.
 *
 * @param args all of argv
 * @param env strings of the form NAME=value
 * @param stdio what each of the child's descriptors is to be
 */
public record Command(
    String file,
    List<String> args,
    List<String> env,
    @Nullable String cwd,
    boolean detached,
    @Nullable Integer uid,
    @Nullable Integer gid,
    List<Slot> stdio) {

  /** What a descriptor of the child's leads to. */
  public enum Use {
    IGNORE,
    PIPE,
    IPC,
    SHARE
  }

  /**
   * One descriptor.
   *
   * @param fd the program's own, if it is shared
   * @param stream what is shared in place of that
   * @param input what a call that waits for the child writes to the pipe
   */
  public record Slot(Use use, int fd, @Nullable Connection stream, @Nullable ByteBuffer input) {
    public boolean isPipe() {
      return use == Use.PIPE || use == Use.IPC;
    }
  }

  /**
   * What a call that waits for the child puts up with.
   *
   * @param millis 0 for ever
   * @param bytes of all its output together
   * @param signal what the child gets when it goes beyond either
   */
  public record Limits(long millis, double bytes, int signal) {}

  /** Returns the file without its folder. */
  public String name() {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  /** Returns such as "stdout", for a trace. */
  public String nameOf(int slot) {
    if (stdio.get(slot).use() == Use.IPC) {
      return "channel";
    }
    return slot < 3 ? List.of("stdin", "stdout", "stderr").get(slot) : "descriptor " + slot;
  }

  public Map<String, String> variables() {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String pair : env) {
      int at = pair.indexOf('=');
      if (at > 0) {
        variables.putIfAbsent(pair.substring(0, at), pair.substring(at + 1));
      }
    }
    return variables;
  }
}
