import type { Values } from '../model/occurrence';
import { startsWith } from '../model/text';
import { isFatalKind, type LogRecord } from '../records/record';
import { CRASH_REPORTS, EXIT_REPORTS, KILL_REPORTS, MAY_BE_REPORT } from './families/launchers';
import { unknownRules } from './families/unknown';
import type { MessageRule } from './rule';
import { MESSAGE_RULES } from './catalogue';

export interface Match {
  rule: MessageRule;
  values: Values;
  isTrailer: boolean;
}

/** Longer than the longest fused Torch name seen, and short enough that no pattern can be slow on it. */
const MATCHED_LENGTH = 16_384;
/** What the ONNX parser puts before a message: `ModelImporter.cpp:726: `. */
const SOURCE_TAG = /^[\w/.]{1,120}\.cpp:\d+: /;

/** By first character. */
const quietRules: ({ start: string; rule: MessageRule }[] | undefined)[] = new Array<undefined>(128).fill(undefined);
for (const rule of MESSAGE_RULES) {
  for (const start of rule.quietStarts ?? []) (quietRules[start.charCodeAt(0)] ??= []).push({ start, rule });
}

export function messageOf(record: LogRecord): string {
  return record.text.slice(0, MATCHED_LENGTH).replace(SOURCE_TAG, '');
}

/** The rule that knows a record. Info and verbose records, which are nearly all of a log, meet only the rules that ask for them. */
export function matchRecord(record: LogRecord, isRead: boolean): Match | undefined {
  const level = record.prefix?.level;
  const isLoud = level === 'error' || level === 'warning' || isFatalKind(record.kind);
  if (isLoud) return matchAny(record) ?? { rule: unknownRule(record), values: {}, isTrailer: false };
  // A line of source code in a traceback may quote any message.
  if (record.kind === 'source') return undefined;
  if (level === undefined && !isRead) return matchAny(record);

  const { text } = record;
  const quiet = quietRules[text.charCodeAt(0) & 127]?.find(
    ({ start }) => text[1] === start[1] && startsWith(text, start),
  );
  return quiet && matchRule(quiet.rule, text.slice(0, MATCHED_LENGTH));
}

const LAUNCHER_REPORTS = [...KILL_REPORTS, ...CRASH_REPORTS, ...EXIT_REPORTS];

/** What a launcher says of a process that ended badly, if the record is such a report. */
export function launcherReportIn({ prefix, text }: LogRecord): Values | undefined {
  if (prefix?.level === 'info' || prefix?.level === 'verbose') return undefined;
  const start = text.slice(0, MATCHED_LENGTH);
  return MAY_BE_REPORT.test(start) ? firstMatch(LAUNCHER_REPORTS, start) : undefined;
}

function firstMatch(patterns: RegExp[], text: string): Values | undefined {
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return { ...match.groups };
  }
  return undefined;
}

function matchAny(record: LogRecord): Match | undefined {
  const whole = record.text.slice(0, MATCHED_LENGTH);
  const message = messageOf(record);
  for (const rule of MESSAGE_RULES) {
    const match = matchRule(rule, message) ?? (message === whole ? undefined : matchRule(rule, whole));
    // An exception ends the program, whatever harmless words it quotes.
    const isHarmless = (rule.role === 'advice' || rule.role === 'noise') && rule.code !== 'interrupted';
    if (match && !(isHarmless && isFatalKind(record.kind))) return match;
  }
  return undefined;
}

function matchRule(rule: MessageRule, text: string): Match | undefined {
  const values = firstMatch(rule.patterns, text);
  if (values) return { rule, values, isTrailer: false };
  const added = rule.trailers && firstMatch(rule.trailers, text);
  return added && { rule, values: added, isTrailer: true };
}

function unknownRule({ kind, prefix, text }: LogRecord): MessageRule {
  if (kind === 'exception' || kind === 'logged-exception') return unknownRules.exception;
  const isTensorRTs = prefix?.frontEnd !== undefined || /Error Code:? \d+:/.test(text);
  if (prefix?.level === 'warning') return isTensorRTs ? unknownRules.warning : unknownRules.applicationWarning;
  return isTensorRTs ? unknownRules.error : unknownRules.applicationError;
}
