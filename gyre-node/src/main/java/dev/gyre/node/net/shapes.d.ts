interface NetFailure {
  code: string;
  syscall: string;
  /** What the code alone would leave a reader wondering. */
  reason?: string;
}

/** An IP address and a port, or a path and no port. */
type NetEndpoint = { address: string; port?: number };

type ConnectionEvent =
  'connected' | 'received' | 'ended' | 'drained' | 'finished' | 'failed' | 'closed';

/** Only 'received' has a value: the bytes. */
type LinkListener = (name: ConnectionEvent, bytes: ArrayBuffer) => void;
