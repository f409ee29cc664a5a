type FsCallback<T> = JobCallback<T>;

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
