// Bundles the extension, the server, the command line and the report page into dist/.
import { context } from 'esbuild';

const shared = {
  bundle: true,
  minify: true,
  logLevel: 'warning',
  outdir: 'dist',
  sourcemap: 'linked',
  legalComments: 'eof',
};
const node = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

const builds = [
  { ...node, entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts' }, external: ['vscode'] },
  { ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  // The page is inlined into HTML, where a source map could not be found.
  { ...shared, sourcemap: false, target: 'es2022', entryPoints: { webview: 'src/webview/main.tsx' } },
  { ...shared, sourcemap: false, entryPoints: { webview: 'media/report.css' } },
];

for (const options of builds) {
  const build = await context(options);
  if (process.argv.includes('--watch')) {
    await build.watch();
  } else {
    await build.rebuild();
    await build.dispose();
  }
}
