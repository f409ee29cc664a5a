package dev.gyre.node.tls;

import static java.util.stream.Collectors.joining;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.realm.JsError;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.security.cert.Certificate;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The calls on a {@link Session}. */
@Binding("tls/session")
final class SessionBinding {
  /** What a handshake settled. {@code protocol} is empty if ALPN chose none. */
  @SuppressWarnings("ArrayRecordComponent") // It only crosses to JavaScript.
  record Agreement(
      String version,
      @Nullable Suite suite,
      String protocol,
      boolean isResumed,
      KeyExchange.@Nullable Info exchange,
      byte @Nullable [] certificate) {}

  private static final List<Encoding> ENCODINGS = List.of(Encoding.values());

  private static final Map<Object, String> NAME_KINDS = Map.of(2, "DNS:", 7, "IP Address:");
  private static final Pattern PLAIN = Pattern.compile("[-\\w.:*]+");

  private final ByteBuffer scratch = Session.newScratch();

  @Js
  Session create(boolean isServer) {
    return new Session(isServer, scratch);
  }

  @Js
  static void start(
      Session session, Engines engines, Context context, Context identity, Terms terms) {
    session.start(engines, context, identity, terms);
  }

  @Js
  static void renegotiate(Session session, boolean requestCert, boolean rejectUnauthorized) {
    session.renegotiate(requestCert, rejectUnauthorized);
  }

  @Js
  static void receive(Session session, ByteBuffer bytes) {
    session.receive(bytes);
  }

  @Js
  static @Nullable @Ts("ArrayBuffer | TlsEvent") Object next(Session session) {
    return session.next();
  }

  /** Returns the number of bytes. */
  @Js
  static int send(Session session, ByteBuffer bytes) {
    int size = bytes.remaining();
    session.send(bytes);
    return size;
  }

  @Js
  static int sendText(Session session, String text, int encoding) {
    return send(session, ByteBuffer.wrap(ENCODINGS.get(encoding).encode(text)));
  }

  @Js
  static void end(Session session) {
    session.end();
  }

  @Js
  static byte @Nullable [] takeOutput(Session session) {
    return session.takeOutput();
  }

  @Js
  static void setFragment(Session session, int size) {
    session.fragment = size;
  }

  @Js
  static @Nullable Hello hello(Session session) {
    return session.hello;
  }

  @Js
  static Agreement agreement(Session session) {
    SSLSession agreed = session.agreed();
    Certificate[] own = agreed.getLocalCertificates();
    return new Agreement(
        agreed.getProtocol(),
        Suite.of(agreed.getCipherSuite()),
        session.engine().getApplicationProtocol(),
        session.isResumed,
        session.exchange.seen,
        own == null ? null : Pem.der((X509Certificate) own[0]));
  }

  /** Returns the OCSP responses that the server sent with its certificates. */
  @Js
  static List<byte[]> stapled(Session session) {
    return ((ExtendedSSLSession) session.agreed()).getStatusResponses();
  }

  @Js
  static @Nullable JsError verify(Session session) {
    Fault fault = session.verify();
    return fault == null ? null : fault.error();
  }

  /** Returns those of the peer's DNS names and addresses that need no quoting, in Node's form. */
  @Js
  static String plainNames(Session session) {
    try {
      Collection<List<?>> names = session.peerCertificates().get(0).getSubjectAlternativeNames();
      return Objects.requireNonNullElse(names, List.<List<?>>of()).stream()
          .filter(
              name ->
                  NAME_KINDS.containsKey(name.get(0)) && PLAIN.matcher("" + name.get(1)).matches())
          .map(name -> NAME_KINDS.get(name.get(0)) + name.get(1))
          .collect(joining(", "));
    } catch (CertificateParsingException malformed) {
      return "";
    }
  }

  /** Returns those that the peer sent, or the way from the first up to a root. */
  @Js
  static List<byte[]> peerCertificates(Session session, boolean upToRoot) {
    List<X509Certificate> sent = session.peerCertificates();
    List<X509Certificate> chain =
        upToRoot && !sent.isEmpty() ? session.identity().complete(sent).links() : sent;
    return chain.stream().map(Pem::der).toList();
  }

  @Js
  static byte[] exportKeyingMaterial(
      Session session, int length, String label, byte @Nullable [] context) {
    try {
      return (byte[])
          ExtendedSSLSession.class
              .getMethod("exportKeyingMaterialData", String.class, byte[].class, int.class)
              .invoke(session.agreed(), label, context, length);
    } catch (InvocationTargetException refused) {
      throw Reason.coded("ERR_CRYPTO_OPERATION_FAILED", String.valueOf(refused.getCause()));
    } catch (ReflectiveOperationException missing) {
      throw Reason.coded("ERR_GYRE_UNSUPPORTED", "exportKeyingMaterial needs JDK 25 or later");
    }
  }
}
