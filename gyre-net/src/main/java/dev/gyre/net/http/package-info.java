/** A strict HTTP/1 parser that does no I/O. Start at {@link dev.gyre.net.http.HttpParser}. */
@NullMarked
package dev.gyre.net.http;

import org.jspecify.annotations.NullMarked;
