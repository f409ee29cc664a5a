type EsModule = Token<'EsModule'>;
type ModuleSource = string | ArrayBuffer | NodeJS.ArrayBufferView;

/** What an importer takes from a module: some names, or all of them. */
interface Wanted {
  names: string[];
  all: boolean;
}

interface ImportRequest extends Wanted {
  specifier: string;
  attributes: Record<string, string>;
  /** Whether it is an `import source`. */
  isSource: boolean;
}

interface ResolveContext {
  conditions?: string[];
  importAttributes?: Record<string, string>;
  parentURL?: string;
}

interface Resolved {
  url: string;
  format?: string | null;
  importAttributes?: Record<string, string>;
}

interface LoadContext {
  conditions?: string[];
  format?: string | null;
  importAttributes?: Record<string, string>;
}

interface Loaded {
  format?: string | null;
  responseURL?: string;
  source?: ModuleSource | null;
}

interface HookSteps {
  resolve(specifier: string, context: ResolveContext): Resolved;
  load(url: string, context: LoadContext): Loaded;
}

interface HookState {
  hasSyncHooks(): boolean;
  /** Runs the synchronous hooks, and after them `last`, which by default is what an import does. */
  run(step: keyof HookSteps, subject: string, context: object, last?: AnyFunction): any;
  later?: {
    resolve(specifier: string, context: ResolveContext): Promise<Resolved>;
    load(url: string, context: LoadContext): Promise<Loaded>;
  };
  now?: HookSteps;
}

/** What the loader asks in the place of its own steps, while there are hooks. */
interface LoaderHooks {
  isAsync(): boolean;
  resolve(specifier: string, parentURL: string): Resolved;
  find(
    specifier: string,
    parentURL: string | undefined,
    attributes: Record<string, string>,
  ): import('./graph').Importable;
  findLater(...request: Parameters<LoaderHooks['find']>): Promise<import('./graph').Importable>;
  gather(module: import('./graph').Importable): Promise<void>;
  resolveRequest(
    request: string,
    parent?: import('./commonjs').Module | null,
    isMain?: boolean,
    options?: import('./commonjs').ResolveOptions,
  ): Resolved & { file: string; thread?: HookSteps };
  /** Returns the name under which require() keeps the module. */
  locate(request: string, parent?: import('./commonjs').Module | null, isMain?: boolean): string;
  read(file: string): { format?: string; source: string };
  /** Says that require() is about to be asked for a file that an import has put through the hooks. */
  expect(file: string, loaded: Resolved & Loaded, isLater: boolean): void;
}
