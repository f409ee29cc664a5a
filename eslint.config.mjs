import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['**/target/', '**/fixtures/', '.gyre/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['gyre-node/src/main/java/**/*.js'],
    languageOptions: { globals: { binding: 'readonly' } },
    // These files define the globals.
    rules: { 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['viewer/**', 'playground/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.d.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
