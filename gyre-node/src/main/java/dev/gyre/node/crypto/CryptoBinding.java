package dev.gyre.node.crypto;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/** Hashes, HMAC, derived keys, signatures and random bytes. JavaScript checks the arguments. */
public final class CryptoBinding implements OldBinding {
  private static final List<Algorithm> ALGORITHMS = List.of(Algorithm.values());

  private final Host host;

  public CryptoBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    exports.value("algorithms", ALGORITHMS.stream().map(Algorithm::label).toList());
    exports.function("hash", args -> algorithm(args).digest());
    exports.function("hmac", args -> algorithm(args).mac(args.copyOfBytes(1)));
    exports.action("update", args -> update(args.token(0, Object.class), args.bytes(1)));
    exports.function("finish", args -> finish(args.token(0, Object.class)));
    exports.function("copy", args -> duplicate(args.token(0, MessageDigest.class)));
    exports.function(
        "equal", args -> MessageDigest.isEqual(args.copyOfBytes(0), args.copyOfBytes(1)));
    exports.function(
        "readPublicKey", args -> KeyReader.describe(args.string(0), args.copyOfBytes(1)));
    exportJob(exports, "digest", 2, CryptoBinding::digest);
    exportJob(exports, "pbkdf2", 5, CryptoBinding::pbkdf2);
    exportJob(exports, "hkdf", 5, CryptoBinding::hkdf);
    exportJob(exports, "sign", 4, this::sign);
    exportJob(exports, "verify", 5, CryptoBinding::verify);
    exportJob(exports, "random", 1, this::random);
  }

  /** Exports work that runs at once, or on the pool if a callback follows its arguments. */
  private void exportJob(
      Exports exports, String name, int arity, Function<Arguments, Supplier<byte[]>> prepare) {
    Operation.Kind kind = new Operation.Kind(name, null, false).touching(Footprint.NOTHING);
    exports.function(name, args -> run(kind, prepare.apply(args), args, arity));
  }

  private byte @Nullable [] run(
      Operation.Kind kind, Supplier<byte[]> job, Arguments args, int callback) {
    if (args.isNullish(callback)) {
      return job.get();
    }
    Callback done = args.callback(callback);
    host.loop()
        .submit(
            kind,
            () -> outcomeOf(job),
            new Operation.Callback<Object>() {
              @Override
              public void succeeded(Object value) {
                done.call(value);
              }

              @Override
              public void failed(Throwable failure) {
                throw new IllegalStateException(failure);
              }
            });
    return null;
  }

  private static Object outcomeOf(Supplier<byte[]> job) {
    try {
      return job.get();
    } catch (JsError refusal) {
      return refusal;
    }
  }

  private static Supplier<byte[]> digest(Arguments args) {
    MessageDigest digest = algorithm(args).digest();
    byte[] data = args.copyOfBytes(1);
    return () -> digest.digest(data);
  }

  private static Supplier<byte[]> pbkdf2(Arguments args) {
    Derivation derivation = derivation(args);
    int iterations = args.int32(4);
    return () -> derivation.pbkdf2(iterations);
  }

  private static Supplier<byte[]> hkdf(Arguments args) {
    Derivation derivation = derivation(args);
    byte[] info = args.copyOfBytes(4);
    return () -> derivation.hkdf(info);
  }

  private Supplier<byte[]> sign(Arguments args) {
    Signing signing = new Signing(args);
    PrivateKey key = KeyReader.privateKey(args.copyOfBytes(3));
    byte[] seed = host.entropy().draw(32);
    return () -> signing.sign(key, seed);
  }

  /** The result is one byte, which is 1 for a valid signature. */
  private static Supplier<byte[]> verify(Arguments args) {
    Signing signing = new Signing(args);
    PublicKey key = KeyReader.publicKey(args.copyOfBytes(3));
    byte[] signature = args.copyOfBytes(4);
    return () -> new byte[] {(byte) (signing.verify(key, signature) ? 1 : 0)};
  }

  /** Draws at once, so that a seeded source gives the same bytes however the pool is scheduled. */
  private Supplier<byte[]> random(Arguments args) {
    byte[] bytes = host.entropy().draw(args.int32(0));
    return () -> bytes;
  }

  private static Derivation derivation(Arguments args) {
    return new Derivation(algorithm(args), args.copyOfBytes(1), args.copyOfBytes(2), args.int32(3));
  }

  private static Algorithm algorithm(Arguments args) {
    return ALGORITHMS.get(args.int32(0));
  }

  private static void update(Object state, ByteBuffer data) {
    if (state instanceof Mac mac) {
      mac.update(data);
    } else {
      ((MessageDigest) state).update(data);
    }
  }

  private static byte[] finish(Object state) {
    return state instanceof Mac mac ? mac.doFinal() : ((MessageDigest) state).digest();
  }

  private static Object duplicate(MessageDigest digest) {
    try {
      return digest.clone();
    } catch (CloneNotSupportedException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }
}
