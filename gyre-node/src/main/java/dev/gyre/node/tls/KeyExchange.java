package dev.gyre.node.tls;

import java.security.AlgorithmConstraints;
import java.security.AlgorithmParameters;
import java.security.CryptoPrimitive;
import java.security.Key;
import java.security.PublicKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.XECKey;
import java.security.spec.NamedParameterSpec;
import java.util.Set;
import javax.crypto.interfaces.DHKey;
import org.jspecify.annotations.Nullable;

/** Holds the peer's ephemeral key to the security level. The engine shows it to nothing else. */
final class KeyExchange implements AlgorithmConstraints {
  record Info(String type, @Nullable String name, int size) {}

  private final int level;
  @Nullable Info seen;

  KeyExchange(int level) {
    this.level = level;
  }

  @Override
  public boolean permits(Set<CryptoPrimitive> uses, Key key) {
    if (!uses.contains(CryptoPrimitive.KEY_AGREEMENT) || !(key instanceof PublicKey peers)) {
      return true;
    } else if (key instanceof DHKey dh) {
      seen = new Info("DH", null, dh.getParams().getP().bitLength());
    } else if (key instanceof ECKey ec) {
      int size = ec.getParams().getOrder().bitLength();
      seen = new Info("ECDH", size == 256 ? "prime256v1" : "secp" + size + "r1", size);
    } else if (key instanceof XECKey xec && xec.getParams() instanceof NamedParameterSpec curve) {
      seen = new Info("ECDH", curve.getName(), curve.getName().equals("X448") ? 448 : 253);
    }
    return Verifier.isStrong(peers, level);
  }

  @Override
  public boolean permits(Set<CryptoPrimitive> uses, String name, AlgorithmParameters parameters) {
    return true;
  }

  @Override
  public boolean permits(
      Set<CryptoPrimitive> uses, String name, Key key, AlgorithmParameters parameters) {
    return true;
  }
}
