import type { Line } from './line';

// Windows PowerShell makes an error record of the first line that a program writes to standard error:
//
//   trtexec.exe : the line
//   At line:1 char:1
//   + trtexec.exe --onnx=model.onnx 2>&1
//   + ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//       + CategoryInfo          : NotSpecified: (the line:String) [], RemoteException
//       + FullyQualifiedErrorId : NativeCommandError

const LAST_ROW = /^ {0,8}\+ FullyQualifiedErrorId : NativeCommandError/;
const CATEGORY_ROW = /^ {0,8}\+ CategoryInfo /;
/** The category may be wrapped over a few rows. */
const MOST_CATEGORY_ROWS = 5;
const PROGRAM = /^[\w.][^\s:]{0,200}(?::\\\S{1,200})? : /;

/** The rows without that decoration, or undefined if they have none. */
export function withoutDecoration(rows: readonly Line[]): Line[] | undefined {
  const isLast = ({ text }: Line) => text.length < 80 && text.charCodeAt(0) <= 0x2b && LAST_ROW.test(text);
  if (!rows.some(isLast)) return undefined;
  const kept: Line[] = [];
  for (const row of rows) {
    if (isLast(row)) kept.length = startOfDecoration(kept);
    else kept.push(row);
  }
  return kept;
}

function startOfDecoration(rows: Line[]): number {
  const category = rows.findLastIndex(
    ({ text }, index) => index >= rows.length - MOST_CATEGORY_ROWS && CATEGORY_ROW.test(text),
  );
  const end = category < 0 ? rows.length : category;
  let start = end;
  while (rows[start - 1]?.text.startsWith('+ ')) start--;
  // The row above the quoted command says where that stands, in the user's language.
  return start < end && start > 0 ? start - 1 : start;
}

/** The length of the program's name before its first line. */
export function programLength(text: string): number {
  return PROGRAM.exec(text)?.[0].length ?? 0;
}
