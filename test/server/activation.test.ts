import { build } from 'esbuild';
import assert from 'node:assert/strict';

describe('activating the extension', () => {
  it('loads neither the client library nor the protocol library', async () => {
    const entry = 'src/extension/main.ts';
    const options = { bundle: true, platform: 'node', external: ['vscode'], write: false, metafile: true };
    const { inputs } = (await build({ ...options, entryPoints: [entry] })).metafile;
    const loaded = new Set([entry]);
    for (const file of loaded) {
      for (const { path, kind, external } of inputs[file].imports)
        if (!external && kind !== 'dynamic-import') loaded.add(path);
    }
    const isLibrary = (file) => /vscode-(?:languageclient|languageserver-protocol|jsonrpc)\//.test(file);
    assert.ok(Object.keys(inputs).some(isLibrary));
    assert.deepEqual([...loaded].filter(isLibrary), []);
  });
});
