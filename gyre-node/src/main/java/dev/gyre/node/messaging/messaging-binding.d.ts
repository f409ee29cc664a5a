interface Bindings {
  messaging: {
    /** The port starts without a ref. The receiver is called once for each signal. */
    open(receiver: () => void): Token<'Port'>;
    signal(port: Token<'Port'>): void;
    ref(port: Token<'Port'>): void;
    unref(port: Token<'Port'>): void;
    hasRef(port: Token<'Port'>): boolean;
    close(port: Token<'Port'>, onClosed: () => void): void;
  };
}
