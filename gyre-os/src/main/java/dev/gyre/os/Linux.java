package dev.gyre.os;

import java.util.Set;

/** The one system whose structures and numbers this package knows. */
public final class Linux {
  static final boolean IS_ARM = System.getProperty("os.arch").equals("aarch64");

  /** Whether this is Linux on x86-64 or 64-bit Arm. Asking loads no native code. */
  public static final boolean IS_HERE =
      System.getProperty("os.name").equals("Linux")
          && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"));

  private Linux() {}
}
