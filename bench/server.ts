import { hover } from '../src/core/features/hover';
import { outline } from '../src/core/features/outline';
import { rankedProblems, withinEditorLimit } from '../src/core/features/problems';
import { spanBetween } from '../src/core/model/span';
import { DocumentSource } from '../src/server/document-source';
import { advance, pieceAt } from '../src/server/log-source';
import { TrackedLog } from '../src/server/tracked-log';
import { median, msOf, print } from './measure';

const ROUNDS = 15;
const ignore = () => undefined;
const progress = { report: ignore, done: ignore, token: { isCancellationRequested: false } };
const listener = {
  analysed: ignore,
  failed: ignore,
  refusedExport: ignore,
  beginProgress: () => Promise.resolve(progress),
};

/** Times what the server does for an open document, as a share of parsing all of it. */
export async function benchServer(name: string, text: string): Promise<void> {
  // The appended text is the log's own, from where its last run is timing tactics.
  const cut = text.lastIndexOf('Timing Runner', text.lastIndexOf('Timing Runner') - ROUNDS * 1024);
  let log!: TrackedLog;
  const open = (content: string) => {
    log?.dispose();
    log = new TrackedLog('untitled:bench', new DocumentSource(content), listener);
    return log.analysis();
  };
  const rounds = async (count: number, work: (round: number) => unknown) => {
    const times = [];
    for (let round = 0; round < count; round++) times.push(await msOf(() => work(round)));
    return median(times);
  };
  const parseMs = await rounds(3, () => open(text));
  const share = async (what: string, work: (round: number) => unknown) => {
    print(`${what}, against a full parse (40 MB, ${name})`, (100 * (await rounds(ROUNDS, work))) / parseMs, '%', {
      atMost: 5,
    });
  };

  // Each request gets a snapshot of its own, so that it cannot answer from what an earlier one worked out.
  const fresh = async () => {
    const analysis = await log.analysis();
    return { ...analysis, diagnoses: analysis.diagnoses.map((diagnosis) => ({ ...diagnosis })) };
  };
  const position = advance({ line: 0, column: 0 }, text.slice(0, text.lastIndexOf('Layer(CaskConvolution): ') + 26));
  await share('Hover', async () => {
    const analysis = await fresh();
    const piece = await pieceAt({ source: log.source, layout: analysis.log.layout }, position);
    if (!piece || !hover(analysis, piece, position, () => '')) throw new Error('The hover found no layer.');
  });
  await share('Outline', async () => outline(await fresh()));

  let { end } = (await open(text.slice(0, cut))).log;
  await share('Appending 1 KB', async (round) => {
    (log.source as DocumentSource).change(
      spanBetween(end, end),
      text.slice(cut + round * 1024, cut + (round + 1) * 1024),
    );
    log.changed();
    const analysis = await log.analysis();
    withinEditorLimit(rankedProblems(analysis));
    ({ end } = analysis.log);
  });
  log.dispose();
}
