module.exports = require('./b.cjs');
