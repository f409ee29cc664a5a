package dev.gyre.trace.output;

import java.io.PrintStream;
import java.util.function.Consumer;

/** Prints what a program writes, line by line as a terminal would show it, and no control code. */
public final class Echo implements Consumer<String> {
  private final Screen screen = new Screen(false);
  private final PrintStream out;

  public Echo(PrintStream out) {
    this.out = out;
  }

  @Override
  public synchronized void accept(String text) {
    screen.write(text, this::endLine);
  }

  /** Prints a last line that has no end. */
  public synchronized void endLine() {
    if (screen.hasNews()) {
      out.println(screen.show((style, text) -> text));
    }
  }
}
