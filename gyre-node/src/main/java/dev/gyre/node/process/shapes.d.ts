interface Site {
  file: string;
  line: number;
  column: number;
  text: string;
}

/** By the names in options/Flags.java: a boolean, a string, or all the strings of a repeatable flag. */
type NodeFlags = Record<string, any>;

interface ProcessInternals {
  _exiting: boolean;
  _fatalException(error: unknown, isRejection?: boolean): boolean;
  _getActiveHandles(): object[];
  _getActiveRequests(): object[];
  _rawDebug(...args: unknown[]): void;
  reallyExit(code: number): void;
}

type AccountId = Parameters<Bindings['process/accounts']['id']>[0];
