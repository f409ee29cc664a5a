package dev.gyre.os;

import static java.lang.Double.doubleToLongBits;
import static java.util.Objects.requireNonNull;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Changes HotSpot's {@code -XX} flags while it runs. It finds them through the tables of its own
 * structures that HotSpot exports for debuggers. Use it only for a flag that tunes a heuristic, and
 * that HotSpot reads anew for each decision.
 */
public final class HotSpotFlags {
  private static final String STRUCTURE = "JVMFlag";

  /** The places of {@code intx}, a signed word, and of {@code double} among the types of flags. */
  private static final int INTX = 3;

  private static final int DOUBLE = 7;

  /**
   * HotSpot profiles a method for C2 from its 200th call, in code that is slow to make and to run.
   * It puts that off while C2 has a backlog, but for methods that it finds old. These make any
   * queue a backlog, and a method old at 400,000 calls. A command line takes no such values.
   *
   * <p>C2 judges how often a call is made by its count in the profile, over all the calls of its
   * method. Most of those now precede the profile, so the last flag has it find no call too rare to
   * inline.
   */
  private static final Map<String, Number> PROFILE_LATE =
      Map.of(
          "Tier3DelayOn", -1L,
          "Tier3DelayOff", -1L,
          "TieredOldPercentage", 200_000L,
          "MinInlineFrequencyRatio", 0.0);

  private static final Duration FIRST_SECONDS = Duration.ofSeconds(15);

  private HotSpotFlags() {}

  /** For a JVM that is Gyre's own. It leaves any but HotSpot on Linux as it is. */
  public static void putOffC2() {
    if (Linux.IS_HERE && System.getProperty("java.vm.name").matches("(OpenJDK|Java HotSpot).*")) {
      set(PROFILE_LATE);
      Thread later = new Thread(HotSpotFlags::profileSoonerInTheEnd, "gyre-c2");
      later.setDaemon(true);
      later.start();
    }
  }

  /** Has 10,000 calls do, or one that comes with each request would wait for minutes. */
  private static void profileSoonerInTheEnd() {
    LockSupport.parkNanos(FIRST_SECONDS.toNanos());
    set(Map.of("TieredOldPercentage", 5_000L));
  }

  /** Passes over a name that this JVM does not have as an {@code intx} or a {@code double}. */
  public static void set(Map<String, Number> values) {
    Map<String, Pointer> members = rowsOf("VMStruct", "FieldName");
    long size =
        requireNonNull(rowsOf("VMType", "TypeName").get(STRUCTURE))
            .getLong(column("VMType", "Size"));
    long place = column("VMStruct", "Offset");
    long nameAt = requireNonNull(members.get("_name")).getLong(place);
    long typeAt = requireNonNull(members.get("_type")).getLong(place);
    long valueAt = requireNonNull(members.get("_addr")).getLong(place);
    Pointer flags =
        requireNonNull(members.get("flags"))
            .getPointer(column("VMStruct", "Address"))
            .getPointer(0);
    for (long at = 0; flags.getLong(at + nameAt) != 0; at += size) {
      int type = flags.getInt(at + typeAt);
      if (type == INTX || type == DOUBLE) {
        Number value = values.get(flags.getPointer(at + nameAt).getString(0));
        if (value != null) {
          long bits = type == INTX ? value.longValue() : doubleToLongBits(value.doubleValue());
          flags.getPointer(at + valueAt).setLong(0, bits);
        }
      }
    }
  }

  /** Returns the rows of a table that describe a flag's structure, by one of their columns. */
  private static Map<String, Pointer> rowsOf(String table, String key) {
    Map<String, Pointer> found = new HashMap<>();
    Pointer rows = symbol(table + "s").getPointer(0);
    long stride = symbol(table + "EntryArrayStride").getLong(0);
    long typeAt = column(table, "TypeName");
    long keyAt = column(table, key);
    for (long at = 0; rows.getLong(at + typeAt) != 0; at += stride) {
      Pointer type = rows.getPointer(at + typeAt);
      // Few names begin so, and making a string of each would take milliseconds.
      if (type.getByte(0) == 'J' && type.getString(0).equals(STRUCTURE)) {
        found.put(rows.getPointer(at + keyAt).getString(0), rows.share(at));
      }
    }
    return found;
  }

  private static long column(String table, String name) {
    return symbol(table + "Entry" + name + "Offset").getLong(0);
  }

  private static Pointer symbol(String name) {
    return NativeLibrary.getProcess().getGlobalVariableAddress("gHotSpot" + name);
  }
}
