/**
 * A program's files, on a {@code Disk}: the machine's, or any {@link java.nio.file.FileSystem}.
 * Start at {@link dev.gyre.node.machine.disk.Storage}.
 */
@NullMarked
package dev.gyre.node.machine.disk;

import org.jspecify.annotations.NullMarked;
