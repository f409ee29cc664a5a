package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.host.Program;
import java.util.zip.CRC32;

/**
 * A hash of what one run was made of: its arguments, the text of each module that it loaded, and
 * the input that it read. No path is part of it, so a program can be moved.
 */
final class Fingerprint {
  /** So many low bits depend on the arguments alone, so that a refusal can name its cause. */
  private static final int ARGUMENT_BITS = 0xFF;

  final CRC32 input = new CRC32();
  private final int arguments;
  private int sources;

  Fingerprint(Program program) {
    arguments = hash(program.arguments().size() + String.join("\0", program.arguments()));
    if (program.entry() instanceof Program.Eval eval) {
      addSource(eval.code());
    } else if (program.entry() instanceof Program.Stdin piped) {
      addSource(piped.code());
    }
  }

  void addSource(String text) {
    sources = 31 * sources + hash(text);
  }

  static int hash(String text) {
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    return (int) crc.getValue();
  }

  int value() {
    int all = (31 * sources + (int) input.getValue()) * 0x9E3779B1 + arguments;
    return (all & ~ARGUMENT_BITS) | (arguments & ARGUMENT_BITS);
  }

  /** Refuses a token that was made for other arguments. Nothing need have run. */
  void checkArguments(int expected) {
    if (((expected ^ arguments) & ARGUMENT_BITS) != 0) {
      throw new InvalidToken(
          "The replay token is for a changed program: it was made with other arguments.");
    }
  }

  /** Refuses a version 1 token, whose delays mean something only in the very same program. */
  void check(int expected) {
    if (expected != value()) {
      throw new InvalidToken(
          "The program has changed since the replay token was made: the script, a module that it"
              + " loads, or its standard input is not the same. Explore it again for a new token.");
    }
  }
}
