type Bound = [callback: AnyFunction, receiver: unknown, ...args: unknown[]];

interface Bindings {
  timers: {
    nextTick(...call: Bound): void;
    queueMicrotask(callback: () => void): void;

    setTimeout(millis: number, fire: AnyFunction, receiver: unknown): Token<'Timer'>;
    setInterval(millis: number, fire: AnyFunction, receiver: unknown): Token<'Timer'>;
    cancelTimer(timer: Token<'Timer'>): void;
    refreshTimer(timer: Token<'Timer'>): void;
    refTimer(timer: Token<'Timer'>): void;
    unrefTimer(timer: Token<'Timer'>): void;
    isArmed(timer: Token<'Timer'>): boolean;

    setImmediate(...call: Bound): Token<'Immediate'>;
    cancelImmediate(immediate: Token<'Immediate'>): void;
    refImmediate(immediate: Token<'Immediate'>): void;
    unrefImmediate(immediate: Token<'Immediate'>): void;
    immediateHasRef(immediate: Token<'Immediate'>): boolean;
    isQueued(immediate: Token<'Immediate'>): boolean;
    resumeDrainLater(): void;
  };
}
