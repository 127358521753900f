import { stringify } from 'csv-stringify/browser/esm/sync';

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function toCsv(rows: Cell[][]): string {
  const inert = (cell: Cell) => (typeof cell === 'string' && /^[=+\-@\t\r＝＋－＠]/.test(cell) ? `'${cell}` : cell);
  return stringify(rows.map((row) => row.map(inert)));
}
