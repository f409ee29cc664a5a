/**
 * The system calls of Linux, as static methods that any thread may call. They check no permission,
 * and a failure is a {@link dev.gyre.os.SystemException}. Ask {@link dev.gyre.os.Linux#IS_HERE}
 * first.
 */
@NullMarked
package dev.gyre.os;

import org.jspecify.annotations.NullMarked;
