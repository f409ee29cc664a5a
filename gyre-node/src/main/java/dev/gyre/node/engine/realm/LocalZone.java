package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.shadowed.com.ibm.icu.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Gives one realm the time zone that Node takes from a value of {@code TZ}. */
final class LocalZone {
  /** The value that means the machine's own zone. */
  static final String MACHINE = "/etc/localtime";

  private static final Pattern PREFIX = Pattern.compile("^:?(.*/zoneinfo/)?(posix/|right/)?");

  /** The one POSIX form that Node follows, such as {@code JST-9}. Its hours count westwards. */
  private static final Pattern FIXED = Pattern.compile("[A-Za-z]{3,}([+-]?\\d{1,2})");

  /** The other abbreviations are Java's own, and no zones. */
  private static final Set<String> ABBREVIATED = Set.of("EST", "MST", "HST");

  private LocalZone() {}

  /** Without a value, the realm has the JVM's zone. */
  static void set(JSRealm realm, @Nullable String variable) {
    // This drops the formats that hold the old zone. It could not set one that only ICU knows.
    realm.setLocalTimeZone(null);
    if (variable != null) {
      PrivateFields.set(JSRealm.class, "localTimeZone", realm, parse(variable));
    }
  }

  private static TimeZone parse(String variable) {
    String name = PREFIX.matcher(variable).replaceFirst("");
    boolean[] isZone = {false};
    String id = name.isEmpty() ? null : TimeZone.getCanonicalID(name, isZone);
    if (id != null
        && isZone[0]
        && (ABBREVIATED.contains(name) || !ZoneId.SHORT_IDS.containsKey(name))) {
      return TimeZone.getTimeZone(id.equals("Etc/UTC") ? "UTC" : id);
    }
    Matcher fixed = FIXED.matcher(name);
    int hours = fixed.matches() ? -Integer.parseInt(fixed.group(1)) : 0;
    if (hours != 0 && Math.abs(hours) < 24) {
      return TimeZone.getTimeZone((hours > 0 ? "GMT+" : "GMT") + hours);
    }
    // Node leaves a form with rules or minutes to the machine, and takes an unknown name as UTC.
    return name.equals(MACHINE) || name.matches(".*\\d.*")
        ? ofMachine()
        : TimeZone.getTimeZone("UTC");
  }

  /** The JVM's default will not do, since it follows the TZ that the JVM began with. */
  private static TimeZone ofMachine() {
    try {
      String file = Path.of(MACHINE).toRealPath().toString();
      return parse(file.contains("/zoneinfo/") ? file : "UTC");
    } catch (IOException unset) {
      return parse("UTC");
    }
  }
}
