import { LIMITS } from '../model/limits';
import { copySpan } from '../model/span';
import type { Reader } from './reader';

export const tracebackReaders: Reader[] = [
  { starts: 'Traceback (most recent call last)', phase: 'traceback' },
  {
    starts: 'File "',
    pattern: /^File "([^"]+)", line (\d+)(?:, in (\S+))?/,
    read(run, record, path, line, name) {
      if (!run.budget.admits(run.frames, LIMITS.framesPerRun)) return;
      run.frames.push({
        span: copySpan(record),
        path: run.intern(path),
        line: Number(line),
        function: name ? run.intern(name) : undefined,
      });
    },
  },
];
