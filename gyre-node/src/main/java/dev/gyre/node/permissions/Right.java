package dev.gyre.node.permissions;

/** What a program may do either wholly or not at all. */
public enum Right {
  /** To learn the machine's name, user, addresses, load and memory. */
  MACHINE_FACTS("allowMachineFacts"),
  WORKERS("allowWorkers"),
  PROCESSES("allowChildProcesses");

  final String remedy;

  Right(String remedy) {
    this.remedy = remedy;
  }
}
