import { inertJson, jsonWithoutControls, withoutControls } from './controls';
import type { Page } from './data';

export interface PageAssets {
  script: string;
  style: string;
}

const OPENING = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:;`;

/** Whether a text begins as `pageHtml` begins it. */
export function isOwnPage(head: string): boolean {
  return head.startsWith(OPENING);
}

/** `#` and line breaks mean nothing in HTML, but a page may be printed where a CI runner looks for commands. */
function escapeHtml(text: string): string {
  return withoutControls(text).replace(/[&<>"#\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * One self-contained page, for the webview and for an exported file alike. Its policy lets nothing load and nothing run
 * but our own script. Without `page`, the editor posts one.
 */
export function pageHtml(title: string, { script, style }: PageAssets, nonce: string, page?: Page): string {
  // Escaping would not do for controls: the script would put them back into what it shows.
  const data = inertJson(jsonWithoutControls(page ?? null)).replaceAll('<', '\\u003c');
  return `${OPENING} script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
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
