package dev.gyre.node.fs;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One system call, ready to be made on any thread.
 *
 * @param kind its name, which is an error's {@code syscall}, and the absolute path that it concerns
 * @param path the {@code path} of an error; a call on a descriptor has none
 * @param dest the second path of a call that has two
 */
record Call(
    Operation.Kind kind,
    @Nullable Location path,
    @Nullable Location dest,
    Callable<Optional<Object>> work) {

  /** Work with a result, for which null stands for JavaScript's undefined. */
  interface Query {
    @Nullable Object get() throws IOException;
  }

  /** Work with no result. */
  interface Action {
    void run() throws IOException;
  }

  static Call query(Operation.Kind kind, Query query) {
    return new Call(kind, null, null, () -> Optional.ofNullable(query.get()));
  }

  /** Returns a call that only looks at {@code path}. */
  static Call query(String name, Location path, Query query) {
    Operation.Kind kind = Operation.Kind.file(name, path.normalized());
    return query(kind.touching(Footprint.reads(path.normalized())), query).about(path, null);
  }

  /** Returns a call that changes what is at {@code path}. */
  static Call action(String name, Location path, Action action) {
    return query(name, path, withoutResult(action)).touching(Footprint.writes(path.normalized()));
  }

  static Query withoutResult(Action action) {
    return () -> {
      action.run();
      return null;
    };
  }

  Call touching(Footprint footprint) {
    return new Call(kind.touching(footprint), path, dest, work);
  }

  Call about(@Nullable Location newPath, @Nullable Location newDest) {
    return new Call(kind, newPath, newDest, work);
  }

  /** Does the work. Whatever has to be asked of the disk about a failure is asked now. */
  Optional<Object> perform() throws Exception {
    try {
      return work.call();
    } catch (NoSuchFileException missing) {
      boolean isBlocked = path != null && dest == null && path.passesThroughFile();
      throw isBlocked ? Errno.ENOTDIR.failure() : missing;
    }
  }

  Stream<Location> locations() {
    return Stream.of(path, dest).filter(Objects::nonNull);
  }
}
