package dev.gyre.node.machine.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;

/** A program's umask, which need not be that of the process. Any thread may use it. */
public final class Umask {
  private static final int PERMISSIONS = 0777;
  private static final int USUAL = 022;
  private static final int UNKNOWN = -1;

  private final FileSystem disk;
  private final boolean setsProcess;

  /** The process's, which the kernel applies whatever the program's is. */
  private int inherited = UNKNOWN;

  /** The program's, once it differs. */
  private int own = UNKNOWN;

  Umask(FileSystem disk, boolean setsProcess) {
    this.disk = disk;
    this.setsProcess = setsProcess;
  }

  public synchronized int get() {
    return own == UNKNOWN ? inherited() : own;
  }

  public synchronized void set(int mask) {
    if (setsProcess) {
      inherited = mask & PERMISSIONS;
      PathCalls.setUmask(inherited);
    } else {
      own = mask & PERMISSIONS;
    }
  }

  /** Returns the mode to ask the kernel for. */
  synchronized int restrict(int mode) {
    return own == UNKNOWN ? mode : mode & ~own;
  }

  /** Returns the bits of a new file's mode that the program allows and the kernel will not. */
  synchronized int withheldFrom(int mode) {
    return own == UNKNOWN ? 0 : mode & ~own & inherited();
  }

  private int inherited() {
    if (inherited == UNKNOWN) {
      inherited = read();
    }
    return inherited;
  }

  /** The system call can read it only by changing it, under other threads' feet. */
  private int read() {
    try {
      for (String line : Files.readAllLines(disk.getPath("/proc/self/status"), ISO_8859_1)) {
        if (line.startsWith("Umask:")) {
          return Integer.parseInt(line.substring("Umask:".length()).strip(), 8);
        }
      }
      return USUAL;
    } catch (IOException notLinux) {
      return USUAL;
    }
  }
}
