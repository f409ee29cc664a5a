'use strict';
// Writes the names in a certificate so that no name can pass for two, and matches them.

/**
 * @typedef {ReturnType<Bindings['crypto/certificate']['read']>} Facts
 * @typedef {Facts['subject']} Attributes
 * @typedef {NonNullable<Facts['altNames']>[number]} General
 */

/** @type {(text: string, escape: (character: string, index: number) => string) => string} */
const escaped = (text, escape) => text.split('').map(escape).join('');

/** @param {string} character */
const isControl = (character) => character < ' ' || character === '\x7f';

/** @param {string} character */
const hex = (character) => character.charCodeAt(0).toString(16).padStart(2, '0');

/**
 * As in RFC 2253.
 * @type {(attribute: Attributes[number], escapesControls: boolean) => string}
 */
const attributeText = ({ type, value }, escapesControls) =>
  `${type}=${escaped(value, (character, index) => {
    const atEdge =
      (index === 0 && '# '.includes(character)) ||
      (index === value.length - 1 && character === ' ');
    if (atEdge || ',+"<>;\\'.includes(character)) return `\\${character}`;
    return escapesControls && isControl(character)
      ? `\\${hex(character).toUpperCase()}`
      : character;
  })}`;

/** @param {Attributes} name */
const multiline = (name) =>
  name
    .map((each, i) => (i === 0 ? '' : each.continues ? ' + ' : '\n') + attributeText(each, true))
    .join('') || undefined;

/** @param {Attributes} name */
const oneLine = (name) =>
  name
    .map((each, i) => attributeText(each, false) + (i === 0 ? '' : each.continues ? '+' : ','))
    .reverse()
    .join('');

/** @param {General} name */
const valueOf = ({ type, value, attributes }) => (type === 'DirName' ? oneLine(attributes) : value);

/**
 * A name that holds a separator is written as a JSON string.
 * @param {General} name
 */
function generalText(name) {
  const isUnicode = name.type === 'DirName' || name.type === 'othername';
  const value = valueOf(name);
  const inner = escaped(value, (character) => {
    if (character === '"' || character === '\\') return `\\${character}`;
    const isOdd = character === ',' || isControl(character) || (!isUnicode && character > '~');
    return isOdd ? `\\u00${hex(character)}` : character;
  });
  return `${name.type}:${inner === value && !value.includes("'") ? value : `"${inner}"`}`;
}

/**
 * Gathers values under their keys.
 * @type {(pairs: [string, string][], alwaysArrays: boolean) => object}
 */
function grouped(pairs, alwaysArrays) {
  const groups = Object.create(null);
  for (const [key, value] of pairs) {
    groups[key] = key in groups ? [groups[key], value].flat() : alwaysArrays ? [value] : value;
  }
  return groups;
}

/** @typedef {Record<'wildcards' | 'partialWildcards' | 'multiLabelWildcards' | 'singleLabelSubdomains', boolean>} Rules */

/** @param {string} text */
const lower = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** @type {(pattern: string, host: string, rules: Rules) => boolean} */
function matchesHost(pattern, host, rules) {
  [pattern, host] = [lower(pattern), lower(host)];
  if (host.length > 1 && host.startsWith('.')) {
    const prefix = pattern.slice(0, -host.length);
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && prefix.includes('.'));
  }
  // One star, at an end of the first label, with at least two labels after that.
  const star =
    /^(?:([a-z\d][a-z\d-]*)\*|\*([a-z\d-]*))((?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?){2,})$/.exec(
      pattern,
    );
  const [, before = '', after = '', domain = ''] = star ?? [];
  const isWhole = before === '' && after === '';
  const allowed = isWhole || (rules.partialWildcards && !pattern.startsWith('xn--'));
  if (!star || !rules.wildcards || !allowed) return pattern === host;
  const end = host.length - after.length - domain.length;
  if (end < before.length || !host.startsWith(before) || !host.endsWith(after + domain))
    return false;
  const covered = host.slice(before.length, end);
  if (!isWhole) return !host.startsWith('xn--') && /^(\*|[a-z\d-]*)$/.test(covered);
  return (rules.multiLabelWildcards ? /^(\*|[a-z\d.-]+)$/ : /^(\*|[a-z\d-]+)$/).test(covered);
}

/**
 * Only the domain ignores case.
 * @type {(pattern: string, address: string) => boolean}
 */
function matchesEmail(pattern, address) {
  const at = Math.max(0, address.lastIndexOf('@'));
  return pattern.startsWith(address.slice(0, at)) && lower(pattern) === lower(address);
}

module.exports = { generalText, grouped, matchesEmail, matchesHost, multiline, valueOf };
