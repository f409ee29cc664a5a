require('./ring.mjs');
