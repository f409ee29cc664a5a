// What the programs use of packages that are installed only when a suite needs them.

declare module 'express' {
  import type { RequestListener } from 'http';

  type Fields = Record<string, string>;
  type Route = (
    request: { params: Fields; query: Fields },
    response: { json(body: object): void },
  ) => void;

  function express(): RequestListener & { get(path: string, route: Route): void };
  export = express;
}

declare module 'koa' {
  import type { RequestListener } from 'http';

  interface Context {
    path: string;
    query: Record<string, string>;
    body: object;
    set(name: string, value: string): void;
  }

  class Koa {
    use(middleware: (context: Context, next: () => Promise<void>) => unknown): void;
    callback(): RequestListener;
  }
  export = Koa;
}

declare module 'react' {
  export function createElement<Props>(
    type: string | ((props: Props) => object),
    props?: (Props & { key?: number }) | null,
    ...children: (string | object)[]
  ): object;
}

declare module 'react-dom/server' {
  export function renderToString(element: object): string;
}
