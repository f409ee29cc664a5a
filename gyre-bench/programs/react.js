// Renders a table of 100 products for as many seconds as it is asked to.
'use strict';
const { createElement: h } = require('react');
const { renderToString } = require('react-dom/server');
const { answer } = require('./talk');

const PRODUCTS = Array.from({ length: 100 }, (_, id) => ({
  id,
  name: `Nuts & bolts, size ${id}`,
  cents: 199 + id * 37,
}));

/** @param {(typeof PRODUCTS)[number]} product */
const Row = ({ id, name, cents }) =>
  h(
    'tr',
    { className: id % 2 === 0 ? 'even' : 'odd' },
    h('td', null, h('a', { href: `/products/${id}` }, name)),
    h('td', { style: { textAlign: 'right' } }, (cents / 100).toFixed(2)),
    h('td', null, h('button', { type: 'button', disabled: id % 7 === 0 }, 'Buy')),
  );

function Page() {
  const rows = PRODUCTS.map((product) => h(Row, { key: product.id, ...product }));
  return h('main', null, h('h1', null, 'Products'), h('table', null, h('tbody', null, rows)));
}

const first = renderToString(h(Page));
if (first.split('<tr ').length !== PRODUCTS.length + 1) throw new Error('Rows are missing');
const checksum = Buffer.from(first).reduce((sum, byte) => (sum * 31 + byte) | 0, 0);

answer((seconds) => {
  const began = performance.now();
  let pages = 0;
  do {
    // The comparison also makes the engine join the pieces, as sending the page would.
    if (renderToString(h(Page)) !== first) throw new Error('The page changed');
    pages++;
  } while (performance.now() - began < Number(seconds) * 1000);
  return { pagesPerSecond: (pages * 1000) / (performance.now() - began), checksum };
});
