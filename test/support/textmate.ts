import { readFileSync } from 'node:fs';
import { createOnigScanner, createOnigString, loadWASM } from 'vscode-oniguruma';
import { INITIAL, type IRawTheme, parseRawGrammar, Registry } from 'vscode-textmate';

const GRAMMAR = 'syntaxes/tensorrt-log.tmLanguage.json';

export interface Token {
  text: string;
  /** The scope of its severity if it has one, or else its innermost. */
  scope: string;
}

export interface Look {
  colour: string;
  isBold: boolean;
}

async function load(file: string) {
  await loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const source = parseRawGrammar(readFileSync(file, 'utf8'), file);
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async () => source,
  });
  const grammar = await registry.loadGrammar(source.scopeName);
  if (!grammar) throw new Error(`${file} holds no grammar.`);
  return { registry, grammar };
}

/** Loads a grammar with the editor's own engine, and gives a function that tokenizes one line. */
export async function loadTokenizer(file = GRAMMAR): Promise<(line: string) => Token[]> {
  const { grammar } = await load(file);
  return (line) =>
    grammar.tokenizeLine(line, INITIAL).tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      scope: scopes.find((scope) => scope.startsWith('token.')) ?? scopes.at(-1) ?? '',
    }));
}

// How the engine packs a token's look into one number.
const BOLD_BIT = 1 << 12;
const colourIndexOf = (packed: number) => (packed >>> 15) & 0x1ff;

/** Gives a function that tells how a theme shows each character of a line. */
export async function loadPainter(theme: IRawTheme): Promise<(line: string) => Look[]> {
  const { registry, grammar } = await load(GRAMMAR);
  registry.setTheme(theme);
  const colours = registry.getColorMap();
  return (line) => {
    const { tokens } = grammar.tokenizeLine2(line, INITIAL);
    const looks = new Array<Look>(line.length);
    for (let index = 0; index < tokens.length; index += 2) {
      const [start, packed = 0, end] = tokens.subarray(index, index + 3);
      looks.fill({ colour: colours[colourIndexOf(packed)] ?? '', isBold: (packed & BOLD_BIT) !== 0 }, start, end);
    }
    return looks;
  };
}
