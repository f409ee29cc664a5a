package dev.gyre.node.engine.shortcuts;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * The shortcuts, and their switch. The system property {@code gyre.shortcuts.off} is {@code all},
 * or some of these names in lower case with commas between.
 */
public enum Shortcut {
  AWAIT,
  FOR_IN,
  HAS_OWN,
  PROMISE,
  PUSH,
  SPREAD,
  SWITCH;

  private static final Set<Shortcut> OFF = parse(System.getProperty("gyre.shortcuts.off", ""));

  public boolean isOn() {
    return !OFF.contains(this);
  }

  static Set<Shortcut> parse(String names) {
    if (names.equals("all")) {
      return EnumSet.allOf(Shortcut.class);
    }
    Set<Shortcut> named = EnumSet.noneOf(Shortcut.class);
    for (String name : names.isEmpty() ? new String[0] : names.split(",", -1)) {
      named.add(valueOf(name.toUpperCase(Locale.ROOT)));
    }
    return named;
  }
}
