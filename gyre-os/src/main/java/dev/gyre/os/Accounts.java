package dev.gyre.os;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Users and groups, and which of them the whole process runs as. */
public final class Accounts {
  /** An entry of the user database. */
  public record User(String name, int uid, int gid, String home, String shell) {}

  /** One of the four ids of a process. */
  public enum Id {
    UID,
    EUID,
    GID,
    EGID
  }

  private interface Lookup {
    int find(byte[] entry, long room, long size, long[] found);
  }

  private interface Reader<T> {
    T read(ByteBuffer entry);
  }

  private Accounts() {}

  public static int get(Id id) {
    return switch (id) {
      case UID -> Libc.getuid();
      case EUID -> Libc.geteuid();
      case GID -> Libc.getgid();
      case EGID -> Libc.getegid();
    };
  }

  public static void set(Id id, int value) throws SystemException {
    Libc.call(
        () ->
            switch (id) {
              case UID -> Libc.setuid(value);
              case EUID -> Libc.seteuid(value);
              case GID -> Libc.setgid(value);
              case EGID -> Libc.setegid(value);
            });
  }

  /** Returns the supplementary groups. */
  public static int[] groups() throws SystemException {
    int[] groups = new int[(int) Libc.call(() -> Libc.getgroups(0, null))];
    Libc.call(() -> Libc.getgroups(groups.length, groups));
    return groups;
  }

  public static void setGroups(int[] groups) throws SystemException {
    Libc.call(() -> Libc.setgroups(groups.length, groups));
  }

  /** Takes on the groups that {@code user} is in, and one more. */
  public static void joinGroupsOf(String user, int extra) throws SystemException {
    byte[] name = Names.terminated(user);
    Libc.call(() -> Libc.initgroups(name, extra));
  }

  public static @Nullable User user(int uid) throws SystemException {
    return look(
        (entry, room, size, found) -> Libc.getpwuid_r(uid, entry, room, size, found),
        Accounts::readUser);
  }

  public static @Nullable User user(String user) throws SystemException {
    byte[] name = Names.terminated(user);
    return look(
        (entry, room, size, found) -> Libc.getpwnam_r(name, entry, room, size, found),
        Accounts::readUser);
  }

  public static @Nullable Integer groupId(String group) throws SystemException {
    byte[] name = Names.terminated(group);
    return look(
        (entry, room, size, found) -> Libc.getgrnam_r(name, entry, room, size, found),
        entry -> entry.getInt(16));
  }

  private static User readUser(ByteBuffer entry) {
    return new User(
        Libc.nameAt(entry.getLong(0)),
        entry.getInt(16),
        entry.getInt(20),
        Libc.nameAt(entry.getLong(32)),
        Libc.nameAt(entry.getLong(40)));
  }

  private static <T> @Nullable T look(Lookup lookup, Reader<T> reader) throws SystemException {
    ByteBuffer entry = Libc.struct(48);
    long[] found = new long[1];
    try (Staging strings = Staging.of(Staging.USUAL)) {
      int errno = lookup.find(Libc.bytesOf(entry), strings.address(), Staging.USUAL, found);
      if (errno != 0) {
        throw Errno.numbered(errno).failure();
      }
      return found[0] == 0 ? null : reader.read(entry);
    }
  }
}
