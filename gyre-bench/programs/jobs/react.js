// Renders one page and ends.
'use strict';
const { createElement: h } = require('react');
const { renderToString } = require('react-dom/server');

const items = Array.from({ length: 200 }, (_, key) => h('li', { key }, `Item ${key}`));
console.log(renderToString(h('ul', { className: 'items' }, items)));
