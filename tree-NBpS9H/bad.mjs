import { hidden } from './a.cjs';
