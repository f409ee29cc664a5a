// Reads what Page.java, HtmlReport.java or the playground's export has put in the page.
import { parse, type Trace } from './model/format';
import type { Search } from './outcomes';

export const TRACE_TYPE = 'application/x-gyre-trace';
export const SEARCH_TYPE = 'application/x-gyre-search';

const scriptsOf = (type: string) => [
  ...document.querySelectorAll<HTMLScriptElement>(`script[type="${type}"]`),
];

export interface Embedded {
  title: string;
  step: number | undefined;
  event: number;
  read(): Promise<Trace>;
}

function gunzip(base64: string): Promise<string> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream).text();
}

export const embeddedTraces = (): Embedded[] =>
  scriptsOf(TRACE_TYPE).map(({ dataset, text }) => ({
    title: dataset.title ?? '',
    step: Number(dataset.step) || undefined,
    event: Number(dataset.event),
    read: async () => parse(dataset.gzip === undefined ? text : await gunzip(text)),
  }));

export function embeddedSearch(): Search | undefined {
  const [script] = scriptsOf(SEARCH_TYPE);
  return script && JSON.parse(script.text);
}
