package dev.gyre.cli;

import dev.gyre.cli.serve.Playground;
import java.io.IOException;
import java.net.BindException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serve a playground: edit a script, step through it, and find all its outcomes.")
final class ServeCommand implements Callable<Integer> {
  // The default is fixed because a browser keeps the user's edits by port.
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1, or 0 for any that is free (${DEFAULT-VALUE}).")
  private int port = 4973;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > 65_535) {
      throw new UsageException("The port must be between 0 and 65535, not " + port + ".");
    }
    try (Playground playground = new Playground(port)) {
      Terminal.err().println("Open this address in a browser. Ctrl-C stops the playground.");
      Terminal.out().println(playground.address());
      Thread.currentThread().join();
      return 0;
    } catch (BindException taken) {
      throw new UsageException(
          "Cannot listen on port %d: %s. Choose another with --port N, or any with --port 0."
              .formatted(port, taken.getMessage()));
    }
  }
}
