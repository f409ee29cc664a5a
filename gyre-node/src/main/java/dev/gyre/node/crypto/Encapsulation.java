package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.function.Supplier;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.SecretWithEncapsulation;
import org.bouncycastle.crypto.kems.MLKEMExtractor;
import org.bouncycastle.crypto.kems.MLKEMGenerator;
import org.bouncycastle.crypto.params.MLKEMParameters;
import org.bouncycastle.crypto.params.MLKEMPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLKEMPublicKeyParameters;
import org.bouncycastle.util.BigIntegers;

/** A fresh secret, and the ciphertext from which the owner of a private key recovers it. */
@SuppressWarnings("ArrayRecordComponent")
record Encapsulation(byte[] sharedKey, byte[] ciphertext) {
  /** With ML-KEM, with RSA as in SP 800-56B, or with Diffie-Hellman as in RFC 9180. */
  static Encapsulation make(AsymmetricKey key, SecureRandom random) {
    if (key instanceof QuantumKey own && own.kind().parameters() instanceof MLKEMParameters kem) {
      SecretWithEncapsulation made =
          new MLKEMGenerator(random)
              .generateEncapsulated(new MLKEMPublicKeyParameters(kem, key.publicBytes()));
      return new Encapsulation(made.getSecret(), made.getEncapsulation());
    } else if (key instanceof RsaKey rsa && !rsa.pss()) {
      CipherParameters half = rsa.publicParameters();
      BigInteger last = rsa.modulus().subtract(BigInteger.TWO);
      byte[] secret =
          Bytes.of(BigIntegers.createRandomInRange(BigInteger.TWO, last, random), rsa.size());
      return new Encapsulation(secret, rsa.apply(half, secret));
    }
    Suite suite = Suite.of(key, "encapsulation");
    AsymmetricKey ephemeral =
        key instanceof EcKey ec
            ? EcKey.generate(ec.curve(), random)
            : CurveKey.generate(((CurveKey) key).kind(), random);
    byte[] ciphertext = ephemeral.publicBytes();
    return new Encapsulation(suite.derive(ephemeral.agree(key), ciphertext, key), ciphertext);
  }

  static byte[] open(AsymmetricKey key, byte[] ciphertext, SecureRandom random) {
    Supplier<JsError> failed = () -> Failure.operation("Failed to perform decapsulation");
    if (key instanceof QuantumKey own && own.kind().parameters() instanceof MLKEMParameters kem) {
      if (ciphertext.length != kem.getEncapsulationLength()) {
        throw failed.get();
      }
      return new MLKEMExtractor(new MLKEMPrivateKeyParameters(kem, own.secret()))
          .extractSecret(ciphertext);
    } else if (key instanceof RsaKey rsa && !rsa.pss()) {
      if (ciphertext.length != rsa.size()) {
        throw failed.get();
      }
      return rsa.apply(rsa.privateParameters(random), ciphertext);
    }
    Suite suite = Suite.of(key, "decapsulation");
    AsymmetricKey ephemeral =
        Failure.guard(
            () ->
                key instanceof EcKey ec
                    ? new EcKey(ec.curve(), ec.curve().point(ciphertext), null)
                    : CurveKey.of(((CurveKey) key).kind(), ciphertext, false),
            failed);
    return suite.derive(key.agree(ephemeral), ciphertext, key);
  }

  private record Suite(int id, Algorithm hash) {
    static Suite of(AsymmetricKey key, String operation) {
      return switch (key.details().getOrDefault("namedCurve", key.type()).toString()) {
        case "prime256v1" -> new Suite(0x10, Algorithm.SHA256);
        case "secp384r1" -> new Suite(0x11, Algorithm.SHA384);
        case "secp521r1" -> new Suite(0x12, Algorithm.SHA512);
        case "x25519" -> new Suite(0x20, Algorithm.SHA256);
        case "x448" -> new Suite(0x21, Algorithm.SHA512);
        default -> throw Failure.operation("Failed to initialize " + operation);
      };
    }

    byte[] derive(byte[] shared, byte[] ciphertext, AsymmetricKey recipient) {
      byte[] prefix = Bytes.join(Bytes.of("HPKE-v1KEM"), new byte[] {0, (byte) id});
      byte[] length = {0, (byte) hash.size};
      return Derivation.hkdf(
          hash,
          Bytes.join(prefix, Bytes.of("eae_prk"), shared),
          Bytes.NONE,
          hash.size,
          Bytes.join(
              length, prefix, Bytes.of("shared_secret"), ciphertext, recipient.publicBytes()));
    }
  }
}
