import type { Page } from './data';

export interface PageAssets {
  script: string;
  style: string;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * One self-contained page, for the webview and for an exported file alike. Its policy lets nothing load and nothing run
 * but our own script. Without `page`, the editor posts one.
 */
export function pageHtml(title: string, { script, style }: PageAssets, nonce: string, page?: Page): string {
  const data = JSON.stringify(page ?? null).replaceAll('<', '\\u003c');
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style nonce="${nonce}">${style}</style>
</head>
<body>
<main id="page"></main>
<script type="application/json" id="data">${data}</script>
<script nonce="${nonce}">${script}</script>
</body>
</html>
`;
}
