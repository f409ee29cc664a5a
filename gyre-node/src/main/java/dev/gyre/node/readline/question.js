'use strict';
// A question takes the place of the prompt, and its answer that of a 'line' event.

const EventEmitter = require('../events/events');
const { AbortError, coded } = require('../errors/errors');
const { validateAbortSignal } = require('../errors/validate');
const { STATE } = require('./state');

/** @typedef {import('./interface').Reader} Reader */

/** @param {Reader} reader */
function requireOpen(reader) {
  if (reader.closed) throw coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

/**
 * Returns the question that was open, if any.
 * @param {Reader} reader
 */
function endQuestion(reader) {
  const { question } = reader[STATE];
  reader[STATE].question = undefined;
  if (question) reader.setPrompt(question.usualPrompt);
  return question;
}

/**
 * Asks, unless or until the signal aborts.
 * @param {Reader} reader
 * @param {string} query
 * @param {AbortSignal | undefined} signal
 * @param {(line: string) => void} answer
 * @param {(error: Error) => void} [failed]
 */
function ask(reader, query, signal, answer, failed) {
  validateAbortSignal(signal, 'options.signal');
  const aborted = () => failed?.(new AbortError(undefined, { cause: signal?.reason }));
  if (signal?.aborted) return aborted();
  requireOpen(reader);
  const state = reader[STATE];
  const question = { usualPrompt: reader._prompt, answer, interrupted: failed };
  if (signal) {
    const watch = EventEmitter.addAbortListener(signal, () => {
      if (state.question === question && endQuestion(reader)) reader.clearLine();
      aborted();
    });
    question.answer = (line) => {
      watch[Symbol.dispose]();
      answer(line);
    };
  }
  if (state.question === undefined) {
    state.question = question;
    reader.setPrompt(query);
  }
  reader.prompt();
}

/**
 * @param {Reader} reader
 * @param {string} query
 * @param {{ signal?: AbortSignal }} [options]
 */
const askForPromise = (reader, query, options) =>
  new Promise((resolve, reject) => ask(reader, query, options?.signal, resolve, reject));

module.exports = { ask, askForPromise, endQuestion, requireOpen };
