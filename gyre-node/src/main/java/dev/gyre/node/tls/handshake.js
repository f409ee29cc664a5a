'use strict';
// One socket's side of its handshakes: what it offers, and what was agreed.

const { Buffer } = require('../buffer/buffer');
const { namesOf } = require('./alpn');
const { Credentials } = require('./context');
const { tls } = require('./defaults');
const { TlsLink } = require('./link');

const contexts = binding('tls');
const native = binding('tls/session');
const errors = () => require('../errors/errors');

/** @typedef {InstanceType<typeof import('./socket').TLSSocket>} TLSSocket */

/**
 * The JDK keeps the secrets of a session. A program gets a name for it: the lineage under which it
 * is kept, and a stamp that tells one of a lineage from the next.
 */
const NAME_BYTES = 16;
const newName = () => Buffer.from(contexts.random(NAME_BYTES));

/** The events that the JDK's engine gives no word of. */
const unheard = new Set(['keylog', 'newSession', 'resumeSession', 'OCSPRequest']);

/** @param {any} emitter */
function warnOfUnheard(emitter) {
  for (const event of unheard) {
    if (!emitter?.listenerCount?.(event)) continue;
    unheard.delete(event);
    process.emitWarning(`Gyre never emits the TLS event '${event}'`, {
      code: 'ERR_GYRE_UNSUPPORTED',
    });
  }
}

class Handshake {
  #socket;
  #options;
  #started = false;
  #windowStart = 0;
  /** @type {Buffer | undefined} */
  #lineage;
  /** @type {InstanceType<typeof Credentials>} */
  context;
  /** Whose key, certificate and authorities are used. */
  identity;
  /** @type {string | undefined} */
  servername;
  /** @type {Buffer | undefined} */
  session;
  /** @type {ReturnType<typeof native.agreement> | undefined} */
  agreed;
  mayRenegotiate = true;
  link;

  /**
   * @param {TLSSocket} socket
   * @param {TlsOptions} options
   * @param {unknown} context
   */
  constructor(socket, options, context) {
    if (!(context instanceof Credentials)) {
      throw errors().coded(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
    }
    this.#socket = socket;
    this.#options = options;
    this.context = this.identity = context;
    this.link = new TlsLink(Boolean(options.isServer), {
      wanted: () => this.start(),
      happened: (event) => {
        if (event === 'hello') this.#chooseIdentity();
        else if (event === 'secure') this.#finished();
        else if (event === 'ticket') this.#ticket();
        else this.#renegotiated();
      },
    });
  }

  /** A server begins when the client does. */
  start() {
    if (this.#started || this.#options.isServer) return;
    this.#started = true;
    const offered = this.session?.length === 2 * NAME_BYTES ? this.session : undefined;
    this.#lineage = offered?.subarray(0, NAME_BYTES) ?? newName();
    this.#begin(contexts.clientEngines(), namesOf(this.#options.ALPNProtocols));
  }

  /**
   * @param {Token<'Engines'>} engines
   * @param {string[]} protocols
   */
  #begin(engines, protocols) {
    const terms = {
      servername: this.servername?.replace(/\.$/, '') || undefined,
      protocols,
      requestCert: this.#socket._requestCert,
      rejectUnauthorized: this.#socket._rejectUnauthorized,
      lineage: this.#lineage?.toString('hex'),
    };
    const { link, context, identity } = this;
    link.shake(() => native.start(link.session, engines, context.token, identity.token, terms));
  }

  #chooseIdentity() {
    const socket = this.#socket;
    const { servername, protocols = [] } = native.hello(this.link.session) ?? {};
    this.servername = servername;
    socket.servername = servername ?? false;
    if (!servername || !socket._SNICallback) return this.#answer(protocols);
    let called = false;
    socket._SNICallback(servername, (/** @type {Error} */ error, /** @type {any} */ chosen) => {
      const twice = () =>
        errors().coded(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times');
      if (error || called) return void socket.destroy(called ? twice() : error);
      called = true;
      const identity = chosen?.context ?? (chosen || this.identity);
      if (!(identity instanceof Credentials))
        return void socket.destroy(new TypeError('Invalid SNI context'));
      this.identity = identity;
      if (!socket.destroyed) this.#answer(protocols);
    });
  }

  /** @param {string[]} offered */
  #answer(offered) {
    const { ALPNCallback: choose, ALPNProtocols } = this.#options;
    let protocols = namesOf(ALPNProtocols);
    if (choose && offered.length > 0) {
      let chosen;
      try {
        chosen = choose.call(this.#socket, {
          servername: this.servername ?? false,
          protocols: offered,
        });
        if (chosen !== undefined && !offered.includes(chosen)) {
          const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${offered.join(', ')})`;
          throw errors().coded(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
        }
      } catch (error) {
        // The program may survive this, and the client would then wait for ever.
        this.#socket.destroy();
        throw error;
      }
      // No name that was offered is this long, so the client is refused.
      protocols = [chosen ?? '-'.repeat(256)];
    }
    this.#begin(this.context.engines, protocols);
  }

  #finished() {
    const agreed = (this.agreed = native.agreement(this.link.session));
    if (this.#lineage && !agreed.isResumed)
      this.session = Buffer.concat([this.#lineage, newName()]);
    warnOfUnheard(this.#options.server ?? this.#socket);
    if (this.#lineage && this.#options.requestOCSP && !agreed.isResumed) {
      const [response] = native.stapled(this.link.session);
      this.#socket.emit('OCSPResponse', response ? Buffer.from(response) : null);
    }
    this.#socket._finishInit();
    if (agreed.version !== 'TLSv1.3' && !agreed.isResumed) this.#offerSession();
  }

  #ticket() {
    if (!this.#lineage) return;
    if (!this.agreed?.isResumed) this.session = Buffer.concat([this.#lineage, newName()]);
    this.#offerSession();
  }

  #offerSession() {
    if (this.#lineage && !this.#socket.destroyed) this.#socket.emit('session', this.session);
  }

  /** Each costs a server far more than it costs the client. */
  #renegotiated() {
    if (!this.#options.isServer) return;
    const now = process.uptime();
    if (now - this.#windowStart >= tls.CLIENT_RENEG_WINDOW)
      [this.#windowStart, this.link.handshakes] = [now, 0];
    if (++this.link.handshakes > tls.CLIENT_RENEG_LIMIT) {
      this.#socket.destroy(
        errors().coded(
          Error,
          'ERR_TLS_SESSION_ATTACK',
          'TLS session renegotiation attack detected',
        ),
      );
    } else if (!this.mayRenegotiate) {
      const message = 'TLS session renegotiation disabled for this socket';
      this.#socket.destroy(errors().coded(Error, 'ERR_TLS_RENEGOTIATION_DISABLED', message));
    }
  }
}

module.exports = { Handshake };
