import { LIMITS } from '../model/limits';
import type { Reader } from './reader';

export const tracebackReaders: Reader[] = [
  { starts: 'Traceback (most recent call last)', phase: 'traceback' },
  {
    starts: 'File "',
    pattern: /^File "([^"]+)", line (\d+)(?:, in (\S+))?/,
    read(reading, path, line, name) {
      const { frames } = reading.run;
      if (reading.isFull(frames, LIMITS.framesPerRun)) return;
      frames.push({
        span: reading.span(),
        path: reading.intern(path),
        line: Number(line),
        function: name ? reading.intern(name) : undefined,
      });
    },
  },
];
