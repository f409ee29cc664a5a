/** Records a run, and writes it out. */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.trace {
  requires transitive dev.gyre.node;
  requires com.fasterxml.jackson.core;

  exports dev.gyre.trace;
  exports dev.gyre.trace.output;
  exports dev.gyre.trace.record;
}
