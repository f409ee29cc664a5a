package dev.gyre.node.crypto;

import java.security.SecureRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How to write a key.
 *
 * @param type spki, pkcs1, pkcs8, sec1, raw for the bare public key, or seed for PKCS #8 with
 *     nothing but the seed
 * @param cipher the name of a cipher, if the key is to be encrypted
 */
@SuppressWarnings("ArrayRecordComponent")
record KeyEncoding(String type, boolean pem, @Nullable String cipher, byte[] passphrase) {
  byte[] write(AsymmetricKey key, Supplier<SecureRandom> random) {
    byte[] der =
        switch (type) {
          case "spki" -> key.spki();
          case "pkcs8" -> key.pkcs8();
          case "pkcs1" -> key.isPrivate() ? key.privateBytes() : key.publicBytes();
          case "sec1" -> ((EcKey) key).sec1(key.algorithm().getParameters());
          case "seed" -> ((QuantumKey) key).seedAsPkcs8();
          default -> key.publicBytes().clone();
        };
    String family = type.equals("pkcs1") ? "RSA " : type.equals("sec1") ? "EC " : "";
    String label = family + (key.isPrivate() ? "PRIVATE KEY" : "PUBLIC KEY");
    if (cipher != null) {
      CipherSpec spec = CipherSpec.named(cipher);
      if (!family.isEmpty()) {
        return Bytes.of(KeyEncryption.sealPem(label, der, spec, passphrase, random.get()).text());
      }
      der = KeyEncryption.sealPkcs8(der, spec, passphrase, random.get());
      label = "ENCRYPTED " + label;
    }
    return pem ? Bytes.of(Pem.of(label, null, der).text()) : der;
  }
}
