'use strict';
// Takes a socket from the options of connect() to a connection: finds the addresses of the host,
// then tries them in turn, alternating between families (RFC 8305).

const { setTimeout } = require('../timers/timers');
const validate = require('../errors/validate');
const { isIP, toPort } = require('./ip');

const failures = () => require('./failures');

/**
 * @typedef {InstanceType<typeof import('./socket').Socket>} Socket
 * @typedef {InstanceType<typeof import('./link').Link>} Link
 * @typedef {{ address: string, family?: number }} Target
 * @typedef {ReturnType<typeof readOptions>} Plan
 */

const defaults = { autoSelectFamily: true, attemptTimeout: 250 };

/**
 * @param {number} millis
 * @param {string} name
 */
function toAttemptTimeout(millis, name) {
  validate.validateInteger(millis, name, 1, 2 ** 31 - 1);
  return Math.max(millis, 10);
}

/** @param {Record<string, any>} options */
function readOptions(options) {
  const { port, localAddress, localPort } = options;
  /** @type {string} */
  const host = options.host || 'localhost';
  validate.validateString(host, 'options.host');
  if (localAddress && !isIP(localAddress)) throw failures().invalidAddress(localAddress);
  if (localPort) validate.validateNumber(localPort, 'options.localPort');
  if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
    throw require('../errors/errors').invalidArgType('options.port', ['number', 'string'], port);
  }
  const autoSelect = options.autoSelectFamily ?? defaults.autoSelectFamily;
  validate.validateBoolean(autoSelect, 'options.autoSelectFamily');
  const family = { IPv4: 4, IPv6: 6 }[String(options.family)] ?? options.family;
  const eitherFamily = family !== 4 && family !== 6;
  if (!isIP(host) && (options.lookup ?? undefined) !== undefined) {
    validate.validateFunction(options.lookup, 'options.lookup');
  }
  return {
    host,
    port: toPort(port ?? 0, 'Port'),
    /** @type {string | undefined} */
    localAddress: localAddress || undefined,
    localPort: toPort(localPort || 0, 'options.localPort'),
    /** @type {AnyFunction | undefined} */
    lookup: options.lookup,
    family,
    /** @type {number} */
    hints: options.hints || (eitherFamily ? require('./lookup').settings.ADDRCONFIG : 0),
    triesAll: autoSelect && eitherFamily && !localAddress,
    attemptTimeout: toAttemptTimeout(
      options.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout,
      'options.autoSelectFamilyAttemptTimeout',
    ),
  };
}

/**
 * Drops repeats, and alternates between the family of the first address and the other.
 * @param {Target[]} targets
 */
function interleave(targets) {
  const distinct = [...new Map(targets.map((each) => [each.address, each])).values()];
  const first = distinct.filter((each) => each.family === distinct[0].family);
  const second = distinct.filter((each) => each.family !== distinct[0].family);
  return distinct.flatMap((_, i) => [first[i] ?? [], second[i] ?? []].flat());
}

class Dialer {
  /** @type {Target[]} */
  #untried = [];
  /** @type {NodeJS.ErrnoException[]} */
  #errors = [];
  #socket;
  #link;
  #plan;

  /**
   * @param {Socket} socket
   * @param {Link} link
   * @param {Plan} plan
   */
  constructor(socket, link, plan) {
    this.#socket = socket;
    this.#link = link;
    this.#plan = plan;
  }

