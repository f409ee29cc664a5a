package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** The costs of the password hashes that need much memory. */
final class MemoryHard {
  private MemoryHard() {}

  record Scrypt(int cost, int blockSize, int parallelization) {
    byte[] derive(byte[] secret, byte[] salt, int length) {
      return length == 0
          ? new byte[0]
          : Failure.guard(
              () -> SCrypt.generate(secret, salt, cost, blockSize, parallelization, length),
              MemoryHard::failed);
    }
  }

  /** The variant is 0 for Argon2d, 1 for Argon2i and 2 for Argon2id. The memory is in KiB. */
  @SuppressWarnings("ArrayRecordComponent")
  record Argon2(
      int variant, int parallelism, int memory, int passes, byte[] secret, byte[] associatedData) {
    byte[] derive(byte[] message, byte[] nonce, int length) {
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
