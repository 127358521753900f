import { readFileSync } from 'node:fs';
import { createOnigScanner, createOnigString, loadWASM } from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry } from 'vscode-textmate';

/** Loads a grammar with the editor's own engine, and gives a function that tokenizes one line. */
export async function loadTokenizer(file = 'syntaxes/tensorrt-log.tmLanguage.json') {
  await loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const source = parseRawGrammar(readFileSync(file, 'utf8'), file);
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async () => source,
  });
  const grammar = await registry.loadGrammar(source.scopeName);
  return (line) =>
    grammar.tokenizeLine(line, INITIAL).tokens.map(({ startIndex, endIndex, scopes }) => ({
      text: line.slice(startIndex, endIndex),
      scope: scopes.at(-1),
    }));
}
