package dev.gyre.node.machine.disk;

import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/** The flags of open(2), with the values that {@code fs.constants} gives them. */
public record OpenFlags(int bits) {
  private static final int ACCESS = 3;
  private static final int READ_ONLY = 0;
  private static final int WRITE_ONLY = 1;
  private static final int CREATE = 0x40;
  private static final int EXCLUSIVE = 0x80;
  private static final int TRUNCATE = 0x200;
  private static final int APPEND = 0x400;
  private static final int DATA_SYNC = 0x1000;
  private static final int DIRECTORY = 0x10000;
  private static final int NO_FOLLOW = 0x20000;
  private static final int FULL_SYNC = 0x100000;

  static OpenFlags forReading() {
    return new OpenFlags(READ_ONLY);
  }

  static OpenFlags forReplacing(boolean exclusive) {
    return new OpenFlags(WRITE_ONLY | CREATE | TRUNCATE | (exclusive ? EXCLUSIVE : 0));
  }

  boolean reads() {
    return (bits & ACCESS) != WRITE_ONLY;
  }

  boolean writes() {
    return (bits & ACCESS) != READ_ONLY;
  }

  boolean appends() {
    return writes() && has(APPEND);
  }

  boolean creates() {
    return has(CREATE);
  }

  boolean isExclusive() {
    return creates() && has(EXCLUSIVE);
  }

  boolean truncates() {
    return writes() && has(TRUNCATE);
  }

  /** Linux truncates a file even for a descriptor that can only read it. */
  public boolean changesFile() {
    return writes() || creates() || has(TRUNCATE);
  }

  boolean needsDirectory() {
    return has(DIRECTORY);
  }

  boolean followsLinks() {
    return !has(NO_FOLLOW) && !isExclusive();
  }

  /** Returns as much of the flags as one Java channel can take. */
  Set<OpenOption> options() {
    Set<OpenOption> options = new HashSet<>();
    addIf(options, reads() && !appends(), StandardOpenOption.READ);
    addIf(options, writes(), StandardOpenOption.WRITE);
    addIf(options, appends(), StandardOpenOption.APPEND);
    addIf(options, truncates() && !appends(), StandardOpenOption.TRUNCATE_EXISTING);
    addIf(options, creates(), StandardOpenOption.CREATE);
    addIf(options, isExclusive(), StandardOpenOption.CREATE_NEW);
    addIf(options, has(DATA_SYNC), StandardOpenOption.DSYNC);
    addIf(options, has(FULL_SYNC), StandardOpenOption.SYNC);
    addIf(options, has(NO_FOLLOW), LinkOption.NOFOLLOW_LINKS);
    return options;
  }

  private static void addIf(Set<OpenOption> options, boolean wanted, OpenOption option) {
    if (wanted) {
      options.add(option);
    }
  }

  private boolean has(int flag) {
    return (bits & flag) != 0;
  }
}
