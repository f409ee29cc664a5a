package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.kernel.Job;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One system call, ready to be made on any thread.
 *
 * @param kind its name, which is an error's {@code syscall}, and the absolute path that it concerns
 * @param path the {@code path} of an error; a call on a descriptor has none
 * @param dest the second path of a call that has two
 */
record Call<T extends @Nullable Object>(
    Operation.Kind kind, @Nullable Location path, @Nullable Location dest, Job.Work<T> work) {

  /** Work with no result. */
  interface Action extends Job.Work<Void> {
    void run() throws IOException;

    @Override
    default @Nullable Void perform() throws IOException {
      run();
      return null;
    }
  }

  /** Returns a call that only looks at {@code path}. */
  static <T extends @Nullable Object> Call<T> query(String name, Location path, Job.Work<T> work) {
    String file = path.normalized();
    Operation.Kind kind = Operation.Kind.file(name, file).touching(Footprint.reads(file));
    return new Call<>(kind, path, null, work);
  }

  /** Returns a call that changes what is at {@code path}. */
  static Call<Void> action(String name, Location path, Action action) {
    return Call.query(name, path, action).touching(Footprint.writes(path.normalized()));
  }

  Call<T> touching(Footprint footprint) {
    return new Call<>(kind.touching(footprint), path, dest, work);
  }

  Call<T> about(@Nullable Location newPath, @Nullable Location newDest) {
    return new Call<>(kind, newPath, newDest, work);
  }

  /** Does the work. Whatever has to be asked of the disk about a failure is asked now. */
  @Nullable T perform() throws IOException {
    try {
      return work.perform();
    } catch (NoSuchFileException missing) {
      boolean isBlocked = path != null && dest == null && path.passesThroughFile();
      throw isBlocked ? Errno.ENOTDIR.failure() : missing;
    }
  }

  Stream<Location> locations() {
    return Stream.of(path, dest).filter(Objects::nonNull);
  }
}
