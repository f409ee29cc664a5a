package dev.gyre.node.tls;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Makes engines that can resume each other's sessions. In Node a session is not tied to a secure
 * context, so each engine asks the {@link #current} session for its keys.
 */
final class Engines {
  private static final int MOST_SESSIONS = 1024;

  final SSLContext jdk;

  /** The session whose engine is at work. */
  @Nullable Session current;

  Engines(SecureRandom random) {
    try {
      jdk = SSLContext.getInstance("TLS");
      jdk.init(new KeyManager[] {new Keys()}, new TrustManager[] {new Witness()}, random);
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("This JVM has no TLS.", missing);
    }
    jdk.getClientSessionContext().setSessionCacheSize(MOST_SESSIONS);
    jdk.getServerSessionContext().setSessionCacheSize(MOST_SESSIONS);
  }

  private Session session() {
    return requireNonNull(current);
  }

  /** An alias is the name of a key's algorithm. */
  private final class Keys extends X509ExtendedKeyManager {
    @Override
    public @Nullable String chooseEngineServerAlias(
        String type, Principal[] issuers, SSLEngine engine) {
      session().isResumed = false;
      return getPrivateKey(type) == null ? null : type;
    }

    @Override
    public @Nullable String chooseEngineClientAlias(
        String[] types, Principal[] issuers, SSLEngine engine) {
      return Arrays.stream(types)
          .filter(type -> getPrivateKey(type) != null)
          .findFirst()
          .orElse(null);
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
      return session().identity().chain(alias).toArray(X509Certificate[]::new);
    }

    @Override
    public @Nullable PrivateKey getPrivateKey(String alias) {
      return session().identity().key(alias);
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
      throw new UnsupportedOperationException();
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
      throw new UnsupportedOperationException();
    }

    @Override
    public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
      throw new UnsupportedOperationException();
    }

    @Override
    public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
      throw new UnsupportedOperationException();
    }
  }

  /**
   * Lets a handshake finish, which proves only that the peer has the key of its certificate. As in
   * Node, the chain is judged next, resumed or not, and before any data passes: {@link
   * Session#verify}.
   */
  private final class Witness extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {
      session().isResumed = false;
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      Session session = session();
      return session.isServer
          ? session.identity().authorities.toArray(X509Certificate[]::new)
          : new X509Certificate[0];
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      throw new CertificateException("Only for engines");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
        throws CertificateException {
      checkServerTrusted(chain, type);
    }
  }
}
