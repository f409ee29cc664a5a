package dev.gyre.node.fs;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Job;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Descriptors;
import dev.gyre.node.machine.disk.Disk;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.node.machine.disk.OpenFlags;
import dev.gyre.node.machine.disk.Opener;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.os.FileTimes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;

/** The calls on file descriptors. A position of -1 is the descriptor's own. */
@Binding("fs")
final class FsBinding {
  private static final Set<String> READ_ONLY =
      Set.of("close", "read", "fstat", "fsync", "fdatasync");
  private static final int STANDARD = 3;

  private interface Query<T> {
    T get(Descriptor file) throws IOException;
  }

  final Calls calls;

  private final Host host;
  private final Opener opener;
  private final Descriptors descriptors;

  FsBinding(Host host) {
    this.host = host;
    calls = new Calls(host);
    opener = host.storage().opener();
    descriptors = opener.descriptors();
  }

  @Js
  Job<Integer> open(String path, int bits, int mode) {
    Location at = host.storage().locate(path);
    OpenFlags flags = new OpenFlags(bits);
    Call<Integer> call =
        Call.query(
            "open", at, () -> host.ownFiles().add(descriptors.add(opener.open(at, flags, mode))));
    return calls.job(flags.changesFile() ? call.touching(Footprint.writes(at.normalized())) : call);
  }

  @Js
  Job<Void> close(int fd) {
    return action("close", fd, file -> descriptors.remove(fd).close());
  }

  /** An fstat that gives only the size, which is 0 for all but a regular file. */
  @Js
  Job<Long> size(int fd) {
    return query("fstat", fd, Descriptor::size);
  }

  @Js
  Job<Long> read(int fd, ByteBuffer bytes, int offset, int length, long position) {
    return readv(fd, slice(bytes, offset, length), position);
  }

  @Js
  Job<Long> readv(int fd, List<ByteBuffer> buffers, long position) {
    return query("read", fd, file -> file.read(buffers, bounded(position)));
  }

  /** Gives the file's size instead if it is too large. */
  @Js
  Job<@Ts("string | ArrayBuffer | number") Object> readRest(int fd, boolean asText) {
    return query("read", fd, file -> WholeFile.read(file, asText));
  }

  @Js
  Job<Long> write(int fd, ByteBuffer bytes, int offset, int length, long position) {
    return writev(fd, slice(bytes, offset, length), position);
  }

  @Js
  Job<Long> writeText(int fd, String text, long position) {
    return writev(fd, List.of(ByteBuffer.wrap(Encoding.UTF8.encode(text))), position);
  }

  @Js
  static long sizeOfText(String text) {
    return Encoding.UTF8.encode(text).length;
  }

  @Js
  Job<Long> writev(int fd, List<ByteBuffer> buffers, long position) {
    Streams output = fd < STANDARD ? host.streams() : null;
    return query(
        "write",
        fd,
        file -> {
          if (output != null) {
            output.awaitBacklog(fd);
          }
          long count = file.write(buffers, bounded(position));
          if (count > 0) {
            opener.changes().modified(file.path());
          }
          return count;
        });
  }

  @Js
  Job<@Ts("FsFields") Object> fstat(int fd, boolean bigint) {
    return query("fstat", fd, file -> Fields.of(file.status(), bigint));
  }

  @Js
  Job<Void> ftruncate(int fd, long length) {
    return action("ftruncate", fd, noting(file -> file.truncate(length)));
  }

  @Js
  Job<Void> fsync(int fd) {
    return action("fsync", fd, file -> file.sync(true));
  }

  @Js
  Job<Void> fdatasync(int fd) {
    return action("fdatasync", fd, file -> file.sync(false));
  }

  @Js
  Job<Void> fchmod(int fd, int mode) {
    return change("fchmod", fd, file -> file.chmod(mode));
  }

  @Js
  Job<Void> fchown(int fd, int uid, int gid) {
    return change("fchown", fd, file -> file.chown(uid, gid));
  }

  @Js
  Job<Void> futime(int fd, double accessed, double modified) {
    FileTimes times = Fields.times(accessed, modified, host.loop().clock());
    return change("futime", fd, file -> file.setTimes(times));
  }

  /** Says that the running callback ran none of the program's code, and only made the next call. */
  @Js
  void markInnerStep() {
    calls.markInnerStep();
  }

  private Job<Void> change(String name, int fd, Disk.Change change) {
    return action(name, fd, noting(file -> opener.disk().change(file, change)));
  }

  private Disk.Change noting(Disk.Change change) {
    return file -> {
      change.make(file);
      opener.changes().modified(file.path());
    };
  }

  private Job<Void> action(String name, int fd, Disk.Change action) {
    Call.Action work = () -> action.make(descriptors.get(fd));
    return calls.job(new Call<Void>(kindOf(name, fd), null, null, work));
  }

  /** As in the kernel, the number is looked up when the call is made, not when it is asked for. */
  private <T> Job<T> query(String name, int fd, Query<T> query) {
    return calls.job(
        new Call<T>(kindOf(name, fd), null, null, () -> query.get(descriptors.get(fd))));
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
        name, path, !mayWait, file.isStandIn() ? Footprint.ANYTHING : footprint.through(fd));
  }

  private static List<ByteBuffer> slice(ByteBuffer whole, int offset, int length) {
    int start = Math.min(offset, whole.limit());
    return List.of(whole.slice(start, Math.min(length, whole.limit() - start)));
  }

  /** The largest positions are rounded on their way here, and must leave room for a length. */
  private static long bounded(long position) {
    return Math.min(position, Long.MAX_VALUE - Integer.MAX_VALUE);
  }
}
