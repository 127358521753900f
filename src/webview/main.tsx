import { render } from 'preact';
import type { Page } from '../core/report/data';
import { ComparisonPage } from './comparison-page';
import { editor } from './host';
import { ReportPage } from './report-page';

function show(page: Page | null): void {
  const root = document.getElementById('page');
  if (root && page)
    render(page.kind === 'report' ? <ReportPage report={page} /> : <ComparisonPage comparison={page} />, root);
}

show(JSON.parse(document.getElementById('data')?.textContent ?? 'null') as Page | null);

if (editor) {
  window.addEventListener('message', (event: MessageEvent<Page>) => {
    show(event.data);
  });
  editor.postMessage({ type: 'ready' });
}
