import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importCircles } from './scripts/import-circles.mjs';

const libraries = await Promise.all(
  readdirSync(`${import.meta.dirname}/scripts/libraries`).map(
    async (file) => (await import(`./scripts/libraries/${file}`)).default,
  ),
);
const builtIns = `${import.meta.dirname}/gyre-node/src/main/java/dev/gyre/node`;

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
    plugins: { gyre: { rules: { 'import-circles': importCircles(builtIns, libraries) } } },
    rules: {
      'gyre/import-circles': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'VariableDeclarator[init.arguments.0.value=/kernel.builtins/] Property[key.name="load"], ' +
            'MemberExpression[object.arguments.0.value=/kernel.builtins/][property.name="load"]',
          message: 'Import a file with require(), where the search for circles sees it.',
        },
      ],
      // These files define the globals.
      'no-redeclare': ['error', { builtinGlobals: false }],
    },
  },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['viewer/**', 'playground/**'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.d.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
