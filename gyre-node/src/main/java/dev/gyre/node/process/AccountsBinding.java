package dev.gyre.node.process;

import com.sun.security.auth.module.UnixSystem;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.Accounts;
import dev.gyre.os.Linux;
import dev.gyre.os.SystemException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whom the process runs as. Only a program that has the process to itself may change that. */
public final class AccountsBinding implements OldBinding {
  private final Reach reach;

  public AccountsBinding(Host host) {
    reach = new Reach(host);
  }

  @Override
  public void export(Exports exports) {
    exports.function("user", reach.fact("user", args -> user()));
    exports.function("id", reach.fact("user", args -> id(Accounts.Id.valueOf(args.string(0)))));
    exports.function("groups", reach.linuxFact("user", args -> unsigned(Accounts.groups())));
    exports.function("findUser", reach.linuxFact("user", AccountsBinding::findUser));
    exports.function(
        "findGroup", reach.linuxFact("user", args -> Accounts.groupId(args.string(0))));
    exports.function(
        "setId",
        reach.change(args -> Accounts.set(Accounts.Id.valueOf(args.string(0)), args.int32(1))));
    exports.function("setGroups", reach.change(args -> setGroups(args.array(0))));
    exports.function(
        "joinGroupsOf", reach.change(args -> Accounts.joinGroupsOf(args.string(0), args.int32(1))));
  }

  private static long id(Accounts.Id id) {
    if (Linux.IS_HERE) {
      return Integer.toUnsignedLong(Accounts.get(id));
    }
    UnixSystem user = new UnixSystem();
    return id == Accounts.Id.UID || id == Accounts.Id.EUID ? user.getUid() : user.getGid();
  }

  private static @Nullable List<Object> user() throws SystemException {
    if (Linux.IS_HERE) {
      return toJs(Accounts.user(Accounts.get(Accounts.Id.EUID)));
    }
    return List.of(
        System.getProperty("user.name"),
        id(Accounts.Id.UID),
        id(Accounts.Id.GID),
        System.getProperty("user.home"));
  }

  private static @Nullable List<Object> findUser(Arguments args) throws SystemException {
    return toJs(args.bool(1) ? Accounts.user(args.string(0)) : Accounts.user(args.int32(0)));
  }

  private static @Nullable List<Object> toJs(Accounts.@Nullable User user) {
    return user == null
        ? null
        : List.of(
            user.name(),
            Integer.toUnsignedLong(user.uid()),
            Integer.toUnsignedLong(user.gid()),
            user.home(),
            user.shell());
  }

  private static List<Long> unsigned(int[] ids) {
    return Arrays.stream(ids).mapToObj(Integer::toUnsignedLong).toList();
  }

  private static void setGroups(Arguments ids) throws SystemException {
    Accounts.setGroups(IntStream.range(0, ids.count()).map(ids::int32).toArray());
  }
}
