package dev.gyre.node.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that name a file by its path. */
public final class PathsBinding implements OldBinding {
  private static final List<String> QUERIES =
      List.of(
          "stat",
          "lstat",
          "statfs",
          "exists",
          "access",
          "readlink",
          "realpath",
          "scandir",
          "opendir");
  private static final List<String> ENTRY_CHANGES =
      List.of("mkdir", "mkdirs", "mkdtemp", "rmdir", "unlink");
  private static final List<String> PAIRS = List.of("rename", "link", "symlink", "copyfile");
  private static final List<String> METADATA_CHANGES =
      List.of("chmod", "chown", "lchown", "utime", "lutime");

  private final Host host;
  private final FsBinding fs;
  private final Disk disk;
  private final Entries entries;

  public PathsBinding(Host host) {
    this.host = host;
    fs = host.binding(FsBinding.class);
    disk = fs.disk;
    entries = new Entries(disk, fs.changes);
  }

  @Override
  public void export(Exports exports) {
    fs.calls.export(exports, QUERIES, this::parseQuery);
    fs.calls.export(exports, ENTRY_CHANGES, this::parseEntryChange);
    fs.calls.export(exports, PAIRS, this::parsePair);
    fs.calls.export(exports, METADATA_CHANGES, this::parseMetadataChange);
    fs.calls.export(exports, List.of("readdir", "closedir"), PathsBinding::parseListing);
    exports.action("chdir", args -> chdir(Location.of(host, args.string(0))));
    exports.function("cwd", args -> cwd());
    exports.function("umask", args -> fs.umask.get());
    exports.action("setUmask", args -> fs.umask.set(args.int32(0)));
  }

  private Call parseQuery(String name, Arguments args) {
    Location at = Location.of(host, args.string(1));
    int option = args.int32(2);
    boolean isSet = option != 0;
    boolean mayBeMissing = args.bool(3);
    return switch (name) {
      case "stat", "lstat" -> Call.query(name, at, () -> stat(name, at, isSet, mayBeMissing));
      case "statfs" -> Call.query(name, at, () -> Fields.of(disk.statfs(at), isSet));
      // This never fails, so a path outside the grants is simply not there.
      case "exists" ->
          Call.query("access", at, () -> fs.calls.gate.mayRead(at) && exists(at)).about(null, null);
      case "access" -> Call.query(name, at, Call.withoutResult(() -> access(at, option)));
      case "readlink" -> Call.query(name, at, () -> disk.readlink(at));
      case "realpath" -> Call.query(name, at, () -> disk.realpath(fs.opener.follow(at)));
      case "scandir" -> Call.query(name, at, () -> scan(new Listing(disk, at), isSet));
      case "opendir" -> Call.query(name, at, () -> new Listing(disk, at));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private @Nullable Object stat(String name, Location at, boolean bigint, boolean mayBeMissing)
      throws IOException {
    try {
      return Fields.of(fs.opener.stat(at, name.equals("stat")), bigint);
    } catch (IOException failure) {
      Errno errno = JdkFailures.errnoOf(failure);
      if (mayBeMissing && (errno == Errno.ENOENT || errno == Errno.ENOTDIR)) {
        return null;
      }
      throw failure;
    }
  }

  private void access(Location at, int mode) throws IOException {
    disk.access(fs.opener.follow(at), mode);
  }

  private boolean exists(Location at) {
    try {
      access(at, 0);
      return true;
    } catch (IOException absent) {
      return false;
    }
  }

  private static Object scan(Listing listing, boolean withTypes) throws IOException {
    return withTypes ? listing.take(Integer.MAX_VALUE) : listing.names();
  }

  private static Call parseListing(String name, Arguments args) {
    Listing listing = args.token(1, Listing.class);
    int count = (int) args.number(2);
    // A listing holds nothing open, so closing it only takes its turn of the loop.
    return Call.query(
        Operation.Kind.file(name, listing.name()).touching(Footprint.reads(listing.name())),
        () -> name.equals("readdir") ? listing.take(count) : null);
  }

  private Call parseEntryChange(String name, Arguments args) {
    String suffix = name.equals("mkdtemp") ? Entries.PLACEHOLDER : "";
    Location at = Location.of(host, args.string(1) + suffix);
    long number = (long) args.number(2);
    return switch (name) {
      case "mkdir" -> Call.action(name, at, () -> entries.mkdir(at, (int) number));
      // Which of the parents it makes is not known until it does.
      case "mkdirs" ->
          Call.query("mkdir", at, () -> entries.mkdirs(at, (int) number))
              .touching(Footprint.ANYTHING);
      case "mkdtemp" ->
          Call.query(name, at, () -> entries.mkdtemp(at, number))
              .touching(Footprint.writes(String.valueOf(at.absolute().normalize().getParent())));
      case "rmdir" -> Call.action(name, at, renaming(at, () -> disk.rmdir(at)));
      case "unlink" -> Call.action(name, at, renaming(at, () -> disk.unlink(at)));
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Tells the program's watches that an entry came or went. */
  private Call.Action renaming(Location at, Call.Action change) {
    return () -> {
      change.run();
      fs.changes.renamed(at.absolute());
    };
  }

  private Call parsePair(String name, Arguments args) {
    Location from = Location.of(host, args.string(1));
    Location to = Location.of(host, args.string(2));
    int flags = args.int32(3);
    Call.Action action =
        switch (name) {
          case "rename" -> renaming(to, renaming(from, () -> rename(from, to)));
          case "link" -> renaming(to, () -> disk.link(from, to));
          case "symlink" -> renaming(to, () -> disk.symlink(from.text(), to));
          case "copyfile" -> () -> new Copier(fs.opener).copy(from, to, flags);
          default -> throw new IllegalArgumentException(name);
        };
    return Call.action(name, to, action).about(from, to).touching(Footprint.ANYTHING);
  }

  /** The working directory moves with whatever it is in. */
  private void rename(Location from, Location to) throws IOException {
    disk.rename(from, to);
    Path cwd = host.resolve("");
    Path moved = from.absolute().normalize();
    if (cwd.startsWith(moved)) {
      host.changeDirectory(to.absolute().resolve(moved.relativize(cwd)).normalize());
    }
  }

  private Call parseMetadataChange(String name, Arguments args) {
    Location at = Location.of(host, args.string(1));
    boolean follows = !name.startsWith("l");
    double first = args.number(2);
    double second = args.number(3);
    return Call.action(
        name,
        at,
        () -> {
          switch (name) {
            case "chmod" -> disk.chmod(at, (int) (long) first);
            case "chown", "lchown" ->
                disk.chown(at, (int) (long) first, (int) (long) second, follows);
            case "utime", "lutime" -> disk.setTimes(at, Fields.times(first, second), follows);
            default -> throw new IllegalArgumentException(name);
          }
          fs.changes.modified(at.absolute());
        });
  }

  private void chdir(Location to) {
    Location from = Location.of(host, host.resolve("").toString());
    Call call = Call.query("chdir", to, () -> disk.enter(to)).about(from, to);
    host.changeDirectory((Path) requireNonNull(fs.calls.now(call)));
  }

  /** Returns null if the directory was removed. */
  private @Nullable String cwd() {
    try {
      host.changeDirectory(disk.cwd(host.resolve("")));
      return host.resolve("").toString();
    } catch (IOException removed) {
      return null;
    }
  }
}
