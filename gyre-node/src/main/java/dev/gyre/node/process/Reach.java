package dev.gyre.node.process;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.Denied;
import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import dev.gyre.os.Linux;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes the functions that reach past a program, to its machine or its whole process. */
record Reach(Host host) {
  interface Question {
    @Nullable Object ask(Arguments args) throws IOException;
  }

  interface Change {
    void make(Arguments args) throws IOException;
  }

  /** Returns a function that tells of the machine, if the program may know. */
  NativeFunction fact(String name, Question question) {
    return args -> {
      if (!host.permissions().machineFacts()) {
        throw new Denied("learn the machine's " + name, "allowMachineFacts").toJs();
      }
      try {
        return question.ask(args);
      } catch (IOException failure) {
        String code = requireNonNull(JdkFailures.errnoOf(failure)).name();
        throw new JsError(JsError.Type.ERROR, "Cannot learn the machine's " + name + ": " + code)
            .with("code", "ERR_SYSTEM_ERROR");
      }
    };
  }

  /** As {@link #fact}, for one that only Linux can give. */
  NativeFunction linuxFact(String name, Question question) {
    return fact(
        name,
        args -> {
          if (!Linux.IS_HERE) {
            throw Errno.ENOSYS.failure();
          }
          return question.ask(args);
        });
  }

  /** Returns a function that changes the process, and gives the code of a failure. */
  NativeFunction change(Change change) {
    return args -> {
      if (!host.ownsLinuxProcess()) {
        return (host.ownsProcess() ? Errno.ENOSYS : Errno.EPERM).name();
      }
      try {
        change.make(args);
        return null;
      } catch (IOException failure) {
        return requireNonNull(JdkFailures.errnoOf(failure)).name();
      }
    };
  }
}
