declare module 'urlpattern' {
  export const URLPattern: new (...args: unknown[]) => Record<string, any>;
}
