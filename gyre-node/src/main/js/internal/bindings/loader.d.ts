type ModuleFormat = 'commonjs' | 'module';

interface Bindings {
  loader: {
    /** As `module.builtinModules` lists them. */
    builtinNames: string[];
    /** Returns a built-in's name without `node:`. */
    builtinId(specifier: string): string | undefined;
    absolute(path: string): string;
    /** Returns the node_modules folders that serve a folder, nearest first. */
    searchPath(folder: string): string[];
    /** Returns undefined if only the file's syntax can tell. */
    formatOf(file: string): ModuleFormat | undefined;
    read(file: string): string;
    find(request: string, folders: string[], extensions: string[]): string | undefined;
    /** Resolves a `#name`, or a package's reference to itself. */
    findInOwnPackage(request: string, parent: string): string | undefined;
    /** Compiles the body of a CommonJS module. */
    compile(code: string, file: string): AnyFunction;
    /** Compiles a script whose declarations are global. */
    compileScript(code: string, name: string): () => unknown;
  };
}
