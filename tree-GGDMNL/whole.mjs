const f = 3;
export { f as 'module.exports' };
