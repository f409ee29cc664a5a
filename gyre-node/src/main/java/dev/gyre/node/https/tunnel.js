'use strict';
// Reaches a host through the proxy that HTTPS_PROXY names.

const { HttpProxy } = require('../http/proxy');
const { ClientRequest } = require('../http/request');

class Tunnel {
  #proxy;

  /** @param {InstanceType<typeof HttpProxy>} proxy */
  constructor(proxy) {
    this.#proxy = proxy;
  }

  /** @param {Record<string, string | undefined>} env */
  static from(env) {
    const proxy = HttpProxy.from({
      ...env,
      HTTP_PROXY: '',
      http_proxy: env.https_proxy || env.HTTPS_PROXY,
    });
    return proxy && new Tunnel(proxy);
  }

  /** @param {TlsOptions} target */
  serves(target) {
    return this.#proxy.serves(target);
  }

  /**
   * @param {TlsOptions} target
   * @param {(error: Error | null, socket?: HttpSocket) => void} done
   */
  open({ host, port, timeout }, done) {
    const path = `${host.includes(':') ? `[${host}]` : host}:${port}`;
    const headers = { host: path };
    const req = new ClientRequest({
      ...this.#proxy.address,
      method: 'CONNECT',
      path,
      headers,
      timeout,
      agent: false,
    });
    /** @param {string} why */
    const failure = (why) =>
      require('../errors/errors').coded(
        Error,
        'ERR_PROXY_TUNNEL',
        `Failed to establish tunnel to ${path}: ${why}`,
      );
    this.#proxy.redirect(/** @type {never} */ (req), path);
    req.on('error', done).on('timeout', () => req.destroy(failure(`timed out after ${timeout}ms`)));
    req.on('connect', ({ statusCode, statusMessage }, socket) => {
      if (statusCode === 200) return done(null, socket.setTimeout(0));
      socket.destroy();
      done(Object.assign(failure(`${statusCode} ${statusMessage}`), { statusCode }));
    });
    req.end();
  }
}

module.exports = { Tunnel };
