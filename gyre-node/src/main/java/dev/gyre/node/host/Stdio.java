package dev.gyre.node.host;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.IntPredicate;

/**
 * A program's standard streams. Each write of the program's is one unbuffered write here.
 *
 * @param isTerminal tells whether descriptor 0, 1 or 2 is a terminal
 */
public record Stdio(InputStream in, OutputStream out, OutputStream err, IntPredicate isTerminal) {}
