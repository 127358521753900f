import type { RecordKind } from './record';

/** Unprefixed text that is known to begin a record, even in the middle of a line. */
export interface Starter {
  kind: RecordKind;
  /** A cheap regular expression for how it begins. With under three characters after its space, all searches take twice as long. */
  anchor: string;
  pattern: RegExp;
  /** What may not stand right before it in the middle of a line. */
  notAfter?: RegExp;
  /** Where it ends when line breaks were lost. */
  endsBefore?: RegExp;
}

/** A launcher names the process first, and its whole line is one report. */
const IN_A_REPORT = /(?:\d: |\()$/;

export const STARTERS: Starter[] = [
  { kind: 'message', anchor: '&&&& (?:RUNNING|PASSED|FAILED)', pattern: /^&&&& [A-Z]{6}/ },
  { kind: 'row', anchor: String.raw`Layer\(`, pattern: /^Layer\(\w{1,60}\): /, notAfter: /\w$/ },
  {
    kind: 'row',
    anchor: String.raw`Name:(?<!(?:Tactic|\{)\sName:)`,
    pattern: /^Name: .+?, LayerType: /,
    notAfter: /\S$/,
  },
  { kind: 'message', anchor: 'Module_id', pattern: /^Module_id \d+ Severity/ },
  { kind: 'message', anchor: 'NVMEDIA_DLA', pattern: /^NVMEDIA_DLA : / },
  { kind: 'crash', anchor: 'Cuda failure', pattern: /^Cuda failure/ },
  { kind: 'message', anchor: 'Unsupported ONNX data', pattern: /^Unsupported ONNX data type/ },
  { kind: 'traceback', anchor: String.raw`Traceback \(most`, pattern: /^Traceback \(most recent call last\)/ },
  {
    kind: 'frame',
    anchor: 'File "[^"]..',
    pattern: /^File "[^"]{1,1000}", line \d/,
    endsBefore: /(?<= )[\w.]{0,200}(?:Error|Exception|Interrupt)(?=: |\s*$)/,
  },
  { kind: 'crash', anchor: 'terminate called', pattern: /^terminate called/ },
  { kind: 'crash', anchor: 'Segmentation fault', pattern: /^Segmentation fault/, notAfter: IN_A_REPORT },
  {
    kind: 'crash',
    anchor: String.raw`Aborted \(core`,
    pattern: /^Aborted(?: \(core dumped\)|\s*$)/,
    notAfter: IN_A_REPORT,
  },
  { kind: 'crash', anchor: 'Killed', pattern: /^Killed\s*$/, notAfter: /(?:\S|\d: )$/ },
];

export function readStarter(text: string): Starter | undefined {
  return STARTERS.find((starter) => starter.pattern.test(text));
}
