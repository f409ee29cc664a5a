/**
 * The half of {@code gyre test} that lives in a runtime. It finds a project's test files (plan.js),
 * and keeps a runner loaded while it runs one file again and again (main.js). Each runner has a
 * driver, which tells a {@link dev.gyre.node.suite.Conductor} what becomes of the tests.
 */
@NullMarked
package dev.gyre.node.suite;

import org.jspecify.annotations.NullMarked;
