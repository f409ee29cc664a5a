package dev.gyre.node.fs;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.disk.Copier;
import dev.gyre.node.machine.disk.Disk;
import dev.gyre.node.machine.disk.Entries;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.node.machine.disk.Opener;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.os.Errno;
import dev.gyre.os.FileTimes;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The calls that name a file by its path. */
@Binding("fs/paths")
final class PathsBinding {
  private interface Query<T extends @Nullable Object> {
    @Nullable T get(Location at) throws IOException;
  }

  private interface Action {
    void run(Location at) throws IOException;
  }

  private interface PairAction {
    void run(Location from, Location to) throws IOException;
  }

  private final Host host;
  private final Calls calls;
  private final Storage storage;
  private final Opener opener;
  private final Disk disk;
  private final Entries entries;

  PathsBinding(Host host) {
    this.host = host;
    calls = host.binding(FsBinding.class).calls;
    storage = host.storage();
    opener = storage.opener();
    disk = opener.disk();
    entries = new Entries(disk, opener.changes());
  }

  @Js
  Job<@Nullable @Ts("FsFields") Object> stat(String path, boolean bigint, boolean mayBeMissing) {
    return query("stat", path, at -> status(at, true, bigint, mayBeMissing));
  }

  @Js
  Job<@Nullable @Ts("FsFields") Object> lstat(String path, boolean bigint, boolean mayBeMissing) {
    return query("lstat", path, at -> status(at, false, bigint, mayBeMissing));
  }

  private @Nullable Object status(
      Location at, boolean follows, boolean bigint, boolean mayBeMissing) throws IOException {
    try {
      return Fields.of(opener.stat(at, follows), bigint);
    } catch (IOException failure) {
      Errno errno = JdkFailures.errnoOf(failure);
      if (mayBeMissing && (errno == Errno.ENOENT || errno == Errno.ENOTDIR)) {
        return null;
      }
      throw failure;
    }
  }

  @Js
  Job<@Ts("FsFields") Object> statfs(String path, boolean bigint) {
    return query("statfs", path, at -> Fields.of(disk.statfs(at), bigint));
  }

  /** Never fails, so a path outside the grants is simply not there. */
  @Js
  Job<Boolean> exists(String path) {
    return query("access", path, at -> Refusal.of(() -> disk.access(opener.follow(at), 0)) == null);
  }

  @Js
  Job<Void> access(String path, int mode) {
    Location at = storage.locate(path);
    Call.Action work = () -> disk.access(opener.follow(at), mode);
    return calls.job(Call.query("access", at, work));
  }

  @Js
  Job<String> readlink(String path) {
    return query("readlink", path, disk::readlink);
  }

  @Js
  Job<String> realpath(String path) {
    return query("realpath", path, at -> disk.realpath(opener.follow(at)));
  }

  @Js
  Job<@Ts("string[] | FsEntry[]") Object> scandir(String path, boolean withTypes) {
    return query(
        "scandir",
        path,
        at -> {
          Listing listing = new Listing(disk, at);
          return withTypes ? listing.take(Integer.MAX_VALUE) : listing.names();
        });
  }

  @Js
  Job<Listing> opendir(String path) {
    return query("opendir", path, at -> new Listing(disk, at));
  }

  @Js
  Job<@Ts("FsEntry[]") Object> readdir(Listing listing, long count) {
    return calls.job(
        new Call<Object>(kindOf("readdir", listing), null, null, () -> listing.take(count)));
  }

  /** A listing holds nothing open, so closing it only takes its turn of the loop. */
  @Js
  Job<Void> closedir(Listing listing) {
    Call.Action nothing = () -> {};
    return calls.job(new Call<Void>(kindOf("closedir", listing), null, null, nothing));
  }

  private static Operation.Kind kindOf(String name, Listing listing) {
    return Operation.Kind.file(name, listing.name()).touching(Footprint.reads(listing.name()));
  }

  @Js
  Job<@Ts("undefined") Void> mkdir(String path, int mode) {
    return action("mkdir", path, at -> entries.mkdir(at, mode));
  }

