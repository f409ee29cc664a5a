import all, { shown } from './a.cjs';
export default [shown, all.hidden];
