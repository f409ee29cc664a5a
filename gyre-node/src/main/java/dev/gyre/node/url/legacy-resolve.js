'use strict';
// Resolves one legacy URL against another: RFC 3986, section 5.2, with Node's allowances.

const { slashedProtocols: SLASHED } = binding('url');

/** @typedef {import('./legacy').Parts} Parts */

/**
 * The parser finds a host in "mailto:a@b" and "urn:a/b", but for resolving it is part of the path.
 * @param {Parts} url
 * @returns {Parts}
 */
function withoutFalseHost(url) {
  if (url.slashes || !url.host) return { ...url };
  const pathname = `${url.auth ? `${url.auth}@` : ''}${url.host}${url.pathname ?? ''}`;
  return { ...url, auth: null, host: null, hostname: null, port: null, pathname };
}

/**
 * @param {string} path
 * @param {boolean} keepsParents whether a relative path may start with ".."
 */
function removeDots(path, keepsParents) {
  const root = path.startsWith('/') ? '/' : '';
  const segments = path.slice(root.length).split('/');
  /** @type {string[]} */
  const kept = [];
  for (const segment of segments) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment === '..' ? keepsParents && !root : segment !== '.') kept.push(segment);
  }
  if (segments.length > 1 && ['.', '..'].includes(segments[segments.length - 1])) kept.push('');
  return root + kept.join('/');
}

/**
 * Returns a reference that owes the base nothing but perhaps its protocol.
 * @param {Parts} base
 * @param {Parts} reference
 * @returns {Parts}
 */
function standAlone(base, reference) {
  const protocol = reference.protocol ?? base.protocol;
  if (!SLASHED.includes(protocol ?? '')) return { ...reference, protocol };
  const slashes = base.slashes || reference.slashes;
  if (reference.host || protocol === 'file:' || !reference.protocol) {
    return {
      ...reference,
      protocol,
      slashes,
      pathname: reference.pathname ?? (reference.host && '/'),
    };
  }
  // As a browser does, read "http:a/b" as "http://a/b".
  const [, host, pathname] = /^\/*([^/]*)(.*)/s.exec(reference.pathname ?? '') ?? [];
  return { ...reference, slashes, host, pathname: pathname || '/' };
}

/**
 * Returns parts that are good for formatting only.
 * @param {Parts} from
 * @param {Parts} to
 * @returns {Parts}
 */
function resolveParts(from, to) {
  if (to.protocol ? to.protocol !== from.protocol : to.slashes) return standAlone(from, to);
  const [base, reference] = [withoutFalseHost(from), withoutFalseHost(to)];
  const path = reference.pathname ?? '';
  const target = { ...base, hash: reference.hash };
  if (reference.host) {
    const auth = reference.auth ?? (reference.host === base.host ? base.auth : null);
    return { ...reference, auth, pathname: removeDots(path, false) };
  }
  if (path !== '' || reference.search !== null) {
    Object.assign(target, { search: reference.search, query: reference.query });
  }
  if (path === '') return target;
  const folder =
    base.pathname?.slice(0, base.pathname.lastIndexOf('/') + 1) || (base.host ? '/' : '');
  return {
    ...target,
    pathname: removeDots(path.startsWith('/') ? path : folder + path, !from.host),
  };
}

module.exports = { resolveParts };