  /** Gives the outermost directory that it made, which is not known until it does. */
  @Js
  Job<@Nullable String> mkdirs(String path, int mode) {
    Location at = storage.locate(path);
    Call<@Nullable String> call = Call.query("mkdir", at, () -> entries.mkdirs(at, mode));
    return calls.job(call.touching(Footprint.ANYTHING));
  }

  @Js
  Job<String> mkdtemp(String prefix, long seed) {
    Location at = storage.locate(prefix + Entries.PLACEHOLDER);
    Footprint parent = Footprint.writes(String.valueOf(at.absolute().normalize().getParent()));
    return calls.job(Call.query("mkdtemp", at, () -> entries.mkdtemp(at, seed)).touching(parent));
  }

  @Js
  Job<Void> rmdir(String path) {
    return action("rmdir", path, noting(disk::rmdir, true));
  }

  @Js
  Job<Void> unlink(String path) {
    return action("unlink", path, noting(disk::unlink, true));
  }

  @Js
  Job<Void> rename(String source, String target) {
    return pair("rename", source, target, storage::rename);
  }

  @Js
  Job<Void> link(String existing, String path) {
    return pair(
        "link", existing, path, (from, to) -> noting(at -> disk.link(from, at), true).run(to));
  }

  @Js
  Job<Void> symlink(String target, String path) {
    return pair(
        "symlink",
        target,
        path,
        (from, to) -> noting(at -> disk.symlink(target, at), true).run(to));
  }

  @Js
  Job<Void> copyfile(String source, String target, int flags) {
    return pair("copyfile", source, target, (from, to) -> new Copier(opener).copy(from, to, flags));
  }

  @Js
  Job<Void> chmod(String path, int mode) {
    return action("chmod", path, noting(at -> disk.chmod(at, mode), false));
  }

  @Js
  Job<Void> chown(String path, int uid, int gid) {
    return action("chown", path, noting(at -> disk.chown(at, uid, gid, true), false));
  }

  @Js
  Job<Void> lchown(String path, int uid, int gid) {
    return action("lchown", path, noting(at -> disk.chown(at, uid, gid, false), false));
  }

  @Js
  Job<Void> utime(String path, double accessed, double modified) {
    FileTimes times = Fields.times(accessed, modified, host.loop().clock());
    return action("utime", path, noting(at -> disk.setTimes(at, times, true), false));
  }

  @Js
  Job<Void> lutime(String path, double accessed, double modified) {
    FileTimes times = Fields.times(accessed, modified, host.loop().clock());
    return action("lutime", path, noting(at -> disk.setTimes(at, times, false), false));
  }

  @Js
  void chdir(String path) {
    Location to = storage.locate(path);
    Call.Action work = () -> storage.enter(to);
    calls.now(Call.query("chdir", to, work).about(storage.locate(storage.cwd().toString()), to));
  }

  /** Gives nothing if the working directory was removed. */
  @Js
  @Nullable String cwd() {
    try {
      return storage.findCwd().toString();
    } catch (IOException removed) {
      return null;
    }
  }

  @Js
  int umask() {
    return storage.umask().get();
  }

  @Js
  void setUmask(int mask) {
    storage.umask().set(mask);
  }

  private <T extends @Nullable Object> Job<T> query(String name, String path, Query<T> query) {
    Location at = storage.locate(path);
    return calls.job(Call.query(name, at, () -> query.get(at)));
  }

  private Job<Void> action(String name, String path, Action action) {
    Location at = storage.locate(path);
    return calls.job(Call.action(name, at, () -> action.run(at)));
  }

  private Job<Void> pair(String name, String source, String target, PairAction action) {
    Location from = storage.locate(source);
    Location to = storage.locate(target);
    return calls.job(
        Call.action(name, to, () -> action.run(from, to))
            .about(from, to)
            .touching(Footprint.ANYTHING));
  }

  /** Tells the program's watches that an entry came or went, or else that it changed. */
  private Action noting(Action change, boolean cameOrWent) {
    return at -> {
      change.run(at);
      opener.changes().tell(at.absolute(), cameOrWent);
    };
  }
}
