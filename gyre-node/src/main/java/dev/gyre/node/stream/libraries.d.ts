// The parts that scripts/streams/parts.mjs splits readable-stream into.

declare module 'readable-stream-pipeline' {
  export const pipeline: {
    pipeline: AnyFunction;
    pipelineImpl(
      streams: unknown[],
      callback: (error: unknown, value: unknown) => void,
      options: { signal?: AbortSignal; end?: boolean },
    ): unknown;
  };
}

declare module 'readable-stream-operators' {
  export const compose: AnyFunction;
  export const operators: Record<
    'streamReturningOperators' | 'promiseReturningOperators',
    Record<string, AnyFunction>
  >;
}

interface StreamCore {
  legacy: { Stream: typeof import('node:stream') };
  readable: typeof import('node:stream').Readable;
  writable: typeof import('node:stream').Writable;
  duplex: typeof import('node:stream').Duplex;
  transform: typeof import('node:stream').Transform;
  passthrough: typeof import('node:stream').PassThrough;
  'add-abort-signal': { addAbortSignal: AnyFunction };
  'end-of-stream': typeof import('node:stream').finished & {
    finished: typeof import('node:stream/promises').finished;
  };
  destroy: { destroyer(stream: unknown, error?: unknown): void };
  state: Record<'getDefaultHighWaterMark' | 'setDefaultHighWaterMark', AnyFunction>;
  utils: Record<string, (value: unknown) => boolean>;
}
