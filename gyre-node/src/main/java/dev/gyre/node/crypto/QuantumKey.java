package dev.gyre.node.crypto;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.generators.SLHDSAKeyPairGenerator;
import org.bouncycastle.crypto.params.MLDSAParameters;
import org.bouncycastle.crypto.params.MLDSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLDSAPublicKeyParameters;
import org.bouncycastle.crypto.params.MLKEMParameters;
import org.bouncycastle.crypto.params.MLKEMPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLKEMPublicKeyParameters;
import org.bouncycastle.crypto.params.ParametersWithContext;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.crypto.params.SLHDSAKeyGenerationParameters;
import org.bouncycastle.crypto.params.SLHDSAParameters;
import org.bouncycastle.crypto.params.SLHDSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.SLHDSAPublicKeyParameters;
import org.bouncycastle.crypto.signers.MLDSASigner;
import org.bouncycastle.crypto.signers.SLHDSASigner;
import org.jspecify.annotations.Nullable;

/**
 * A key for ML-DSA, ML-KEM or SLH-DSA.
 *
 * @param secret the private key in full
 * @param seed what that was expanded from, if known
 */
@SuppressWarnings("ArrayRecordComponent")
record QuantumKey(Kind kind, byte[] publicBytes, byte @Nullable [] secret, byte @Nullable [] seed)
    implements AsymmetricKey {
  /** The arc is below NIST's for algorithms. The size is that of a public key. */
  record Kind(String type, String arc, Object parameters, int size) {
    private static final List<Kind> ALL =
        List.of(
            new Kind("ml-dsa-44", "3.17", MLDSAParameters.ml_dsa_44, 1312),
            new Kind("ml-dsa-65", "3.18", MLDSAParameters.ml_dsa_65, 1952),
            new Kind("ml-dsa-87", "3.19", MLDSAParameters.ml_dsa_87, 2592),
            new Kind("ml-kem-512", "4.1", MLKEMParameters.ml_kem_512, 800),
            new Kind("ml-kem-768", "4.2", MLKEMParameters.ml_kem_768, 1184),
            new Kind("ml-kem-1024", "4.3", MLKEMParameters.ml_kem_1024, 1568),
            new Kind("slh-dsa-sha2-128s", "3.20", SLHDSAParameters.sha2_128s, 32),
            new Kind("slh-dsa-sha2-128f", "3.21", SLHDSAParameters.sha2_128f, 32),
            new Kind("slh-dsa-sha2-192s", "3.22", SLHDSAParameters.sha2_192s, 48),
            new Kind("slh-dsa-sha2-192f", "3.23", SLHDSAParameters.sha2_192f, 48),
            new Kind("slh-dsa-sha2-256s", "3.24", SLHDSAParameters.sha2_256s, 64),
            new Kind("slh-dsa-sha2-256f", "3.25", SLHDSAParameters.sha2_256f, 64),
            new Kind("slh-dsa-shake-128s", "3.26", SLHDSAParameters.shake_128s, 32),
            new Kind("slh-dsa-shake-128f", "3.27", SLHDSAParameters.shake_128f, 32),
            new Kind("slh-dsa-shake-192s", "3.28", SLHDSAParameters.shake_192s, 48),
            new Kind("slh-dsa-shake-192f", "3.29", SLHDSAParameters.shake_192f, 48),
            new Kind("slh-dsa-shake-256s", "3.30", SLHDSAParameters.shake_256s, 64),
            new Kind("slh-dsa-shake-256f", "3.31", SLHDSAParameters.shake_256f, 64));

    /** Finds one by its OID or by Node's name. */
    static @Nullable Kind find(String id) {
      return ALL.stream()
          .filter(kind -> kind.oid().equals(id) || kind.type.equals(id))
          .findAny()
          .orElse(null);
    }

    String oid() {
      return "2.16.840.1.101.3.4." + arc;
    }

    int seedSize() {
      return parameters instanceof MLKEMParameters ? 64 : 32;
    }
  }

  /** Takes a public key, or the seed of a private one. */
  static QuantumKey of(Kind kind, byte[] bytes, boolean isPrivate) {
    require(bytes.length == (isPrivate ? kind.seedSize() : kind.size()));
    if (isPrivate) {
      return expand(kind, bytes, bytes);
    } else if (kind.parameters() instanceof MLKEMParameters kem) {
      bytes = new MLKEMPublicKeyParameters(kem, bytes).getEncoded();
    }
    return new QuantumKey(kind, bytes, null, null);
  }

  /** Reads what PKCS #8 wraps. A lattice key is its seed, its expansion, or both. */
  static QuantumKey read(Kind kind, byte[] content) throws IOException {
    if (kind.parameters() instanceof SLHDSAParameters) {
      return expand(kind, content, null);
    }
    ASN1Primitive choice = Der.parse(content);
    if (choice instanceof ASN1TaggedObject tagged) {
      return of(kind, ASN1OctetString.getInstance(tagged, false).getOctets(), true);
    } else if (choice instanceof ASN1Sequence both) {
      QuantumKey key = of(kind, Der.octets(both.getObjectAt(0)), true);
      require(MessageDigest.isEqual(key.secret, Der.octets(both.getObjectAt(1))));
      return key;
    }
    return expand(kind, Der.octets(choice), null);
  }

  static QuantumKey generate(Kind kind, SecureRandom random) {
    if (kind.parameters() instanceof SLHDSAParameters hashes) {
      SLHDSAKeyPairGenerator generator = new SLHDSAKeyPairGenerator();
      generator.init(new SLHDSAKeyGenerationParameters(random, hashes));
      var key = (SLHDSAPrivateKeyParameters) generator.generateKeyPair().getPrivate();
      return expand(kind, key.getEncoded(), null);
    }
    return of(kind, random.generateSeed(kind.seedSize()), true);
  }

  private static QuantumKey expand(Kind kind, byte[] bytes, byte @Nullable [] seed) {
    if (kind.parameters() instanceof MLDSAParameters dsa) {
      var key = new MLDSAPrivateKeyParameters(dsa, bytes);
      return new QuantumKey(kind, key.getPublicKey(), key.getEncoded(), seed);
    } else if (kind.parameters() instanceof MLKEMParameters kem) {
      var key = new MLKEMPrivateKeyParameters(kem, bytes);
      return new QuantumKey(kind, key.getPublicKey(), key.getEncoded(), seed);
    }
    require(bytes.length == 2 * kind.size());
    return new QuantumKey(kind, Arrays.copyOfRange(bytes, kind.size(), bytes.length), bytes, null);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("Malformed key");
    }
  }

  @Override
  public String type() {
    return kind.type();
  }

  @Override
  public boolean isPrivate() {
    return secret != null;
  }

  @Override
  public AsymmetricKey toPublic() {
    return new QuantumKey(kind, publicBytes, null, null);
  }

  @Override
  public AlgorithmIdentifier algorithm() {
    return Der.algorithm(kind.oid(), null);
  }

  @Override
  public byte[] privateBytes() {
    if (kind.parameters() instanceof SLHDSAParameters) {
      return Objects.requireNonNull(secret);
    }
    ASN1Encodable expanded = new DEROctetString(secret);
    return Der.encode(seed == null ? expanded : Der.sequence(new DEROctetString(seed), expanded));
  }

  /** Returns PKCS #8 with the seed alone, as Web Crypto writes it. */
  byte[] seedAsPkcs8() {
    return pkcs8(Der.encode(new DERTaggedObject(false, 0, new DEROctetString(seed))));
  }

  @Override
  public Map<String, byte[]> members() {
    Map<String, byte[]> members = new LinkedHashMap<>();
    if (seed != null) {
      members.put("priv", seed.clone());
    }
    members.put("pub", publicBytes.clone());
    return members;
  }

  @Override
  public byte[] sign(Signing signing, SecureRandom random) {
    Function<CipherParameters, CipherParameters> complete =
        key -> new ParametersWithContext(new ParametersWithRandom(key, random), signing.context());
    if (kind.parameters() instanceof MLDSAParameters dsa) {
      MLDSASigner signer =
          latticeSigner(true, complete.apply(new MLDSAPrivateKeyParameters(dsa, secret)), signing);
      return Failure.never(signer::generateSignature);
    } else if (kind.parameters() instanceof SLHDSAParameters hashes) {
      SLHDSASigner signer = new SLHDSASigner();
      signer.init(true, complete.apply(new SLHDSAPrivateKeyParameters(hashes, secret)));
      return signer.generateSignature(signing.message());
    }
    return AsymmetricKey.super.sign(signing, random);
  }

  @Override
  public boolean verify(Signing signing, byte[] signature) {
    if (kind.parameters() instanceof MLDSAParameters dsa) {
      var key = new MLDSAPublicKeyParameters(dsa, publicBytes);
      return latticeSigner(false, new ParametersWithContext(key, signing.context()), signing)
          .verifySignature(signature);
    } else if (kind.parameters() instanceof SLHDSAParameters hashes) {
      SLHDSASigner signer = new SLHDSASigner();
      var key = new SLHDSAPublicKeyParameters(hashes, publicBytes);
      signer.init(false, new ParametersWithContext(key, signing.context()));
      return signer.verifySignature(signing.message(), signature);
    }
    return AsymmetricKey.super.verify(signing, signature);
  }

  private static MLDSASigner latticeSigner(boolean signs, CipherParameters key, Signing signing) {
    MLDSASigner signer = new MLDSASigner();
    signer.init(signs, key);
    signer.update(signing.message(), 0, signing.data().length);
    return signer;
  }
}
