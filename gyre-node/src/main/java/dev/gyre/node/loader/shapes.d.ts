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
