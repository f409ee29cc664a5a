/** A 'ticket' is any message after the handshake that is not data. */
type TlsEvent = 'hello' | 'secure' | 'ticket' | 'renegotiation' | 'end';

type TlsOptions = Record<string, any>;
