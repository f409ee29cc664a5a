type Bound = [callback: AnyFunction, receiver: unknown, ...args: unknown[]];

interface Bindings {
  timers: {
    nextTick(...call: Bound): void;
    queueMicrotask(callback: () => void): void;

    setTimeout(millis: number, fire: AnyFunction, receiver: unknown): Token<'Timer'>;
    setInterval(millis: number, fire: AnyFunction, receiver: unknown): Token<'Timer'>;
    cancelTimer(timer: Token<'Timer'>): void;
    /** Does nothing, and returns false, if the timer has another delay. */
    refreshTimer(timer: Token<'Timer'>, millis: number): boolean;
    armedAt(timer: Token<'Timer'>): number;
    refTimer(timer: Token<'Timer'>): void;
    unrefTimer(timer: Token<'Timer'>): void;
    isArmed(timer: Token<'Timer'>): boolean;

    setImmediate(...call: Bound): Token<'Immediate'>;
    cancelImmediate(immediate: Token<'Immediate'>): void;
    refImmediate(immediate: Token<'Immediate'>): void;
    unrefImmediate(immediate: Token<'Immediate'>): void;
    immediateHasRef(immediate: Token<'Immediate'>): boolean;
    isQueued(immediate: Token<'Immediate'>): boolean;
    immediateCallback(immediate: Token<'Immediate'>): AnyFunction;
    resumeDrainLater(): void;
  };
  'timers/resources': {
    activeResources(): string[];
  };
}
