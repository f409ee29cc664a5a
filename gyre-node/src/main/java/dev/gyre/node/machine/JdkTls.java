package dev.gyre.node.machine;

import static java.util.stream.Collectors.joining;

import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** What the JVM as a whole has to say about TLS. */
public final class JdkTls {
  private static final String DISABLED = "jdk.tls.disabledAlgorithms";

  private JdkTls() {}

  /** Returns the date that certificates are held to, which is the real one even in virtual time. */
  public static Instant now() {
    return Instant.now();
  }

  /** Returns the authorities that the JDK trusts. */
  public static List<X509Certificate> roots() throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init((KeyStore) null);
    return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
  }

  /**
   * Leaves old versions and RSA key exchange to the program's options, as Node does. A JVM that
   * others share keeps its policy. It has no effect once TLS has been used.
   */
  public static void followOptions(OsProcess process) {
    String disabled = Security.getProperty(DISABLED);
    if (process.isOwn() && disabled != null) {
      Security.setProperty(
          DISABLED,
          Arrays.stream(disabled.split(","))
              .filter(entry -> !List.of("TLSv1", "TLSv1.1", "TLS_RSA_*").contains(entry.strip()))
              .collect(joining(",")));
    }
  }
}
