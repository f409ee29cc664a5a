/** Returns the Java half of a module. Every built-in module has this in scope. */
declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];

/** A Java object that JavaScript can hold and pass back, but not look into. */
interface Token<Name extends string> {
  readonly __isA: (name: Name) => void;
}

type AnyFunction = (...args: any[]) => any;

type BuiltinBody = (
  exports: unknown,
  require: (id: string) => unknown,
  module: { exports: unknown },
  binding: (name: string) => object,
) => void;

type JobCallback<T> = (error: NodeJS.ErrnoException | null, value: T) => void;
