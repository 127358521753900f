import { create } from 'mutative';
import { diagnose } from './diagnosis/diagnose';
import { sight } from './readers/sight';
import type { Analysis, Diagnosis } from './model/problem';
import type { Log, Run } from './model/run';
import { extendTo, type Position } from './model/span';
import { tick } from './readers/clock';
import { dispatch } from './readers/dispatch';
import { Interner } from './readers/interner';
import { Reading } from './readers/reading';
import { placeInRun } from './readers/runs';
import { createState } from './readers/state';
import { unpack, type RecordBatch } from './records/batch';
import type { LogRecord } from './records/record';
import { Splitter } from './records/splitter';

/** The core's one entry: text goes in, in chunks of any size, and an analysis can be had at any time. */
export class Analyzer {
  private readonly splitter = new Splitter();
  private readonly interner = new Interner();
  private readonly reading = new Reading(createState(), this.interner);
  /** Runs that later text can no longer change are diagnosed once. */
  private readonly settled = new WeakMap<Run, Diagnosis>();
  private recordsEnd: Position | undefined;

  push(chunk: string): void {
    this.splitter.push(chunk, (record) => {
      read(this.reading, record);
    });
  }

  /** Instead of `push`, for a caller that runs the splitter in another thread. `end` is where the text has got to. */
  pushRecords(batch: RecordBatch, end: Position): void {
    unpack(batch, (record) => {
      read(this.reading, record);
    });
    this.recordsEnd = end;
  }

  /**
   * Analyses the text so far, and changes nothing: the records that are still held back are read into a
   * copy-on-write draft. `ended` says that no more text is expected.
   */
  snapshot({ ended }: { ended: boolean }): Analysis {
    const state = create(this.reading.state, (draft) => {
      const reading = new Reading(draft, this.interner);
      this.splitter.peek(ended, (record) => {
        read(reading, record);
      });
    });
    const runs = state.log.runs.filter((run) => run.hasTensorRT);
    const log: Log = { ...state.log, runs, end: this.recordsEnd ?? this.splitter.end };
    return diagnose(log, { ended, settled: this.settled, open: this.reading.run });
  }
}

function read(reading: Reading, record: LogRecord): void {
  const { counts, omitted } = reading.state.log;
  if (record.kind === 'overflow') {
    omitted.characters += record.text.length;
    return;
  }
  counts.records++;
  if (record.joined) {
    counts.joined++;
    counts.longestJoined = Math.max(counts.longestJoined, record.column);
  }
  if (record.coloured) counts.coloured++;

  reading.record = record;
  placeInRun(reading);
  const { run, cursor } = reading;
  const isAfterVerdict = run.verdict !== undefined;
  const time = record.prefix?.time;
  if (time !== undefined && time !== cursor.time && !isAfterVerdict) tick(reading, time);

  const isRead = !isAfterVerdict && dispatch(reading);
  const isSighted = sight(reading, isRead);
  if (!isRead && !isSighted) counts.unclassified++;

  // Text that nothing recognises, such as prose below a pasted log, is no part of the run.
  if (!(isRead || isSighted || (record.prefix && !isAfterVerdict))) return;
  extendTo(reading.run.span, record);
  if (reading.phase && !reading.run.verdict) extendTo(reading.phase.span, record);
  reading.run.lastRecord.line = record.line;
  reading.run.lastRecord.column = record.column;
}
