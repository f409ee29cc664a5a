interface Bindings {
  loader: {
    realFile(path: string): string | undefined;
    read(path: string): string;
    compile(code: string, file: string): AnyFunction;
  };
}
