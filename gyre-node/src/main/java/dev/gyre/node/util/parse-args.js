'use strict';

const process = require('../process/process');
const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const {
  validateArray,
  validateBoolean,
  validateObject,
  validateString,
} = require('../errors/validate');

/** @typedef {{ type: string, short?: string, multiple?: boolean, default?: unknown }} Option */
/** @typedef {Map<string, Option>} Options */
/** @typedef {{ kind: 'option', name: string, rawName: string, index: number, value?: string, inlineValue?: boolean }} OptionToken */
/** @typedef {OptionToken | { kind: 'positional', index: number, value: string } | { kind: 'option-terminator', index: number }} ArgumentToken */

/**
 * A polluted Object.prototype must not configure the parser.
 * @template {object} T
 * @param {T} object
 * @returns {T}
 */
const ownPart = (object) => Object.assign(Object.create(null), object);

/** @type {(code: string, message: string) => Error} */
const misuse = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/**
 * @param {Option} given
 * @param {string} path
 */
function checkOption(given, path) {
  validateObject(given, path);
  const option = ownPart(given);
  const { type, short, multiple, default: fallback } = option;
  if (type !== 'string' && type !== 'boolean')
    throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if ('short' in option) validateString(short, `${path}.short`);
  if (short !== undefined && short.length !== 1) {
    throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if ('multiple' in option) validateBoolean(multiple, `${path}.multiple`);
  if (fallback === undefined) return option;
  const validate = type === 'string' ? validateString : validateBoolean;
  (multiple ? validateArray : validate)(fallback, `${path}.default`);
  if (Array.isArray(fallback))
    fallback.forEach((item, i) => validate(item, `${path}.default[${i}]`));
  return option;
}

/**
 * Returns the options in one argument, such as --name=value or -abc.
 * @param {string} argument
 * @param {number} index
 * @param {Options} options
 */
function splitOptions(argument, index, options) {
  /** @type {(name: string, rawName: string, value?: string) => OptionToken} */
  const token = (name, rawName, value) => ({
    kind: 'option',
    name,
    rawName,
    index,
    value,
    inlineValue: value === undefined ? undefined : true,
  });
  if (argument.startsWith('--')) {
    const at = argument.indexOf('=', 3);
    const rawName = at < 0 ? argument : argument.slice(0, at);
    return [token(rawName.slice(2), rawName, at < 0 ? undefined : argument.slice(at + 1))];
  }
  const tokens = [];
  for (let i = 1; i < argument.length; i++) {
    const letter = argument[i];
    const name = [...options].find(([, { short }]) => short === letter)?.[0] ?? letter;
    const value = (options.get(name)?.type === 'string' && argument.slice(i + 1)) || undefined;
    tokens.push(token(name, `-${letter}`, value));
    if (value) break;
  }
  return tokens;
}

/** @param {string} argument */
const looksLikeOption = (argument) => argument.length > 1 && argument[0] === '-';

/**
 * @param {string[]} args
 * @param {Options} options
 */
function tokenize(args, options) {
  /** @type {ArgumentToken[]} */
  const tokens = [];
  let ended = false;
  for (let index = 0; index < args.length; index++) {
    const value = args[index];
    if (ended || !looksLikeOption(value)) {
      tokens.push({ kind: 'positional', index, value });
    } else if (value === '--') {
      tokens.push({ kind: 'option-terminator', index });
      ended = true;
    } else {
      const found = splitOptions(value, index, options);
      const last = found[found.length - 1];
      if (
        options.get(last.name)?.type === 'string' &&
        !last.inlineValue &&
        index + 1 < args.length
      ) {
        Object.assign(last, { value: args[++index], inlineValue: false });
      }
      tokens.push(...found);
    }
  }
  return tokens;
}

/**
 * @param {OptionToken} token
 * @param {Option | undefined} option
 * @param {boolean} allowPositionals
 */
function checkUsage({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (option === undefined) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw misuse('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const usage = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && value === undefined) {
    throw misuse('INVALID_OPTION_VALUE', `Option '${usage} <value>' argument missing`);
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw misuse('INVALID_OPTION_VALUE', `Option '${usage}' does not take an argument`);
  }
  if (inlineValue === false && looksLikeOption(String(value))) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    const lines = [
      `Option '${rawName}' argument is ambiguous.`,
      `Did you forget to specify the option argument for '${rawName}'?`,
      `To specify an option argument starting with a dash use ${example}.`,
    ];
    throw misuse('INVALID_OPTION_VALUE', lines.join('\n'));
  }
}

/**
 * @typedef {object} Config
 * @property {string[]} [args]
 * @property {Record<string, Option>} [options]
 * @property {boolean} [strict]
 * @property {boolean} [allowPositionals]
 * @property {boolean} [allowNegative]
 * @property {boolean} [tokens]
 */

/** @param {Config} config */
function settle(config) {
  const own = ownPart(config);
  // Under -e, no script's name comes before the arguments.
  const args = own.args ?? process.argv.slice(binding('process').entry[0] === 'eval' ? 1 : 2);
  const strict = own.strict ?? true;
  const flags = {
    strict,
    allowPositionals: own.allowPositionals ?? !strict,
    tokens: own.tokens ?? false,
    allowNegative: own.allowNegative ?? false,
  };
  validateArray(args, 'args');
  for (const [name, flag] of Object.entries(flags)) validateBoolean(flag, name);
  validateObject(own.options ?? {}, 'options');
  const options = new Map(Object.entries(own.options ?? {}));
  for (const [name, option] of options) options.set(name, checkOption(option, `options.${name}`));
  return { ...flags, args, options };
}

/** @param {Config} [config] */
function parseArgs(config = {}) {
  const {
    args,
    options,
    strict,
    allowPositionals,
    allowNegative,
    tokens: withTokens,
  } = settle(config);
  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw misuse('UNEXPECTED_POSITIONAL', message);
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const negated = allowNegative && token.name.startsWith('no-') && token.value === undefined;
      if (negated) token.name = token.name.slice(3);
      const option = options.get(token.name);
      if (strict)
        checkUsage(
          token,
          negated && option?.type === 'string' ? undefined : option,
          allowPositionals,
        );
      const value = token.value ?? !negated;
      if (token.name === '__proto__') continue;
      if (option?.multiple) (values[token.name] ??= []).push(value);
      else values[token.name] = value;
    }
  }
  for (const [name, option] of options) {
    if (option.default !== undefined && name !== '__proto__') values[name] ??= option.default;
  }
  return { values, positionals, ...(withTokens && { tokens }) };
}

module.exports = { parseArgs };
