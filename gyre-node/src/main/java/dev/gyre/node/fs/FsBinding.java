package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.node.process.OutputBinding;
import dev.gyre.os.Linux;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls on file descriptors, and the state that a program's file bindings share. */
public final class FsBinding implements OldBinding {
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

  private static final int STANDARD = 3;

  /** Far above any number that the system gives out. */
  private static final int BEYOND_THE_SYSTEMS = 1 << 30;

  final Calls calls;
  final Umask umask;
  final Disk disk;
  final Opener opener;
  final Changes changes = new Changes();

  private final Host host;
  private final Descriptors descriptors;

  public FsBinding(Host host) {
    this.host = host;
    FileSystem files = host.program().cwd().getFileSystem();
    boolean isReal = files.equals(FileSystems.getDefault());
    boolean isSystem = isReal && Linux.IS_HERE;
    calls = new Calls(host);
    umask = new Umask(files, host.ownsLinuxProcess());
    disk = isSystem ? new SystemDisk(host.ownsProcess(), umask) : new PathDisk(umask);
    descriptors = new Descriptors(isSystem ? BEYOND_THE_SYSTEMS : STANDARD);
    opener = new Opener(disk, descriptors, changes);
    inheritDescriptors();
    host.onClose(descriptors::closeAll);
    if (isReal) {
      host.onClose(calls::finish);
    }
  }

  private void inheritDescriptors() {
    for (int number : host.inheritedDescriptors()) {
      Path path = host.resolve(Opener.nameOf(number));
      try {
        descriptors.inherit(
            number,
            host.ownsLinuxProcess()
                ? new SystemFile(number, path, true)
                : new StandardStream(host.program().stdio(), number, path));
      } catch (IOException closed) {
        // Then it is as closed to the program.
      }
    }
  }

  @Override
  public void export(Exports exports) {
    calls.export(exports, CALLS, this::parse);
    exports.action("markInnerStep", args -> calls.markInnerStep());
  }

  /** Returns what one of the program's descriptors gives, for any thread to read. */
  public InputStream input(int fd) {
    return new DescriptorInput(descriptors, fd);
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
        yield query("read", fd, file -> WholeFile.read(file, asText));
      }
      default -> parseMetadata(name, fd, args);
    };
  }

  private Call parseMetadata(String name, int fd, Arguments args) {
    double first = args.number(2);
    double second = args.number(3);
    return switch (name) {
      case "fstat" -> query(name, fd, file -> Fields.of(file.status(), first == 1));
      case "ftruncate" -> action(name, fd, noting(file -> file.truncate((long) first)));
      case "fsync", "fdatasync" -> action(name, fd, file -> file.sync(name.equals("fsync")));
      case "fchmod" -> change(name, fd, file -> file.chmod((int) (long) first));
      case "fchown" ->
          change(name, fd, file -> file.chown((int) (long) first, (int) (long) second));
      case "futime" -> change(name, fd, file -> file.setTimes(Fields.times(first, second)));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private Call open(Location path, OpenFlags flags, int mode) {
    Call call = Call.query("open", path, () -> descriptors.add(opener.open(path, flags, mode)));
    return flags.changesFile() ? call.touching(Footprint.writes(path.normalized())) : call;
  }

  private Call read(int fd, List<ByteBuffer> buffers, long position) {
    return query("read", fd, file -> file.read(buffers, position));
  }

  private Call write(int fd, List<ByteBuffer> buffers, long position) {
    OutputBinding output = fd < STANDARD ? host.binding(OutputBinding.class) : null;
    return query(
        "write",
        fd,
        file -> {
          if (output != null) {
            output.awaitBacklog(fd);
          }
          long count = file.write(buffers, position);
          if (count > 0) {
            changes.modified(file.path());
          }
          return count;
        });
  }

  private Call change(String name, int fd, Action change) {
    return action(name, fd, noting(file -> calls.gate.change(file, () -> change.run(file))));
  }

  private Action noting(Action change) {
    return file -> {
      change.run(file);
      changes.modified(file.path());
    };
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
    String path = file.path().normalize().toString();
    // Standard output is mostly a pipe or a terminal, and mostly ready.
    boolean mayWait =
        file.mayBlock() && (name.equals("read") || (name.equals("write") && fd >= STANDARD));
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

  /** The largest positions are rounded on their way here, and must leave room for a length. */
  private static long position(Arguments args, int index) {
    return Math.min((long) args.number(index), Long.MAX_VALUE - Integer.MAX_VALUE);
  }

  private static List<ByteBuffer> buffers(Arguments views) {
    List<ByteBuffer> buffers = new ArrayList<>();
    for (int i = 0; i < views.count(); i++) {
      buffers.add(views.bytes(i));
    }
    return buffers;
  }
}
