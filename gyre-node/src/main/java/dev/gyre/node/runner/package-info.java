/**
 * {@code node:test}. A file declares a tree of tests (tree.js), each is run with its hooks
 * (execution.js), and the journal puts their results in order for the reporters (journal.js).
 */
@Builtin(modules = {"test", "test/reporters"})
package dev.gyre.node.runner;

import dev.gyre.glue.Builtin;
