module.exports = (name, options) => import(name, options);
