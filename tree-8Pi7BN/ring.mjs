import './ring.cjs';
