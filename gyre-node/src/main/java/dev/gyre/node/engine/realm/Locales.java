package dev.gyre.node.engine.realm;

import java.util.Locale;
import java.util.Map;

/** Picks the default locale from a program's environment, as Node does. */
final class Locales {
  static final String DEFAULT = "en-US";

  private Locales() {}

  /** Returns the language tag for a value such as {@code de_DE.UTF-8@euro}. */
  static String of(Map<String, String> env) {
    String posix = env.getOrDefault("LC_ALL", env.getOrDefault("LC_MESSAGES", env.get("LANG")));
    if (posix == null) {
      return DEFAULT;
    }
    String name = posix.split("\\.", -1)[0].split("@", -1)[0];
    Locale locale = Locale.forLanguageTag(name.replace('_', '-'));
    return locale.getLanguage().isEmpty() || name.equals("POSIX")
        ? DEFAULT
        : locale.toLanguageTag();
  }
}
