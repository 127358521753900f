import type { FrontEnd } from '../model/run';
import { unpackVersion } from '../model/version';

export interface Banner {
  event: 'running' | 'passed' | 'failed';
  frontEnd: FrontEnd;
  version?: string;
  command?: string;
}

const SAMPLE_BANNER =
  /^&&&& (RUNNING|PASSED|FAILED|WAIVED) TensorRT[\w-]*\.(\S+)(?: \[TensorRT[\w-]* v(\d+)\])?(?: \[b\d+\])?(?: # (.*))?/;
const POLYGRAPHY_BANNER = /^(RUNNING|PASSED|FAILED) \| (?:Runtime: \S+ \| )?Command: (.*)/;

const eventOf = (word: string) => (word === 'RUNNING' ? 'running' : word === 'FAILED' ? 'failed' : 'passed');

/** The opening or closing banner of trtexec, a sample or Polygraphy. */
export function bannerIn(text: string): Banner | undefined {
  const [, word, program, digits = '', command] = SAMPLE_BANNER.exec(text) ?? [];
  if (word) {
    const frontEnd = program === 'trtexec' ? 'trtexec' : 'sample';
    return { event: eventOf(word), frontEnd, version: unpackVersion(digits), command };
  }
  const [, result, line] = POLYGRAPHY_BANNER.exec(text) ?? [];
  return result ? { event: eventOf(result), frontEnd: 'polygraphy', command: line } : undefined;
}

/** A tuner and `polygraphy debug` mark where each of their child runs begins and ends. */
export const CHILD_BEGINS = /^(?:&&&& TASK_BEGIN|Running check command: )/;
export const CHILD_ENDS = /^(?:&&&& TASK_(?:END|ABORT)|(?:PASSED|FAILED) \| Iteration )/;
