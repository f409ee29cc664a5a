package dev.gyre.node.tls;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.crypto.KeyReader;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.JdkTls;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Secure contexts, and the authorities that they trust unless they name their own. */
@Binding("tls")
final class TlsBinding {
  /** The variables that Node reads once, as it starts. */
  @Js final @Nullable String extraCertificates;

  private final Host host;
  private final Engines clients;
  private final List<Suite> suites;
  private @Nullable List<X509Certificate> bundled;
  private List<X509Certificate> defaults = List.of();
  private boolean trustsBundled = true;
  private String lastList = "";
  private List<Suite> lastChoice = List.of();

  TlsBinding(Host host) {
    this.host = host;
    extraCertificates = host.program().env().get("NODE_EXTRA_CA_CERTS");
    JdkTls.followOptions(host.machine().process());
    clients = newEngines(0);
    suites =
        Arrays.stream(clients.jdk.getSupportedSSLParameters().getCipherSuites())
            .map(Suite::of)
            .filter(Objects::nonNull)
            .map(Objects::requireNonNull)
            .toList();
  }

  @Js
  Engines clientEngines() {
    return clients;
  }

  /** Returns engines whose sessions no others can resume. Zero seconds is the JDK's default. */
  @Js
  Engines newEngines(int sessionSeconds) {
    Engines engines = new Engines(host.entropy().secureRandom());
    if (sessionSeconds > 0) {
      engines.jdk.getServerSessionContext().setSessionTimeout(sessionSeconds);
    }
    return engines;
  }

  @Js
  byte[] random(int count) {
    return host.entropy().draw(count);
  }

  @Js
  List<String> ciphers() {
    return suites.stream().map(Suite::name).toList();
  }

  @Js
  Context createContext(Context.Policy policy, boolean trustsDefaults) {
    if (!policy.ciphers().equals(lastList)) {
      lastChoice = Suite.select(suites, policy.ciphers());
      lastList = policy.ciphers();
    }
    List<X509Certificate> named = trustsDefaults ? defaults : List.of();
    boolean withBundled = trustsDefaults && trustsBundled;
    return new Context(policy, lastChoice, () -> withBundled ? join(bundled(), named) : named);
  }

  private static List<X509Certificate> join(
      List<X509Certificate> some, List<X509Certificate> more) {
    List<X509Certificate> all = new ArrayList<>(some);
    all.addAll(more);
    return all;
  }

  /** As in Node, what follows a malformed certificate is left out. */
  @Js
  static void addAuthorities(Context context, byte[] pem) {
    Pem.readCertificates(pem, context.authorities);
  }

  @Js
  static void addCrls(Context context, byte[] pem) {
    context.addCrls(pem);
  }

  @Js
  static void addChain(Context context, byte[] pem) {
    List<X509Certificate> chain = read(pem);
    if (chain.isEmpty()) {
      throw Reason.coded(
          "ERR_OSSL_PEM_NO_START_LINE", "error:0480006C:PEM routines::no start line");
    }
    context.addChain(chain);
  }

  @Js
  static void addKey(Context context, byte[] pem, byte @Nullable [] passphrase) {
    context.addKey(KeyReader.privateKey(pem, passphrase));
  }

  @Js
  static void addPfx(Context context, byte[] pfx, String passphrase) {
    context.addPfx(pfx, passphrase);
  }

  @Js
  static byte @Nullable [] certificate(Context context) {
    X509Certificate own = context.certificate();
    return own == null ? null : Pem.der(own);
  }

  /** Returns each certificate in the text once, in one form. */
  @Js
  static List<String> split(byte[] pem) {
    return read(pem).stream().distinct().map(each -> Pem.write(each) + "\n").toList();
  }

  @Js
  List<String> bundledRoots() {
    return bundled().stream().map(Pem::write).distinct().sorted().toList();
  }

  @Js
  void setDefaults(byte[] pem, boolean withBundled) {
    defaults = read(pem);
    trustsBundled = withBundled;
  }

  private static List<X509Certificate> read(byte[] pem) {
    List<X509Certificate> certificates = new ArrayList<>();
    if (!Pem.readCertificates(pem, certificates)) {
      throw Reason.coded("ERR_OSSL_PEM_ASN1_LIB", "error:0488000D:PEM routines::ASN1 lib");
    }
    return certificates;
  }

  private List<X509Certificate> bundled() {
    try {
      bundled = bundled == null ? JdkTls.roots() : bundled;
      return requireNonNull(bundled);
    } catch (GeneralSecurityException failure) {
      throw Reason.coded("ERR_CRYPTO_OPERATION_FAILED", "Cannot read the JDK's roots: " + failure);
    }
  }
}
