import type { Values } from '../model/occurrence';
import { startsWith } from '../model/text';
import { isFatalKind, type LogRecord } from '../records/record';
import { CRASH_REPORTS, EXIT_REPORTS, KILL_REPORTS, MAY_BE_REPORT } from './families/launchers';
import { unknownRules } from './families/unknown';
import { LiteralIndex, literalsOf, type Literal } from './literals';
import type { MessageRule } from './rule';
import { MESSAGE_RULES } from './catalogue';

export interface Match {
  rule: MessageRule;
  values: Values;
  isTrailer: boolean;
  pattern?: RegExp;
}

/** Longer than the longest fused Torch name seen, and short enough that no pattern can be slow on it. */
const MATCHED_LENGTH = 16_384;
/** What the ONNX parser puts before a message: `ModelImporter.cpp:726: `. */
const SOURCE_TAG = /^[\w/.]{1,120}\.cpp:\d+: /;

interface Pattern {
  literals: Literal[];
  expression: RegExp;
}

interface Matcher {
  rule: MessageRule;
  patterns: Pattern[];
  trailers: Pattern[];
}

const patternOf = (expression: RegExp): Pattern => ({ literals: literalsOf(expression), expression });

const index = new LiteralIndex();

const MATCHERS = MESSAGE_RULES.map((rule): Matcher => ({
  rule,
  patterns: rule.patterns.map(patternOf),
  trailers: (rule.trailers ?? []).map(patternOf),
}));

/** By first character. */
const quietRules: ({ start: string; matcher: Matcher }[] | undefined)[] = new Array<undefined>(128).fill(undefined);
for (const matcher of MATCHERS) {
  for (const start of matcher.rule.quietStarts ?? []) (quietRules[start.charCodeAt(0)] ??= []).push({ start, matcher });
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
  if (!isRead && !record.prefix?.frontEnd && launcherReportIn(record)) return matchAny(record);

  const { text } = record;
  const quiet = quietRules[text.charCodeAt(0) & 127];
  if (!quiet) return undefined;
  for (const { start, matcher } of quiet) {
    const last = start.length - 1;
    if (last < text.length && text.charCodeAt(last) === start.charCodeAt(last) && startsWith(text, start)) {
      const message = text.slice(0, MATCHED_LENGTH);
      index.load(message);
      return matchRule(matcher, message);
    }
  }
  return undefined;
}

const LAUNCHER_REPORTS = [...KILL_REPORTS, ...CRASH_REPORTS, ...EXIT_REPORTS].map(patternOf);

/** What a launcher says of a process that ended badly, if the record is such a report. */
export function launcherReportIn({ prefix, text }: LogRecord): Values | undefined {
  // A launcher may log a death as mere information, but TensorRT is no launcher.
  if (prefix?.level === 'verbose' || (prefix?.level === 'info' && prefix.frontEnd)) return undefined;
  const start = text.slice(0, MATCHED_LENGTH);
  if (!MAY_BE_REPORT.test(start)) return undefined;
  index.load(start);
  return firstMatch(LAUNCHER_REPORTS, start)?.values;
}

/** `index` must have been loaded with the text, or with one that holds it. */
function firstMatch(patterns: Pattern[], text: string): Pick<Match, 'values' | 'pattern'> | undefined {
  for (const { literals, expression } of patterns) {
    const match = index.holdsAny(literals) ? expression.exec(text) : null;
    if (match) return { values: { ...match.groups }, pattern: expression };
  }
  return undefined;
}

/** The record after a run's end is asked about twice: whether it begins another run, and what it says. */
let latest: { record: LogRecord; match: Match | undefined } | undefined;

function matchAny(record: LogRecord): Match | undefined {
  if (latest?.record !== record) latest = { record, match: firstRuleFor(record) };
  return latest.match;
}

function firstRuleFor(record: LogRecord): Match | undefined {
  const whole = record.text.slice(0, MATCHED_LENGTH);
  const message = messageOf(record);
  index.load(whole);
  const hasTag = message.length < whole.length;
  for (const matcher of MATCHERS) {
    const match = matchRule(matcher, message) ?? (hasTag ? matchRule(matcher, whole) : undefined);
    if (!match) continue;
    // An exception ends the program, whatever harmless words it quotes.
    const { role, code } = match.rule;
    const isHarmless = (role === 'advice' || role === 'noise') && code !== 'interrupted';
    if (!(isHarmless && isFatalKind(record.kind))) return match;
  }
  return undefined;
}

function matchRule({ rule, patterns, trailers }: Matcher, text: string): Match | undefined {
  const found = firstMatch(patterns, text);
  if (found) return { rule, ...found, isTrailer: false };
  const added = firstMatch(trailers, text);
  return added && { rule, ...added, isTrailer: true };
}

function unknownRule({ kind, prefix, text }: LogRecord): MessageRule {
  if (kind === 'exception' || kind === 'logged-exception') return unknownRules.exception;
  const isTensorRTs = prefix?.frontEnd !== undefined || /Error Code:? \d+:/.test(text);
  if (prefix?.level === 'warning') return isTensorRTs ? unknownRules.warning : unknownRules.applicationWarning;
  return isTensorRTs ? unknownRules.error : unknownRules.applicationError;
}
