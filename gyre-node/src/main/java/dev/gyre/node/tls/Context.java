package dev.gyre.node.tls;

import dev.gyre.node.engine.realm.JsError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.UnrecoverableKeyException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A secure context: who this end is, whom it trusts, and what it will agree to. */
final class Context {
  /**
   * What a handshake may choose from.
   *
   * @param groups the JDK's names, or none for its own choice; so too {@code signatures}
   * @param level OpenSSL's security level, from 0 to 5
   */
  record Policy(
      List<String> versions,
      String ciphers,
      List<String> groups,
      List<String> signatures,
      int level,
      boolean hasDhParameters,
      boolean honorCipherOrder,
      boolean allowPartialTrustChain) {}

  final Policy policy;
  final List<Suite> suites;
  final List<X509Certificate> authorities = new ArrayList<>();

  private final Supplier<List<X509Certificate>> defaults;
  private final List<X509CRL> crls = new ArrayList<>();

  /** There is at most one chain and one key of each algorithm. */
  private final Map<String, List<X509Certificate>> chains = new LinkedHashMap<>();

  private final Map<String, PrivateKey> keys = new LinkedHashMap<>();

  Context(Policy policy, List<Suite> suites, Supplier<List<X509Certificate>> defaults) {
    this.policy = policy;
    this.suites = suites;
    this.defaults = defaults;
  }

  void addCrls(byte[] pem) {
    if (!crls.addAll(Pem.readCrls(pem))) {
      throw Reason.coded("ERR_CRYPTO_OPERATION_FAILED", "Failed to parse CRL");
    }
  }

  void addChain(List<X509Certificate> chain) {
    PublicKey key = chain.get(0).getPublicKey();
    if (!Verifier.isStrong(key, policy.level())) {
      throw Reason.SMALL_KEY.error();
    }
    chains.put(key.getAlgorithm(), chain);
    keys.computeIfPresent(key.getAlgorithm(), (type, old) -> arePair(key, old) ? old : null);
  }

  void addKey(PrivateKey key) {
    List<X509Certificate> chain = chains.get(key.getAlgorithm());
    if (chain != null && !arePair(chain.get(0).getPublicKey(), key)) {
      throw Reason.coded(
          "ERR_OSSL_X509_KEY_VALUES_MISMATCH",
          "error:05800074:x509 certificate routines::key values mismatch");
    }
    keys.put(key.getAlgorithm(), key);
  }

  private static boolean arePair(PublicKey known, PrivateKey secret) {
    if (known instanceof RSAKey left && secret instanceof RSAKey right) {
      return left.getModulus().equals(right.getModulus());
    }
    try {
      String type = known.getAlgorithm();
      Signature proof =
          Signature.getInstance(
              Map.of("EC", "SHA256withECDSA", "DSA", "SHA256withDSA").getOrDefault(type, type));
      proof.initSign(secret);
      byte[] signature = proof.sign();
      proof.initVerify(known);
      return proof.verify(signature);
    } catch (GeneralSecurityException unlike) {
      return false;
    }
  }

  /** The issuers in the file become trusted too. */
  void addPfx(byte[] pfx, String passphrase) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(new ByteArrayInputStream(pfx), passphrase.toCharArray());
      for (String alias : Collections.list(store.aliases())) {
        if (store.getKey(alias, passphrase.toCharArray()) instanceof PrivateKey key
            && store.getCertificateChain(alias) != null) {
          List<X509Certificate> chain =
              Arrays.stream(store.getCertificateChain(alias))
                  .map(X509Certificate.class::cast)
                  .toList();
          addChain(chain);
          addKey(key);
          authorities.addAll(chain.subList(1, chain.size()));
          return;
        }
      }
    } catch (GeneralSecurityException | IOException failure) {
      boolean isLocked = failure.getCause() instanceof UnrecoverableKeyException;
      throw new JsError(JsError.Type.ERROR, isLocked ? "mac verify failure" : "not enough data");
    }
    throw Reason.coded("ERR_CRYPTO_OPERATION_FAILED", "Unable to load private key from PFX data");
  }

  /** Returns null unless there is both a key and a certificate of the algorithm. */
  @Nullable PrivateKey key(String algorithm) {
    return chains.containsKey(algorithm) ? keys.get(algorithm) : null;
  }

  /** A certificate that was given alone gets its issuers from the authorities. */
  List<X509Certificate> chain(String algorithm) {
    List<X509Certificate> given = chains.getOrDefault(algorithm, List.of());
    return given.size() == 1 ? Chain.build(given, authorities, false).links() : given;
  }

  @Nullable X509Certificate certificate() {
    return chains.values().stream().map(chain -> chain.get(0)).reduce((a, b) -> b).orElse(null);
  }

  /** Returns the way from a peer's certificates up to a root. */
  Chain complete(List<X509Certificate> offered) {
    List<X509Certificate> trusted = new ArrayList<>(authorities);
    trusted.addAll(defaults.get());
    return Chain.build(offered, trusted, policy.allowPartialTrustChain());
  }

  @Nullable Fault verify(List<X509Certificate> offered, boolean ofServer) {
    return offered.isEmpty()
        ? Fault.UNABLE_TO_GET_ISSUER_CERT
        : Verifier.verify(complete(offered), ofServer, policy.level(), crls);
  }
}
