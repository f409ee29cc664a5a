/** Gyre's stream, a package's or the web's. Programs add to it and replace its methods at will. */
type AnyStream = Record<PropertyKey, any>;
type StreamOptions = Record<string, any>;
type StreamDone = (error?: any, value?: any) => void;
