type AccountId = 'UID' | 'EUID' | 'GID' | 'EGID';
type Account = [name: string, uid: number, gid: number, home: string, shell?: string];

/** The code of a failure, or undefined. */
type Refusal = string | undefined;

interface Bindings {
  'process/machine': {
    hostname(): string;
    release(): string;
    version(): string;
    parallelism(): number;
    processors(): [model: string, speed: number, ...times: number[]][];
    loadAverages(): number[];
    /** Seconds since the machine started. */
    uptime(): number;
    totalMemory(): number;
    freeMemory(): number;
    memoryLimit(): number;
    memoryLeft(): number;
    heap(): [total: number, used: number, resident: number];
    /** The fields of `struct rusage`. */
    usage(): number[];
    parentPid(): number;
    priority(pid: number): number | string;
    setPriority(pid: number, priority: number): Refusal;
    interfaces(): [
      name: string,
      address: string,
      prefix: number,
      mac: string,
      internal: boolean,
      scope: number,
    ][];
  };
  'process/accounts': {
    user(): Account | undefined;
    id(which: AccountId): number;
    groups(): number[];
    findUser(id: string | number, isName: boolean): Account | undefined;
    findGroup(name: string): number | undefined;
    setId(which: AccountId, value: number): Refusal;
    setGroups(groups: number[]): Refusal;
    joinGroupsOf(user: string, extra: number): Refusal;
  };
  'process/signals': {
    listen(signal: string, number: number, callback: () => void): void;
    ignore(signal: string, number: number): void;
    send(pid: number, signal: string, number: number): Refusal;
  };
  'process/terminal': {
    size(fd: number): [columns: number, rows: number] | undefined;
    setRaw(fd: number, wanted: boolean): Refusal;
  };
}
