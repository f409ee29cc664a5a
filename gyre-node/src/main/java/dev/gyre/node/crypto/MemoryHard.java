package dev.gyre.node.crypto;

import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.JsError;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** The costs of the password hashes that need much memory. */
final class MemoryHard {
  private MemoryHard() {}

  record Scrypt(int cost, int blockSize, int parallelization) {
    byte[] derive(byte[] secret, byte[] salt, int length) {
      if (length == 0) {
        return new byte[0];
      }
      long mixed = 128L * blockSize * parallelization;
      Pace.claim(128L * blockSize * cost + mixed);
      if (mixed > Integer.MAX_VALUE) {
        throw failed();
      }
      byte[] blocks = Derivation.pbkdf2(Algorithm.SHA256, secret, salt, (int) mixed, 1);
      Romix.mixAll(blocks, cost, blockSize);
      return Derivation.pbkdf2(Algorithm.SHA256, secret, blocks, length, 1);
    }
  }

  /** The variant is 0 for Argon2d, 1 for Argon2i and 2 for Argon2id. The memory is in KiB. */
  @SuppressWarnings("ArrayRecordComponent")
  record Argon2(
      int variant, int parallelism, int memory, int passes, byte[] secret, byte[] associatedData) {
    byte[] derive(byte[] message, byte[] nonce, int length) {
      // It cannot be stopped, so many passes count as more memory.
      Pace.claim(
          length + 1024L * memory * Math.min(Integer.MAX_VALUE >> 10, Math.max(1, passes / 16)));
      return Failure.guard(
          () -> {
            Argon2BytesGenerator generator = new Argon2BytesGenerator();
            generator.init(
                new Argon2Parameters.Builder(variant)
                    .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                    .withParallelism(parallelism)
                    .withMemoryAsKB(memory)
                    .withIterations(passes)
                    .withSalt(nonce)
                    .withSecret(secret)
                    .withAdditional(associatedData)
                    .build());
            byte[] key = new byte[length];
            generator.generateBytes(message, key);
            return key;
          },
          MemoryHard::failed);
    }
  }

  private static JsError failed() {
    return Failure.operation("Deriving bits failed");
  }
}
