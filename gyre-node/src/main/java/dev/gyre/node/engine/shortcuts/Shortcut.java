package dev.gyre.node.engine.shortcuts;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * The shortcuts, and their switch. The system property {@code gyre.shortcuts.off} is {@code all},
 * or some of these names in lower case with commas between.
 */
public enum Shortcut {
  AWAIT,
  DELETE,
  FIELDS,
  FOR_IN,
  HAS_OWN,
  ITERATE,
  JSON,
  LINK,
  LOCALE,
  PROMISE,
  PROTOTYPE,
  PUSH,
  SPREAD,
  SWITCH;

  private static final String SETTING = System.getProperty("gyre.shortcuts.off", "");

  public boolean isOn() {
    return SETTING.isEmpty() || !parse(SETTING).contains(this);
  }

  private static Set<Shortcut> parse(String names) {
    if (names.equals("all")) {
      return EnumSet.allOf(Shortcut.class);
    }
    Set<Shortcut> named = EnumSet.noneOf(Shortcut.class);
    for (String name : names.split(",", -1)) {
      try {
        named.add(valueOf(name.toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException unknown) {
        String known = Arrays.toString(values()).toLowerCase(Locale.ROOT);
        throw new IllegalArgumentException(
            "gyre.shortcuts.off takes all, or some of " + known + ", not " + name, unknown);
      }
    }
    return named;
  }
}
