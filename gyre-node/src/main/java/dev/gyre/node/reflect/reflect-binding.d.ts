interface Bindings {
  reflect: {
    /** The labels of dev.gyre.node.engine.Kind. */
    kinds: string[];
    kindIndex(value: unknown): number;
    promiseState(promise: object): [state: number, result?: unknown];
    proxyParts(proxy: object): [target: object | null, handler: object | null];
    iteratorItems(iterator: object): [items: unknown[], arePairs: boolean];
    namedKeys(object: object, hiddenToo: boolean): (string | symbol)[];
    callingExpression(): string | undefined;
    isPlainText(text: string): boolean;
    isPlainName(text: string): boolean;
    widthOf(text: string): number;
    sameBytes(a: ArrayBufferLike | ArrayBufferView, b: ArrayBufferLike | ArrayBufferView): boolean;
  };
}
