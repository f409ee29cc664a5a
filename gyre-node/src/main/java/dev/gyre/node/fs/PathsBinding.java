package dev.gyre.node.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that name a file by its path. */
public final class PathsBinding implements Binding {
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
  private final Entries entries;

  public PathsBinding(Host host) {
    this.host = host;
    fs = host.builtins().binding(FsBinding.class);
    entries = new Entries(fs.modes, fs.changes);
  }

  @Override
  public void export(Exports exports) {
    fs.calls.export(exports, QUERIES, this::parseQuery);
    fs.calls.export(exports, ENTRY_CHANGES, this::parseEntryChange);
    fs.calls.export(exports, PAIRS, this::parsePair);
    fs.calls.export(exports, METADATA_CHANGES, this::parseMetadataChange);
    fs.calls.export(exports, List.of("readdir", "closedir"), PathsBinding::parseListing);
    exports.action("chdir", args -> chdir(Location.of(host, args.string(0))));
    exports.function("umask", args -> fs.modes.umask());
    exports.action("setUmask", args -> fs.modes.setUmask(args.int32(0)));
  }

  private Call parseQuery(String name, Arguments args) {
    Location at = Location.of(host, args.string(1));
    int option = args.int32(2);
    boolean isSet = option != 0;
    boolean mayBeMissing = args.bool(3);
    return switch (name) {
      case "stat", "lstat" -> Call.query(name, at, () -> stat(name, at, isSet, mayBeMissing));
      case "statfs" -> Call.query(name, at, () -> Metadata.statfs(at.path(), isSet));
      // This never fails, so a path outside the grants is simply not there.
      case "exists" ->
          Call.query("access", at, () -> fs.calls.gate.mayRead(at) && exists(at)).about(null, null);
      case "access" ->
          Call.query(name, at, Call.withoutResult(() -> Metadata.access(at.path(), option)));
      case "readlink" -> Call.query(name, at, () -> Files.readSymbolicLink(at.entry()).toString());
      case "realpath" -> Call.query(name, at, () -> at.path().toRealPath().toString());
      case "scandir" -> Call.query(name, at, () -> scan(new Listing(at.path()), isSet));
      case "opendir" -> Call.query(name, at, () -> new Listing(at.path()));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private @Nullable Object stat(String name, Location at, boolean bigint, boolean mayBeMissing)
      throws IOException {
    boolean follows = name.equals("stat") || at.endsInSlash();
    StandardStream standard = StandardStream.named(host.program().stdio(), at.text());
    try {
      if (standard != null) {
        return standard.status().toJs(bigint);
      }
      return (follows ? Status.read(at.path()) : Status.read(at.path(), NOFOLLOW_LINKS))
          .toJs(bigint);
    } catch (IOException failure) {
      Errno errno = Errno.of(failure);
      if (mayBeMissing && (errno == Errno.ENOENT || errno == Errno.ENOTDIR)) {
        return null;
      }
      throw failure;
    }
  }

  private static boolean exists(Location at) {
    return at.endsInSlash()
        ? Files.isDirectory(at.absolute())
        : !at.text().isEmpty() && Files.exists(at.absolute());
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
      case "mkdir" -> Call.action(name, at, () -> entries.mkdir(newDirectory(at), (int) number));
      // Which of the parents it makes is not known until it does.
      case "mkdirs" ->
          Call.query("mkdir", at, () -> mkdirs(at, (int) number)).touching(Footprint.ANYTHING);
      case "mkdtemp" ->
          Call.query(name, at, () -> entries.mkdtemp(at, number))
              .touching(Footprint.writes(String.valueOf(at.absolute().normalize().getParent())));
      case "rmdir" -> Call.action(name, at, () -> entries.rmdir(at.path()));
      case "unlink" -> Call.action(name, at, () -> entries.unlink(at));
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** To mkdir, a file is in the way whether or not a slash follows its name. */
  private static Path newDirectory(Location at) throws IOException {
    return at.endsInSlash() ? at.absolute() : at.path();
  }

  private @Nullable String mkdirs(Location at, int mode) throws IOException {
    if (at.passesThroughFile()) {
      throw Errno.ENOTDIR.failure();
    }
    Path first = entries.mkdirs(at.path(), mode);
    return first == null ? null : at.textUpTo(first);
  }

  private Call parsePair(String name, Arguments args) {
    Location from = Location.of(host, args.string(1));
    Location to = Location.of(host, args.string(2));
    int flags = args.int32(3);
    Call.Action action =
        switch (name) {
          case "rename" -> () -> entries.rename(from, to);
          case "link" -> () -> entries.link(from.entry(), to.newFile());
          case "symlink" -> () -> entries.symlink(from.text(), to.newFile());
          case "copyfile" -> () -> new Copier(fs.opener).copy(from, to, flags);
          default -> throw new IllegalArgumentException(name);
        };
    return Call.action(name, to, action).about(from, to).touching(Footprint.ANYTHING);
  }

  private Call parseMetadataChange(String name, Arguments args) {
    Location at = Location.of(host, args.string(1));
    Metadata metadata = new Metadata(fs.changes);
    LinkOption[] links =
        name.startsWith("l") ? new LinkOption[] {NOFOLLOW_LINKS} : new LinkOption[0];
    double first = args.number(2);
    double second = args.number(3);
    Call.Action action =
        switch (name) {
          case "chmod" -> () -> metadata.chmod(at.path(), (int) (long) first);
          case "chown", "lchown" ->
              () -> metadata.chown(at.entry(), (int) (long) first, (int) (long) second, links);
          case "utime", "lutime" -> () -> metadata.utimes(at.entry(), first, second, links);
          default -> throw new IllegalArgumentException(name);
        };
    return Call.action(name, at, action);
  }

  private void chdir(Location to) {
    Location from = Location.of(host, host.resolve("").toString());
    Call call = Call.query("chdir", to, () -> enterable(to.path())).about(from, to);
    host.changeDirectory((Path) requireNonNull(fs.calls.now(call)));
  }

  private static Path enterable(Path path) throws IOException {
    if (!Status.basic(path).isDirectory()) {
      throw Errno.ENOTDIR.failure();
    }
    path.getFileSystem().provider().checkAccess(path, AccessMode.EXECUTE);
    return path.toRealPath();
  }
}
