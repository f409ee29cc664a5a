package dev.gyre.node.crypto;

import dev.gyre.node.engine.realm.JsError;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;

/** Reads keys from PEM and DER. What is malformed throws the {@link JsError} that Node throws. */
public final class KeyReader {
  private KeyReader() {}

  /** Returns the first private key in a PEM text, as the JDK's own providers take it. */
  public static PrivateKey privateKey(byte[] pem, byte @Nullable [] passphrase) {
    AsymmetricKey key = fromPem(pem, passphrase, true);
    return guard(() -> factoryFor(key).generatePrivate(new PKCS8EncodedKeySpec(key.pkcs8())));
  }

  static KeyFactory factoryFor(AsymmetricKey key) throws GeneralSecurityException {
    return KeyFactory.getInstance(key.type().replace("rsa-pss", "RSASSA-PSS"));
  }

  /** Where a public key is wanted, a certificate will do, and so will a private key. */
  static AsymmetricKey fromPem(byte[] pem, byte @Nullable [] passphrase, boolean wantsPrivate) {
    return guard(
        () -> {
          List<Pem> blocks = Pem.read(pem);
          for (Pem block : wantsPrivate ? List.<Pem>of() : blocks) {
            if (block.label().equals("PUBLIC KEY")) {
              return fromSpki(Der.parse(block.der()));
            } else if (block.label().equals("RSA PUBLIC KEY")) {
              return RsaKey.read(RsaKey.PLAIN, Der.parse(block.der()), false);
            }
          }
          for (Pem block : wantsPrivate ? List.<Pem>of() : blocks) {
            if (block.isCertificate()) {
              return fromSpki(
                  Certificate.getInstance(Der.parse(block.der())).getSubjectPublicKeyInfo());
            }
          }
          for (Pem block : blocks) {
            if (block.label().endsWith("PRIVATE KEY")) {
              return fromBlock(block, passphrase);
            }
          }
          throw Failure.UNSUPPORTED.error();
        });
  }

  private static AsymmetricKey fromBlock(Pem block, byte @Nullable [] passphrase)
      throws IOException {
    String header = block.encryption();
    if (header == null && !block.label().equals("ENCRYPTED PRIVATE KEY")) {
      return fromPrivate(Der.parse(block.der()));
    } else if (passphrase == null) {
      throw Failure.INTERRUPTED_OR_CANCELLED.error();
    }
    return decrypted(
        header == null
            ? KeyEncryption.openPkcs8(Der.parse(block.der()), passphrase)
            : KeyEncryption.openPem(header, block.der(), passphrase));
  }

  /** The type is spki, pkcs1, pkcs8 or sec1. */
  static AsymmetricKey fromDer(
      byte[] der, String type, byte @Nullable [] passphrase, boolean wantsPrivate) {
    return guard(
        () -> {
          ASN1Sequence value = ASN1Sequence.getInstance(Der.parse(der));
          if (type.equals("spki")) {
            return fromSpki(value);
          } else if (type.equals("pkcs1") && !wantsPrivate && value.size() == 2) {
            return RsaKey.read(RsaKey.PLAIN, value, false);
          } else if (!type.equals("pkcs8") || value.getObjectAt(0) instanceof ASN1Integer) {
            return fromPrivate(value);
          } else if (passphrase == null) {
            throw Failure.of(
                JsError.Type.TYPE_ERROR,
                "ERR_MISSING_PASSPHRASE",
                "Passphrase required for encrypted key");
          }
          return decrypted(KeyEncryption.openPkcs8(value, passphrase));
        });
  }

  /** Now and then a wrong passphrase gives noise whose padding is right. */
  private static AsymmetricKey decrypted(byte[] der) {
    return Failure.guard(() -> fromPrivate(Der.parse(der)), Failure.BAD_DECRYPT::error);
  }

  static AsymmetricKey fromSpki(ASN1Encodable spki) throws IOException {
    SubjectPublicKeyInfo info = SubjectPublicKeyInfo.getInstance(spki);
    return from(info.getAlgorithm(), info.getPublicKeyData().getOctets(), false);
  }

  /** Tells PKCS #8, SEC 1, PKCS #1 and OpenSSL's form for DSA apart by their shapes. */
  private static AsymmetricKey fromPrivate(ASN1Encodable value) throws IOException {
    ASN1Sequence key = ASN1Sequence.getInstance(value);
    if (key.getObjectAt(1) instanceof ASN1Sequence algorithm) {
      return from(AlgorithmIdentifier.getInstance(algorithm), Der.octets(key.getObjectAt(2)), true);
    } else if (key.getObjectAt(1) instanceof ASN1OctetString) {
      return EcKey.read(key, null);
    } else if (key.size() == 6) {
      ASN1Encodable group = new DERSequence(Arrays.copyOfRange(key.toArray(), 1, 4));
      return DsaKey.read(group, Der.number(key, 5), true);
    }
    return RsaKey.read(RsaKey.PLAIN, key, true);
  }

  private static AsymmetricKey from(AlgorithmIdentifier algorithm, byte[] key, boolean isPrivate)
      throws IOException {
    String oid = algorithm.getAlgorithm().getId();
    ASN1Encodable parameters = algorithm.getParameters();
    return switch (oid) {
      case RsaKey.OID, RsaKey.PSS_OID -> RsaKey.read(algorithm, Der.parse(key), isPrivate);
      case DsaKey.OID -> DsaKey.read(parameters, Der.number(Der.parse(key)), isPrivate);
      case DhKey.OID -> DhKey.read(parameters, Der.number(Der.parse(key)), isPrivate);
      case EcKey.OID -> {
        if (isPrivate) {
          yield EcKey.read(Der.parse(key), parameters);
        }
        Curve curve = Curve.read(parameters);
        yield new EcKey(curve, curve.point(key), null);
      }
      default -> {
        if (!isPrivate) {
          yield fromRaw(oid, key, false);
        } else if (CurveKey.Kind.find(oid) != null) {
          yield fromRaw(oid, Der.octets(Der.parse(key)), true);
        }
        yield QuantumKey.read(Objects.requireNonNull(QuantumKey.Kind.find(oid)), key);
      }
    };
  }

  /** Reads a key that is a plain string of bytes. The type is an OID or Node's name. */
  static AsymmetricKey fromRaw(String type, byte[] key, boolean isPrivate) {
    CurveKey.Kind curve = CurveKey.Kind.find(type);
    return curve != null
        ? CurveKey.of(curve, key, isPrivate)
        : QuantumKey.of(Objects.requireNonNull(QuantumKey.Kind.find(type)), key, isPrivate);
  }

  static <T> T guard(Failure.Attempt<T> reading) {
    return Failure.guard(reading, Failure.UNSUPPORTED::error);
  }
}