  /** The socket may have been destroyed, and even told to connect again, since this began. */
  get #wanted() {
    return this.#socket._handle === this.#link;
  }

  start() {
    const { host, family, hints, triesAll, lookup } = this.#plan;
    if (isIP(host)) return process.nextTick(() => this.#try({ address: host, family: isIP(host) }));
    this.#socket._host = host;
    /** @type {(error: Error | null, found: string | Target[], family?: number) => void} */
    const done = (error, found, foundFamily) => {
      if (error) this.#socket.emit('lookup', error, undefined, undefined, host);
      if (error) this.#giveUp(error);
      else if (triesAll && Array.isArray(found)) this.#found(found);
      else this.#found([{ address: /** @type {string} */ (found), family: foundFamily }]);
    };
    const query = triesAll ? { family, hints, all: true } : { family, hints };
    // Read from the module each time, since packages replace it with a cache.
    (lookup ?? require('../dns/dns').lookup)(host, query, done);
  }

  /** @param {Target[]} found */
  #found(found) {
    const { host, port } = this.#plan;
    for (const { address, family } of found) {
      if (this.#wanted) this.#socket.emit('lookup', null, address, family, host);
    }
    /** @param {Target | undefined} target */
    const hasAddress = (target) => typeof target?.address === 'string' && isIP(target.address) > 0;
    const usable = found.filter((each) => hasAddress(each) && [4, 6].includes(each.family ?? 0));
    const [first, ...rest] = interleave(usable);
    if (first) {
      this.#untried = rest;
      if (rest.length > 0) this.#socket.autoSelectFamilyAttemptedAddresses = [];
      this.#socket._unrefTimer();
      this.#try(first);
    } else if (hasAddress(found[0])) {
      this.#giveUp(failures().invalidFamily(found[0].family, host, port));
    } else {
      this.#giveUp(failures().invalidAddress(found[0]?.address));
    }
  }

  /** @param {Error} error */
  #giveUp(error) {
    process.nextTick(() => this.#wanted && this.#socket.destroy(error));
  }

  /** @param {Target} target */
  #try(target) {
    const { address, family } = target;
    const { port, localAddress, localPort } = this.#plan;
    if (this.#wanted) this.#socket.emit('connectionAttempt', address, port, family);
    if (!this.#wanted) return;
    if (this.#socket.blockList?.check(address, `ipv${family}`)) {
      return this.#failed(target, failures().blocked(address));
    }
    this.#socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    const timer = this.#untried.length > 0 ? this.#limit(target) : undefined;
    const from = localAddress ?? (localPort ? (family === 4 ? '0.0.0.0' : '::') : undefined);
    this.#link.connect(
      { address, port },
      from ? { address: from, port: localPort } : undefined,
      (failure) => {
        timer?.close();
        if (!failure) return this.#socket._connected();
        const error =
          failure.syscall === 'bind'
            ? failures().connectError(failure, String(from), localPort)
            : failures().connectError(failure, address, port);
        this.#failed(target, error);
      },
    );
  }

  /** @param {Target} target */
  #limit({ address, family }) {
    const { port, attemptTimeout } = this.#plan;
    const moveOn = () => {
      if (!this.#wanted) return;
      this.#socket.emit('connectionAttemptTimeout', address, port, family);
      this.#next(failures().connectError({ code: 'ETIMEDOUT', syscall: 'connect' }, address, port));
    };
    return setTimeout(moveOn, attemptTimeout).unref();
  }

  /**
   * @param {Target} target
   * @param {Error} error
   */
  #failed({ address, family }, error) {
    this.#socket.emit('connectionAttemptFailed', address, this.#plan.port, family, error);
    this.#next(error);
  }

  /** @param {Error} error why the last attempt came to nothing */
  #next(error) {
    this.#errors.push(error);
    const target = this.#untried.shift();
    if (target) this.#try(target);
    else this.#socket.destroy(this.#errors.length > 1 ? failures().allFailed(this.#errors) : error);
  }
}

/**
 * Checks the options of connect(), and returns the function that acts on them.
 * @param {Record<string, any>} options
 * @returns {(socket: Socket, link: Link) => void}
 */
function prepare(options) {
  const { path } = options;
  if (!path) {
    const plan = readOptions(options);
    return (socket, link) => new Dialer(socket, link, plan).start();
  }
  validate.validateString(path, 'options.path');
  return (socket, link) =>
    link.connect({ address: path }, undefined, (failure) => {
      if (failure) socket.destroy(failures().connectError(failure, path));
      else socket._connected();
    });
}

module.exports = { defaults, prepare, toAttemptTimeout };
