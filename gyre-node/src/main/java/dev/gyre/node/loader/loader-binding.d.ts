type ModuleFormat = 'commonjs' | 'module';
type EsModule = Token<'EsModule'>;

/** What an importer takes from a module: some names, or all of them. */
interface Wanted {
  names: string[];
  all: boolean;
}

interface ImportRequest extends Wanted {
  specifier: string;
  attributes: Record<string, string>;
}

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
  'loader/modules': {
    resolve(specifier: string, parentUrl: string): string;
    toPath(fileUrl: string): string;
    toUrl(path: string): string;
    /** Undoes percent-encoding, and leaves a stray percent sign alone. */
    decode(text: string): string;

    parse(code: string, url: string, fillMeta: (meta: object) => void): EsModule;
    /** Makes a module whose exports are given with set(). */
    facade(url: string, names: string[], evaluate: () => void): EsModule;
    set(facade: EsModule, name: string, value: unknown): void;
    requests(module: EsModule): ImportRequest[];
    supply(module: EsModule, requestIndex: number, dependency: EsModule): void;
    link(module: EsModule): void;
    evaluate(module: EsModule): Promise<void>;
    evaluateNow(module: EsModule): void;
    namespace(module: EsModule): Record<string, unknown>;
    hasTopLevelAwait(module: EsModule): boolean;
    isRunning(module: EsModule): boolean;
    isAwaiting(module: EsModule): boolean;
    /** Empties the functions of a script that do not mention a word. */
    abridge(code: string, word: string): string;
    runPromiseJobs(): void;
  };
}
