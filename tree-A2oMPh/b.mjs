import './a.cjs';
