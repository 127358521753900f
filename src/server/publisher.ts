import { toDiagnostic } from '../core/features/diagnostics';
import { rankedProblems, withinEditorLimit } from '../core/features/problems';
import { toRange } from '../core/features/ranges';
import { needsReadableView } from '../core/features/readable-view';
import type { Analysis } from '../core/model/problem';
import type { Span } from '../core/model/span';
import { logVerdict } from '../core/features/status';
import { RULE_SCHEME, type Status } from '../protocol/messages';
import { NOTIFICATIONS } from '../protocol/methods';
import type { Session } from './session';
import type { TrackedLog } from './tracked-log';
import { viewUri } from '../protocol/view-uri';

/** Above either, the editor drops colours, folding and CodeLens. */
const COLOURED = { size: 20 * 1024 * 1024, lines: 300_000 };

export function isLarge(log: TrackedLog, { log: { end } }: Analysis): boolean {
  return log.source.size > COLOURED.size || end.line >= COLOURED.lines;
}

/** A log's problems stand in one place: its whole view if that is open, so that a click lands on readable text. */
export async function publishProblems(session: Session, log: TrackedLog, analysis: Analysis): Promise<void> {
  const { connection, logs, options } = session;
  const view = await logs.wholeView(log, analysis);
  // The other side of a diff is a copy, whose problems would be listed twice.
  if (!logs.all().includes(log) || !logs.isShown(log.uri) || log.uri.startsWith('git:')) {
    clearProblems(session, log.uri);
    return;
  }
  const uri = view?.uri ?? log.uri;
  const locate = (span: Span) => ({ uri, range: view?.fromOriginal(span) ?? toRange(span) });
  const diagnostics = withinEditorLimit(rankedProblems(analysis, options.severity)).map((problem) =>
    toDiagnostic(problem, locate, options.isExtension ? `${RULE_SCHEME}:/${problem.code}.md` : undefined),
  );
  if (options.isExtension)
    void connection.sendDiagnostics({ uri: view ? log.uri : viewUri({ source: log.uri }), diagnostics: [] });
  void connection.sendDiagnostics({ uri, diagnostics });
}

export function clearProblems({ connection, options }: Session, source: string): void {
  for (const uri of options.isExtension ? [source, viewUri({ source })] : [source])
    void connection.sendDiagnostics({ uri, diagnostics: [] });
}

export function publishStatus({ connection, logs, options }: Session, log: TrackedLog, analysis: Analysis): void {
  if (!options.isExtension) return;
  const verdict = logVerdict(analysis);
  const status: Status = {
    source: log.uri,
    outcome: verdict ? analysis.outcome : 'none',
    text: verdict?.text ?? 'No TensorRT output',
    span: verdict?.span,
    needsView: verdict !== undefined && needsReadableView(analysis.log),
    isLarge: isLarge(log, analysis),
  };
  void connection.sendNotification(NOTIFICATIONS.status, status);
  for (const uri of logs.openViewsOf(log.uri)) void connection.sendNotification(NOTIFICATIONS.viewChanged, { uri });
}
