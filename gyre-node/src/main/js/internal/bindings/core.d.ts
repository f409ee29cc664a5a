/** Each Java binding by name. The file beside this one that declares a binding adds it here. */
interface Bindings {
  /** Only internal/builtins.js gets this one. */
  builtins: {
    compile(id: string): BuiltinBody | undefined;
    resolve(from: string, request: string): string;
    link(name: string): object;
    warmUp<T>(work: () => T): T;
  };
}

/** Returns the Java half of a module. Every built-in module has this in scope. */
declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];

/** A Java object that JavaScript can hold and pass back, but not look into. */
interface Token<Name extends string> {
  readonly __token: Name;
}

type AnyFunction = (...args: any[]) => any;

type BuiltinBody = (
  exports: unknown,
  require: (id: string) => unknown,
  module: { exports: unknown },
  binding: (name: string) => object,
) => void;
