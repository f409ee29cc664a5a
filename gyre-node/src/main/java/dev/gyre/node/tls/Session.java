package dev.gyre.node.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.realm.JsError;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One end of a TLS connection, with no I/O. Give it what arrives, call {@link #next} until that
 * returns null, and send what {@link #takeOutput} has. A failure is thrown, and may leave an alert
 * to send.
 */
@SuppressWarnings("ByteBufferBackingArray") // Its buffers have arrays to themselves.
final class Session {
  static final int LARGEST_FRAGMENT = 16 * 1024;
  private static final int LARGEST_RECORD = LARGEST_FRAGMENT + 2048;
  private static final byte[] NO_VERSION_ALERT = {Hello.ALERT, 3, 3, 0, 2, 2, 70};
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  final boolean isServer;

  /** True until the engine asks about certificates, as only a full handshake does. */
  boolean isResumed = true;

  int fragment = LARGEST_FRAGMENT;
  @Nullable Hello hello;
  KeyExchange exchange = new KeyExchange(0);

  private final ByteBuffer scratch;
  private ByteBuffer input = NOTHING;
  private ByteArrayOutputStream output = new ByteArrayOutputStream();
  private @Nullable Started started;
  private boolean isShaking = true;
  private boolean hasFinished;
  private boolean isNewest;
  private boolean hasEnded;

  private record Started(Engines engines, SSLEngine engine, Context identity) {}

  /** Sessions that take turns on one thread can share {@code scratch}. */
  Session(boolean isServer, ByteBuffer scratch) {
    this.isServer = isServer;
    this.scratch = scratch;
  }

  static ByteBuffer newScratch() {
    return ByteBuffer.allocate(2 * LARGEST_RECORD);
  }

  /** The context decides what may be agreed, and {@code identity} the keys and the trust. */
  void start(Engines engines, Context context, Context identity, Terms terms) {
    if (context.policy.versions().isEmpty()) {
      output.writeBytes(NO_VERSION_ALERT);
      throw Reason.NO_VERSION.error();
    }
    SSLEngine engine = engines.jdk.createSSLEngine(terms.lineage(), isServer ? -1 : 1);
    started = new Started(engines, engine, identity);
    engine.setUseClientMode(!isServer);
    exchange = new KeyExchange(context.policy.level());
    SSLParameters parameters = terms.toParameters(context, isServer);
    parameters.setAlgorithmConstraints(exchange);
    engine.setSSLParameters(parameters);
    begin();
  }

  void renegotiate(boolean requestCert, boolean rejectUnauthorized) {
    if (isNewest) {
      throw Reason.WRONG_VERSION.error();
    } else if (isServer && requestCert) {
      // A session that was resumed would bring no certificate.
      engine().getSession().invalidate();
      engine().setWantClientAuth(true);
      if (rejectUnauthorized) {
        engine().setNeedClientAuth(true);
      }
    }
    begin();
  }

  private void begin() {
    isShaking = true;
    try {
      engine().beginHandshake();
    } catch (SSLException cause) {
      throw fail(cause);
    }
  }

  void receive(ByteBuffer bytes) {
    input = ByteBuffer.allocate(input.remaining() + bytes.remaining()).put(input).put(bytes).flip();
  }

  /** Returns the bytes of one record, the name of an event, or null if more must arrive. */
  @Nullable Object next() {
    if (started == null) {
      checkHeader();
      if (Hello.hasRecord(input) && !(isServer && input.get(input.position()) == Hello.HANDSHAKE)) {
        throw Reason.UNEXPECTED.error();
      }
      hello = isServer ? Hello.read(input.slice()) : null;
      return hello == null ? null : "hello";
    }
    try {
      while (!hasEnded) {
        Object event = step();
        if (event != NOTHING) {
          return event;
        }
      }
      return null;
    } catch (SSLException cause) {
      throw fail(cause);
    } catch (JsError known) {
      throw known;
    } catch (RuntimeException unforeseen) {
      throw fail(new SSLException(unforeseen.toString(), unforeseen));
    }
  }

  private @Nullable Object step() throws SSLException {
    SSLEngine engine = engine();
    HandshakeStatus status = engine.getHandshakeStatus();
    if (hasFinished) {
      hasFinished = false;
      isNewest = engine.getSession().getProtocol().equals("TLSv1.3");
      String event = isShaking ? "secure" : "ticket";
      isShaking = false;
      return event;
    } else if (status == HandshakeStatus.NEED_TASK) {
      engine.getDelegatedTask().run();
      return NOTHING;
    } else if (status == HandshakeStatus.NEED_WRAP && wrap(NOTHING).bytesProduced() > 0) {
      return NOTHING;
    } else if (hasFinished || engine.getHandshakeStatus() == HandshakeStatus.NEED_TASK) {
      return NOTHING;
    }
    checkHeader();
    if (!Hello.hasRecord(input)) {
      return null;
    }
    int type = isShaking || isNewest ? 0 : input.get(input.position());
    if (type == Hello.HANDSHAKE) {
      isShaking = true;
      return "renegotiation";
    } else if (type == Hello.ALERT && !engine.isOutboundDone()) {
      // Before TLS 1.3 the engine would close this half too, and what is yet to be sent be lost.
      hasEnded = true;
      return "end";
    }
    SSLEngineResult result = engine.unwrap(input, scratch.clear());
    hasFinished = result.getHandshakeStatus() == HandshakeStatus.FINISHED;
    if (result.getStatus() == SSLEngineResult.Status.CLOSED) {
      hasEnded = true;
      return "end";
    } else if (result.getStatus() != SSLEngineResult.Status.OK) {
      throw Reason.TOO_LONG.error();
    } else if (result.bytesProduced() > 0) {
      return Arrays.copyOf(scratch.array(), scratch.position());
    }
    return result.bytesConsumed() > 0 || engine.getHandshakeStatus() != status ? NOTHING : null;
  }

  /** Tells what is no TLS at all, as soon as that shows. */
  private void checkHeader() {
    if (input.remaining() < Hello.HEADER) {
      return;
    } else if (input.get(input.position() + 1) != 3) {
      String start = ISO_8859_1.decode(input.slice(input.position(), Hello.HEADER)).toString();
      if (isServer && start.matches("GET .|POST |HEAD |PUT .|CONNE")) {
        throw (start.equals("CONNE") ? Reason.PROXY : Reason.HTTP).error();
      }
      throw Reason.NOT_TLS.error();
    } else if (Hello.lengthOf(input) > LARGEST_RECORD) {
      throw Reason.TOO_LONG.error();
    }
  }

  /** Only between handshakes. */
  void send(ByteBuffer bytes) {
    try {
      if (output.size() == 0) {
        output =
            new ByteArrayOutputStream(bytes.remaining() + 64 * (bytes.remaining() / fragment + 1));
      }
      while (bytes.hasRemaining()) {
        ByteBuffer part = bytes.slice(bytes.position(), Math.min(bytes.remaining(), fragment));
        if (wrap(part).bytesProduced() == 0) {
          throw new SSLException("The connection is closed");
        }
        bytes.position(bytes.position() + part.position());
      }
    } catch (SSLException cause) {
      throw fail(cause);
    }
  }

  /** Tells the peer that no more will come. */
  void end() {
    engine().closeOutbound();
    try {
      while (wrap(NOTHING).bytesProduced() > 0) {
        // The engine gives one record to a call.
      }
    } catch (SSLException broken) {
      // Then the peer learns it from the end of the stream.
    }
  }

  private SSLEngineResult wrap(ByteBuffer bytes) throws SSLException {
    SSLEngineResult result = engine().wrap(bytes, scratch.clear());
    output.write(scratch.array(), 0, scratch.position());
    hasFinished |= result.getHandshakeStatus() == HandshakeStatus.FINISHED;
    return result;
  }

  private JsError fail(SSLException cause) {
    hasEnded = true;
    end();
    return Reason.errorOf(cause);
  }

  byte @Nullable [] takeOutput() {
    if (output.size() == 0) {
      return null;
    }
    byte[] bytes = output.toByteArray();
    output = new ByteArrayOutputStream(0);
    return bytes;
  }

  SSLEngine engine() {
    Started known = requireNonNull(started);
    known.engines().current = this;
    return known.engine();
  }

  Context identity() {
    return requireNonNull(started).identity();
  }

  SSLSession agreed() {
    return engine().getSession();
  }

  List<X509Certificate> peerCertificates() {
    try {
      return Arrays.stream(agreed().getPeerCertificates())
          .map(X509Certificate.class::cast)
          .toList();
    } catch (SSLPeerUnverifiedException none) {
      return List.of();
    }
  }

  @Nullable Fault verify() {
    return identity().verify(peerCertificates(), !isServer);
  }
}
