package dev.gyre.node.engine.inspector;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.io.MessageEndpoint;
import org.graalvm.polyglot.io.MessageTransport;
import org.jspecify.annotations.Nullable;

/**
 * Carries the DevTools protocol between one debugger at a time and GraalVM's inspector. Any thread
 * may use it.
 *
 * <p>That tool has a server of its own, but it gives its secret address to any web page whose name
 * resolves to loopback, hangs if its port is taken, and does not tell when a script is paused.
 */
public final class Inspector implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String OWN_NAMES = "(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?";
  private static final String TOOL =
      "com/oracle/truffle/tools/chromeinspector/InspectorDebugger.class";

  private final String secret = UUID.randomUUID().toString();
  private final ServerSocket server;
  private volatile @Nullable MessageEndpoint session;
  private volatile @Nullable Client debugger;

  /**
   * Listens on a port of loopback, where 0 stands for any.
   *
   * @throws IllegalStateException if the tool is not on the class path
   */
  public Inspector(int port) {
    if (Inspector.class.getClassLoader().getResource(TOOL) == null) {
      throw new IllegalStateException(
          "To let DevTools attach, add org.graalvm.tools:chromeinspector-tool:25.0.3 to your build.");
    }
    try {
      server = new ServerSocket(port, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException taken) {
      throw new UncheckedIOException("Cannot listen for DevTools on port " + port, taken);
    }
  }

  /** Has an engine that is being built speak through this, and begins to take debuggers. */
  public Engine build(Engine.Builder builder) {
    Engine engine =
        builder
            .option("inspect", "true")
            .option("inspect.Suspend", "false")
            .option("js.lazy-translation", "false")
            .serverTransport(this::begin)
            .build();
    apart(this::accept);
    return engine;
  }

  /** The tool begins a session at its start, and another whenever one has ended. */
  private MessageEndpoint begin(URI unused, MessageEndpoint next)
      throws MessageTransport.VetoException {
    if (server.isClosed()) {
      throw new MessageTransport.VetoException("The inspector is closed.");
    }
    session = next;
    return new ToDebugger();
  }

  /** Returns what Chrome opens to attach. */
  public String url() {
    return "devtools://devtools/bundled/js_app.html?ws="
        + address(LOOPBACK + ":" + server.getLocalPort());
  }

  private String address(String host) {
    return host + "/" + secret;
  }

  private static void apart(Runnable work) {
    Thread thread = new Thread(null, work, "gyre-inspector", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = server.accept();
        apart(() -> serve(socket));
      }
    } catch (IOException closed) {
      // That is how close ends this thread.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      Client client = new Client(socket);
      String host = client.header("Host");
      String path = client.path();
      if (!host.matches(OWN_NAMES)) {
        client.answer("403 Forbidden", "\"Ask for localhost or 127.0.0.1.\"");
      } else if (path.equals("/json/version")) {
        client.answer("200 OK", "{\"Browser\": \"Gyre\", \"Protocol-Version\": \"1.2\"}");
      } else if (path.matches("/json(/list)?/?")) {
        client.answer("200 OK", targets(host));
      } else if (!path.equals("/" + secret)) {
        client.answer("404 Not Found", "\"See /json/list.\"");
      } else if (claim(client)) {
        relay(client);
      } else {
        client.answer("409 Conflict", "\"Another debugger is attached.\"");
      }
    } catch (IOException left) {
      // A debugger may go at any time.
    }
  }

  private String targets(String host) {
    return """
    [{"id": "%s", "type": "node", "title": "Gyre", "description": "Gyre", "url": "file://",
      "devtoolsFrontendUrl": "%s", "webSocketDebuggerUrl": "ws://%s"}]
    """
        .formatted(secret, url(), address(host));
  }

  private synchronized boolean claim(Client client) {
    boolean isFree = debugger == null && !server.isClosed();
    debugger = isFree ? client : debugger;
    return isFree;
  }

  /** The end of a session lets a paused script go on. */
  private void relay(Client client) throws IOException {
    MessageEndpoint tool = requireNonNull(session);
    try {
      client.upgrade();
      for (String message = client.receive(); message != null; message = client.receive()) {
        tool.sendText(message);
      }
    } finally {
      release(tool);
    }
  }

  /** The next debugger waits on the lock until the tool has begun its session. */
  private synchronized void release(MessageEndpoint tool) throws IOException {
    debugger = null;
    try {
      tool.sendClose();
    } finally {
      Pauses.end(this);
    }
  }

  /** Stops listening, and sends the debugger away. */
  @Override
  public synchronized void close() {
    Client attached = debugger;
    MessageEndpoint idle = attached == null && !server.isClosed() ? session : null;
    try {
      server.close();
      if (idle != null) {
        idle.sendClose();
      }
    } catch (IOException ignored) {
      // It is gone either way.
    }
    if (attached != null) {
      attached.close();
    }
  }

  private final class ToDebugger implements MessageEndpoint {
    @Override
    public void sendText(String message) {
      // Inside a value of the script's, these quotes would be escaped.
      if (message.contains("\"method\":\"Debugger.paused\"")) {
        Pauses.begin(Inspector.this);
      } else if (message.contains("\"method\":\"Debugger.resumed\"")) {
        Pauses.end(Inspector.this);
      }
      Client attached = debugger;
      if (attached == null) {
        return;
      }
      try {
        attached.send(message);
      } catch (IOException left) {
        attached.close();
      }
    }

    @Override
    public void sendBinary(ByteBuffer data) {
      throw new UnsupportedOperationException("The DevTools protocol is text.");
    }

    /** The client answers pings itself, and sends the tool none. */
    @Override
    public void sendPing(ByteBuffer data) {}

    @Override
    public void sendPong(ByteBuffer data) {}

    /** Only {@link #relay} and the engine's own end close a session. */
    @Override
    public void sendClose() {}
  }
}
