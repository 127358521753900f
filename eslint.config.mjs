import js from '@eslint/js';
import regexp from 'eslint-plugin-regexp';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The core, from left to right. A folder imports only what lies to its left, and does no I/O. */
const CORE = ['model', 'derived', 'records', 'rules', 'readers', 'diagnosis', 'features', 'report'];
const SHELLS = ['protocol', 'io', 'server', 'extension', 'webview', 'cli'];

function boundary(folder, forbiddenFolders, forbiddenModules) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbiddenFolders.join('|')})(/|$)`,
      message: 'See the order of folders in docs/architecture.md.',
    },
    ...forbiddenModules.map((regex) => ({ regex, message: `src/${folder} must not depend on this.` })),
  ];
  return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist', 'coverage', '.cache', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
  {
    files: ['src/**'],
    extends: [typescript.configs.strictTypeChecked],
    plugins: { regexp },
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // A rule's title names the groups of its own pattern, whose type allows undefined.
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowNullish: true }],
      // A log can be anything, so no pattern may be worse than linear.
      'regexp/no-super-linear-backtracking': 'error',
      'regexp/no-super-linear-move': 'error',
    },
  },
  ...CORE.map((folder, index) =>
    boundary(`core/${folder}`, [...CORE.slice(index + 1), 'analyzer', ...SHELLS], ['^node:', '^vscode$']),
  ),
  boundary('protocol', ['io', 'server', 'extension', 'webview', 'cli'], ['^node:', '^vscode$']),
  boundary('extension', ['server', 'webview', 'cli'], []),
  boundary('io', ['server', 'extension', 'webview', 'cli'], ['^vscode$']),
  boundary('server', ['extension', 'webview', 'cli'], ['^vscode$']),
  boundary('webview', ['io', 'server', 'extension', 'cli'], ['^node:', '^vscode$']),
  boundary('cli', ['extension', 'webview'], ['^vscode$']),
);
