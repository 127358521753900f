// Over half of a verbose log is rows of timings, dozens in a row. Such a series rides on the row before it as plain
// text, so that no stage makes a line, a piece or a record for each.

// Repeats have no bounds, which would make them four times slower. The block of text that is searched has one.
const raw = String.raw;
const HEAD = raw`\[\d\d/\d\d/\d\d\d\d-\d\d:\d\d:\d\d\] \[[VI]\] (?:\[TRT\] )?`;
const NUMBER = raw`\d+(?:\.\d+)?`;
const KERNEL = raw`Tactic Name: \w+ `;
const TACTIC = raw`Tactic: -?\d\w*`;
const LAYER = raw`[\w/.]+(?: \+ [\w/.]+)*`;

const TIMING = raw`(?:${KERNEL})?${TACTIC} Time: ${NUMBER}\n`;
const AVERAGE = raw`Average on \d+ runs - GPU latency: ${NUMBER} ms - Host latency: ${NUMBER} ms \((?:end to end ${NUMBER} ms, )?enqueue ${NUMBER} ms\)\n`;
const MYELIN_TIMING = raw` \(foreignNode\) +\d+(?:, [\da-z_.]*)+,? ?\n`;

/** The last row is left out of a series, like the first: they open and close whatever it is a part of. */
const seriesOf = (first: string, next = first) => raw`${first}((?:\1${next})+)(?=\1${next})`;

/** Each form is so strict that no other record can begin inside it. `\1` is the prefix, which all the rows share. */
const FORMS = [
  seriesOf(TIMING, raw`(?:${TIMING}|${LAYER} Set ${KERNEL}${TACTIC}\n\1${TACTIC} Time: ${NUMBER}\n)`),
  seriesOf(AVERAGE),
  seriesOf(MYELIN_TIMING),
];
const SERIES = new RegExp(`(${HEAD})(?:${FORMS.join('|')})`, 'y');

/** Whole rows of one form, each with the prefix of the row that they follow. */
export interface Series {
  readonly text: string;
  readonly rows: number;
}

/** The series after the row that begins at `offset`. */
export function seriesAfter(text: string, offset: number): Series | undefined {
  SERIES.lastIndex = offset;
  const match = SERIES.exec(text);
  const found = match?.[2] ?? match?.[3] ?? match?.[4];
  if (found === undefined) return undefined;
  let rows = 0;
  for (let end = found.indexOf('\n'); end >= 0; end = found.indexOf('\n', end + 1)) rows++;
  return { text: found, rows };
}
