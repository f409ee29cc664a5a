package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls on file descriptors, and the state that a program's file bindings share. */
public final class FsBinding implements Binding {
  private static final List<String> CALLS =
      List.of(
          "open",
          "close",
          "read",
          "readv",
          "readRest",
          "write",
          "writeText",
          "writev",
          "size",
          "fstat",
          "ftruncate",
          "fsync",
          "fdatasync",
          "fchmod",
          "fchown",
          "futime");

  private static final Set<String> READ_ONLY =
      Set.of("close", "read", "fstat", "fsync", "fdatasync");

  private interface Query {
    @Nullable Object get(Descriptor file) throws IOException;
  }

  private interface Action {
    void run(Descriptor file) throws IOException;
  }

  final Calls calls;
  final Modes modes;
  final Opener opener;
  final Changes changes = new Changes();

  private final Host host;
  private final Descriptors descriptors;

  public FsBinding(Host host) {
    this.host = host;
    calls = new Calls(host);
    modes = new Modes(host.program().cwd().getFileSystem());
    opener = new Opener(host.program().stdio(), modes, changes);
    descriptors = new Descriptors(host.program().stdio());
    host.onClose(descriptors::closeAll);
  }

  @Override
  public void export(Exports exports) {
    calls.export(exports, CALLS, this::parse);
    exports.action("markInnerStep", args -> calls.markInnerStep());
  }

  private Call parse(String name, Arguments args) {
    if (name.equals("open")) {
      return open(Location.of(host, args.string(1)), new OpenFlags(args.int32(2)), args.int32(3));
    }
    int fd = args.int32(1);
    return switch (name) {
      case "close" -> action(name, fd, file -> descriptors.remove(fd).close());
      case "size" -> query("fstat", fd, Descriptor::size);
      case "read" -> read(fd, List.of(slice(args)), position(args, 5));
      case "readv" -> read(fd, buffers(args.array(2)), position(args, 3));
      case "write" -> write(fd, List.of(slice(args)), position(args, 5));
      case "writev" -> write(fd, buffers(args.array(2)), position(args, 3));
      case "writeText" ->
          write(
              fd,
              List.of(ByteBuffer.wrap(Encoding.UTF8.encode(args.string(2)))),
              position(args, 3));
      case "readRest" -> {
        boolean asText = args.bool(2);
        yield query("read", fd, file -> Transfers.readRest(file, asText));
      }
      default -> parseMetadata(name, fd, args);
    };
  }

  private Call parseMetadata(String name, int fd, Arguments args) {
    Metadata metadata = new Metadata(changes);
    double first = args.number(2);
    double second = args.number(3);
    return switch (name) {
      case "fstat" -> query(name, fd, file -> file.status().toJs(first == 1));
      case "ftruncate" -> action(name, fd, file -> file.truncate((long) first));
      case "fsync", "fdatasync" -> action(name, fd, file -> file.sync(name.equals("fsync")));
      case "fchmod" -> change(name, fd, path -> metadata.chmod(path, (int) (long) first));
      case "fchown" ->
          change(name, fd, path -> metadata.chown(path, (int) (long) first, (int) (long) second));
      case "futime" -> change(name, fd, path -> metadata.utimes(path, first, second));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Call open(Location path, OpenFlags flags, int mode) {
    Call call = Call.query("open", path, () -> descriptors.add(opener.open(path, flags, mode)));
    boolean writes = flags.creates() || flags.writes();
    return writes ? call.touching(Footprint.writes(path.normalized())) : call;
  }

  private Call read(int fd, List<ByteBuffer> buffers, long position) {
    return query("read", fd, file -> Transfers.read(file, buffers, position));
  }

  private Call write(int fd, List<ByteBuffer> buffers, long position) {
    return query("write", fd, file -> Transfers.write(file, buffers, position));
  }

  private Call change(String name, int fd, Gate.Change change) {
    return action(name, fd, file -> calls.gate.change(file, change));
  }

  private Call action(String name, int fd, Action action) {
    return query(
        name,
        fd,
        file -> {
          action.run(file);
          return null;
        });
  }

  /** As in the kernel, the number is looked up when the call is made, not when it is asked for. */
  private Call query(String name, int fd, Query query) {
    return Call.query(kindOf(name, fd), () -> query.get(descriptors.get(fd)));
  }

  private Operation.Kind kindOf(String name, int fd) {
    Descriptor file = descriptors.find(fd);
    if (file == null) {
      return Operation.Kind.file(name, null);
    }
    String path = file.name();
    boolean mayWait = file.mayBlock() && (name.equals("read") || name.equals("write"));
    Footprint footprint = READ_ONLY.contains(name) ? Footprint.reads(path) : Footprint.writes(path);
    // The console and process.stdin use the standard streams too, with no call to say so.
    return new Operation.Kind(
        name,
        path,
        !mayWait,
        file instanceof StandardStream ? Footprint.ANYTHING : footprint.through(fd));
  }

  private static ByteBuffer slice(Arguments args) {
    ByteBuffer whole = args.bytes(2);
    int offset = Math.min(args.int32(3), whole.limit());
    return whole.slice(offset, Math.min(args.int32(4), whole.limit() - offset));
  }

  private static long position(Arguments args, int index) {
    return (long) args.number(index);
  }

  private static List<ByteBuffer> buffers(Arguments views) {
    List<ByteBuffer> buffers = new ArrayList<>();
    for (int i = 0; i < views.count(); i++) {
      buffers.add(views.bytes(i));
    }
    return buffers;
  }
}
