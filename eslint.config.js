import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder of src/ may import only from the folders before it.
const PURE = ['geometry', 'optics', 'game', 'rules', 'tracking', 'overlay', 'play', 'protocol'];
const NODE = ['vision', 'storage', 'engine'];
const LAYERS = [...PURE, ...NODE, 'ui', 'hosts'];

function layerRule(layer, index) {
  const later = [...LAYERS.slice(index + 1), ...(layer === 'ui' ? NODE : [])];
  const patterns = [
    { regex: `^(\\.\\./)+(${later.join('|')})/`, message: `src/${layer} may not import ${later.join(', ')}.` },
    { regex: '/geometry/sight/', message: 'Import geometry/sight itself.' },
  ];
  if (!NODE.includes(layer)) {
    patterns.push({ regex: '^(node:|electron$)', message: `src/${layer} must also run in a browser.` });
  }
  return {
    files: [`src/${layer}/**`],
    // The screens' one file that names the engine's commands, by their types.
    ignores: ['**/*.test.ts', 'src/ui/connection/commands.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', 'out', 'out-*', 'test-results', 'playwright-report', '**/.venv'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] } },
  {
    files: ['src/**'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['src/ui/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: [...PURE, 'ui'].map((layer) => `src/${layer}/**`),
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...['Literal[regex.pattern=/\\(\\?<[=!]/]', 'TemplateElement[value.raw=/\\(\\?<[=!]/]'].map((selector) => ({
          selector,
          message: 'Phones load this, and iOS before 16.4 cannot read a lookbehind.',
        })),
      ],
    },
  },
  LAYERS.slice(0, -1).map(layerRule),
);
