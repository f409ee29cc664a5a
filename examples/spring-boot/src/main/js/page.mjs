import { search } from 'java:catalog';
import { PassThrough } from 'node:stream';
import { createElement as h, Suspense, use } from 'react';
import { renderToPipeableStream } from 'react-dom/server';

/** @typedef {{ name: string, cents: number }} Product Catalog.Product in Java */

/** @param {{ found: Promise<Product[]> }} props */
function Products({ found }) {
  const items = use(found).map(({ name, cents }) =>
    h('li', { key: name }, `${name}: $${(cents / 100).toFixed(2)}`),
  );
  return h('ul', null, items);
}

/**
 * Sends the heading at once, and the products when Java has found them.
 * @param {string} query
 */
export function render(query) {
  const products = h(Products, { found: search(query) });
  const body = h(
    'body',
    null,
    h('h1', null, `Results for "${query}"`),
    h(Suspense, { fallback: h('p', null, 'Searching...') }, products),
  );
  const page = h('html', { lang: 'en' }, h('title', null, 'Shop'), body);
  // Gyre destroys the stream when Java cancels, and React then stops rendering.
  return renderToPipeableStream(page).pipe(new PassThrough());
}
