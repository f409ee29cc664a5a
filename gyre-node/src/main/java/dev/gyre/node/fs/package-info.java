/**
 * The system calls under Node's {@code fs}, on a {@code Disk}: the machine's, or any {@link
 * java.nio.file.FileSystem}. A string becomes a path in {@code Location}, and every call is made by
 * {@code Calls}.
 */
@Builtin(modules = {"fs", "fs/promises"})
@NullMarked
package dev.gyre.node.fs;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
