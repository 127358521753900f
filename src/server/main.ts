import {
  CodeLensRefreshRequest,
  createConnection,
  MessageType,
  ProposedFeatures,
  ShowMessageNotification,
} from 'vscode-languageserver/node';
import { version } from '../../package.json';
import { plainNotice } from '../core/features/plain-text';
import { toSpan } from '../core/features/ranges';
import { reasonOf } from '../io/errors';
import { serveExtensionRequests } from './extension-requests';
import { CAPABILITIES, serveLanguageFeatures } from './language-features';
import { Logs } from './logs';
import type { InitializationOptions, Settings, Status } from '../protocol/messages';
import { NOTIFICATIONS } from '../protocol/methods';
import { clearProblems, publishProblems, publishStatus } from './publisher';
import type { Session } from './session';
import { Cancelled, type TrackedLog } from './tracked-log';
import { sourceName } from '../protocol/view-uri';

const connection = createConnection(ProposedFeatures.all);
const options: InitializationOptions = {};
let canRefreshLenses = false;

const logs: Logs = new Logs({
  analysed(log, analysis) {
    publishStatus(session, log, analysis);
    republish(log);
    if (canRefreshLenses) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  },
  failed(log, error) {
    const isCancelled = error instanceof Cancelled;
    const text = isCancelled ? 'Analysis cancelled' : `Cannot read ${sourceName(log.uri)}: ${reasonOf(error)}`;
    const status: Status = { source: log.uri, outcome: 'cancelled', text, needsView: false, isLarge: false };
    if (options.isExtension) void connection.sendNotification(NOTIFICATIONS.status, status);
    if (!isCancelled) connection.console.error(error instanceof Error ? (error.stack ?? text) : text);
    // An open document keeps its place, so that the next change or request reads on.
    if (!logs.isDocument(log.uri)) logs.drop(log);
  },
  refusedExport(message) {
    void connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: plainNotice(message),
    });
  },
  async beginProgress(log) {
    const progress = await connection.window.createWorkDoneProgress();
    progress.begin(`Reading ${sourceName(log.uri)}`, 0, undefined, true);
    return progress;
  },
  dropped(source) {
    clearProblems(session, source);
  },
});
const session: Session = { connection, logs, options };

/** A failure to analyse has been reported already. */
function republish(log: TrackedLog): void {
  log
    .analysis()
    .then((analysis) => publishProblems(session, log, analysis))
    .catch(() => undefined);
}

connection.onInitialize(({ initializationOptions, capabilities }) => {
  Object.assign(options, initializationOptions);
  canRefreshLenses = capabilities.workspace?.codeLens?.refreshSupport === true;
  return { capabilities: CAPABILITIES, serverInfo: { name: 'trtlog', version } };
});

connection.onDidChangeConfiguration(({ settings }) => {
  options.severity = (settings as { tensorrtLog?: Settings } | null)?.tensorrtLog?.severity;
  logs.all().forEach(republish);
});

connection.onDidOpenTextDocument(({ textDocument }) => {
  logs.open(textDocument.uri, textDocument.text);
});

connection.onDidChangeTextDocument(({ textDocument, contentChanges }) => {
  for (const change of contentChanges)
    logs.change(textDocument.uri, 'range' in change ? toSpan(change.range) : undefined, change.text);
});

connection.onDidCloseTextDocument(({ textDocument }) => {
  logs.close(textDocument.uri);
});

connection.onNotification(NOTIFICATIONS.inUse, ({ uris }) => {
  logs.setInUse(uris);
  logs.all().forEach(republish);
});

serveLanguageFeatures(session);
serveExtensionRequests(session);
connection.listen();
