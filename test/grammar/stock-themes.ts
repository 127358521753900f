// Reads the stock themes from the installed editor.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { IRawTheme } from 'vscode-textmate';
import { findCodeServer } from '../../scripts/programs.mjs';

type Rules = IRawTheme['settings'];

export interface Theme extends IRawTheme {
  name: string;
  background: string;
}

interface ThemeFile {
  include?: string;
  colors?: Record<string, string>;
  tokenColors?: Rules;
}

const LIGHT_TOKENS = { info: '#316bcd', warn: '#cd9731', error: '#cd3131' };

/** What the editor uses where a theme says nothing, for each kind of theme. These are in its code, not in a file. */
export const FALLBACKS = {
  vs: { background: '#ffffff', foreground: '#333333', tokens: LIGHT_TOKENS },
  'vs-dark': {
    background: '#1E1E1E',
    foreground: '#BBBBBB',
    tokens: { info: '#6796e6', warn: '#cd9731', error: '#f44747' },
  },
  'hc-light': { background: '#ffffff', foreground: '#292929', tokens: LIGHT_TOKENS },
  'hc-black': {
    background: '#000000',
    foreground: '#ffffff',
    tokens: { info: '#6796e6', warn: '#008000', error: '#FF0000' },
  },
};

interface Manifest {
  contributes: { themes: { id: string; uiTheme: keyof typeof FALLBACKS; path: string }[] };
}

const THEMES = 'extensions/theme-defaults';

/** The folder of the editor inside code-server, if that is installed. */
export function findEditor(): string | undefined {
  const program = findCodeServer();
  if (!program) return undefined;
  const root = path.dirname(path.dirname(realpathSync(program)));
  return ['share/code-server/lib/vscode', 'lib/vscode', '../lib/vscode']
    .map((folder) => path.join(root, folder))
    .find((folder) => existsSync(path.join(folder, THEMES)));
}

function readWithIncludes(file: string): { colors: Record<string, string>; rules: Rules } {
  const { include, colors, tokenColors = [] } = JSON.parse(readFileSync(file, 'utf8')) as ThemeFile;
  const base = include ? readWithIncludes(path.join(path.dirname(file), include)) : { colors: {}, rules: [] };
  return { colors: { ...base.colors, ...colors }, rules: [...base.rules, ...tokenColors] };
}

export function stockThemes(editor: string): Theme[] {
  const folder = path.join(editor, THEMES);
  const { contributes } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) as Manifest;
  return contributes.themes.map(({ id, uiTheme, path: file }) => {
    const { colors, rules } = readWithIncludes(path.join(folder, file));
    const fallback = FALLBACKS[uiTheme];
    const background = colors['editor.background'] ?? fallback.background;
    const foreground = colors['editor.foreground'] ?? fallback.foreground;
    // The editor adds its own `token.*` rules unless the theme has one for this scope.
    const added = rules.some(({ scope }) => scope === 'token.info-token') ? [] : Object.entries(fallback.tokens);
    const settings = [
      { settings: { foreground, background } },
      ...rules,
      ...added.map(([level, colour]) => ({ scope: `token.${level}-token`, settings: { foreground: colour } })),
    ];
    return { name: id, background, settings };
  });
}
