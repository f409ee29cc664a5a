type FsCallback<T> = (error: NodeJS.ErrnoException | null, value: T) => void;

/** A callback has the pool make the call. Without one, the call returns its result or throws. */
type FsDone<T = void> = FsCallback<T> | undefined;

type FsCall<Args extends unknown[], Result = void> = (
  done: FsDone<Result>,
  ...args: Args
) => Result;

type FsPath = import('node:fs').PathLike;
type FsTime = import('node:fs').TimeLike;
type FsMode = import('node:fs').Mode;
type FsEncoding = BufferEncoding | 'buffer' | null | undefined;

/** The options that the functions of fs share. Each reads those that it knows. */
interface FsOptions {
  encoding?: FsEncoding;
  flag?: string | number;
  mode?: FsMode;
  flush?: boolean;
  signal?: AbortSignal;
  recursive?: boolean;
  withFileTypes?: boolean;
  bufferSize?: number;
  bigint?: boolean;
  throwIfNoEntry?: boolean;
}

type FsGivenOptions = FsOptions | string | null | undefined;

/** The fields of Stats or StatFs, in order. */
type FsFields = number[] | bigint[];

/** An entry's name, and the type bits of its mode. */
type FsEntry = [name: string, type: number];

type FsRange = [fd: number, bytes: ArrayBufferView, offset: number, length: number, at: number];

interface Bindings {
  /** A position of -1 is the descriptor's own. */
  fs: {
    open: FsCall<[path: string, flags: number, mode: number], number>;
    close: FsCall<[fd: number]>;
    read: FsCall<FsRange, number>;
    readv: FsCall<[fd: number, buffers: ArrayBufferView[], at: number], number>;
    /** Gives the file's size instead if it is too large. */
    readRest: FsCall<[fd: number, asText: boolean], string | ArrayBuffer | number>;
    write: FsCall<FsRange, number>;
    writeText: FsCall<[fd: number, text: string, at: number], number>;
    writev: FsCall<[fd: number, buffers: ArrayBufferView[], at: number], number>;
    /** An fstat that gives only the size, which is 0 for all but a regular file. */
    size: FsCall<[fd: number], number>;
    fstat: FsCall<[fd: number, bigint: boolean], FsFields>;
    ftruncate: FsCall<[fd: number, length: number]>;
    fsync: FsCall<[fd: number]>;
    fdatasync: FsCall<[fd: number]>;
    fchmod: FsCall<[fd: number, mode: number]>;
    fchown: FsCall<[fd: number, uid: number, gid: number]>;
    futime: FsCall<[fd: number, accessed: number, modified: number]>;
    /** Says that the running callback ran none of the program's code, and only made the next call. */
    markInnerStep(): void;
  };
  'fs/paths': {
    stat: FsCall<[path: string, bigint: boolean, mayBeMissing: boolean], FsFields | undefined>;
    lstat: FsCall<[path: string, bigint: boolean, mayBeMissing: boolean], FsFields | undefined>;
    statfs: FsCall<[path: string, bigint: boolean], FsFields>;
    exists: FsCall<[path: string], boolean>;
    access: FsCall<[path: string, mode: number]>;
    readlink: FsCall<[path: string], string>;
    realpath: FsCall<[path: string], string>;
    scandir: FsCall<[path: string, withTypes: boolean], string[] | FsEntry[]>;
    opendir: FsCall<[path: string], Token<'Listing'>>;
    readdir: FsCall<[listing: Token<'Listing'>, count: number], FsEntry[]>;
    closedir: FsCall<[listing: Token<'Listing'>]>;
    mkdir: FsCall<[path: string, mode: number], undefined>;
    /** Gives the outermost directory that it made. */
    mkdirs: FsCall<[path: string, mode: number], string | undefined>;
    mkdtemp: FsCall<[prefix: string, seed: number], string>;
    rmdir: FsCall<[path: string]>;
    unlink: FsCall<[path: string]>;
    rename: FsCall<[from: string, to: string]>;
    link: FsCall<[existing: string, path: string]>;
    symlink: FsCall<[target: string, path: string]>;
    copyfile: FsCall<[from: string, to: string, flags: number]>;
    chmod: FsCall<[path: string, mode: number]>;
    chown: FsCall<[path: string, uid: number, gid: number]>;
    lchown: FsCall<[path: string, uid: number, gid: number]>;
    utime: FsCall<[path: string, accessed: number, modified: number]>;
    lutime: FsCall<[path: string, accessed: number, modified: number]>;
    chdir(path: string): void;
    /** Gives undefined if the working directory was removed. */
    cwd(): string | undefined;
    umask(): number;
    setUmask(mask: number): void;
  };
  'fs/watch': {
    /** Watches a file, or the entries of a directory. */
    start(path: string, listener: (renamed: boolean, name: string) => void): Token<'Watch'>;
    setRef(watch: Token<'Watch'>, ref: boolean): void;
    stop(watch: Token<'Watch'>): void;
  };
}
