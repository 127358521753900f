import { unique } from '../model/collections';
import type { Wrapper, WrapperField } from '../model/layout';
import { withoutNumbers } from '../model/text';
import { isStampedAt, landmarkIn, marginEnd, type Landmark } from './landmarks';
import type { Line } from './line';
import { readPrefix } from './prefixes';
import { readStarter } from './starters';
import { formOf, headWith, isChannel, shapeOf, type Shape } from './wrapper-shape';
import { WrapperSet } from './wrappers';

const MOST_WRAPPERS = 64;
const MOST_CANDIDATES = 24;
/** Two lines that show a wrapper are at most this far apart. */
const NEAR_LINES = 40;
/** A rising number with more values than this is a counter or a clock, unless each value begins with the same message. */
const MOST_RISING_LABELS = 3;
const FEWEST_PROSE_LINES = 4;
const LEVEL_NAME = /^(?:critical|fatal|error|warning|warn|info|verbose|debug|trace)$/i;

/** A line that has a landmark, with the shape of what stands before that. */
interface Sign {
  index: number;
  kind: Landmark['kind'];
  shape: Shape | undefined;
  /** Whether the line also reads as beginning with an application's own prefix. */
  isDoubtful: boolean;
}

/** A line that has a shape, with its names and its own text. */
interface Sample {
  index: number;
  names: string[];
  rest: string;
}

/** The known wrappers, and those that these lines show: whatever stands before a landmark, line after line. */
export function learnWrappers(lines: readonly Line[], known: WrapperSet): WrapperSet {
  if (!lines.some((line) => isSurprise(line, known))) return known;
  const signs = lines.flatMap((line, index) => signIn(line, index) ?? []);
  const patterns = unique(signs.flatMap(({ shape }) => shape?.pattern ?? [])).slice(0, MOST_CANDIDATES);
  const wrappers = new Map(known.all.map((wrapper) => [wrapper.pattern, wrapper]));
  for (const pattern of patterns) {
    const own = signs.filter(({ shape }) => shape?.pattern === pattern);
    const forms = formsIn(own.map(({ shape }) => shape?.names ?? []));
    const old = wrappers.get(pattern);
    if (old) {
      wrappers.set(pattern, { pattern, fields: old.fields.map((field, index) => withForms(field, forms[index])) });
    } else if (wrappers.size < MOST_WRAPPERS) {
      const samples = samplesOf(pattern, forms, lines);
      if (standsLineAfterLine(pattern, samples, own, signs))
        wrappers.set(pattern, { pattern, fields: fieldsOf(samples, forms) });
    }
  }
  return new WrapperSet([...wrappers.values()].sort((a: Wrapper, b: Wrapper) => b.pattern.length - a.pattern.length));
}

/** Whether the line has something before its landmark that no known wrapper accounts for. */
function isSurprise({ text, isFirstPart }: Line, known: WrapperSet): boolean {
  if (!isFirstPart || isStampedAt(text, 0)) return false;
  const start = marginEnd(text, known.lengthIn(text));
  if (isStampedAt(text, start)) return false;
  const rest = text.slice(start);
  const offset = landmarkIn(rest)?.offset ?? 0;
  return offset > 0 && shapeOf(rest.slice(0, offset)) !== undefined;
}

function signIn({ text, isFirstPart }: Line, index: number): Sign | undefined {
  const own = text.slice(marginEnd(text, 0));
  const landmark = isFirstPart ? landmarkIn(own) : undefined;
  if (!landmark) return undefined;
  const { offset, kind } = landmark;
  if (offset === 0 || readStarter(own)) return { index, kind, shape: undefined, isDoubtful: false };
  const shape = shapeOf(own.slice(0, offset));
  const isDoubtful = kind !== 'prefix' && readPrefix(own) !== undefined;
  // A time and a name before a level are that logger's own.
  const isLogger =
    isDoubtful && shape !== undefined && shape.hasClock && shape.names.length > 0 && kind === 'other-logger';
  return shape && !isLogger ? { index, kind, shape, isDoubtful } : undefined;
}

/** For each field, the forms of its values. One that has a new form on most lines, as an id does, can be anything. */
function formsIn(rows: string[][]): WrapperField['forms'][] {
  return (rows[0] ?? []).map((_, index) => {
    const forms = unique(rows.map((names) => formOf(names[index] ?? '')));
    return forms.length > 8 && forms.length > rows.length / 2 ? undefined : forms;
  });
}

function withForms(field: WrapperField, forms: WrapperField['forms']): WrapperField {
  return field.forms && forms ? { ...field, forms: unique([...field.forms, ...forms]).slice(0, 1000) } : field;
}

function samplesOf(pattern: string, forms: WrapperField['forms'][], lines: readonly Line[]): Sample[] {
  return lines.flatMap(({ text }, index) => {
    const own = text.slice(marginEnd(text, 0));
    const head = headWith(pattern, own);
    const isKnown = head?.names.every((name, field) => forms[field]?.includes(formOf(name)) ?? true);
    return head && isKnown ? { index, names: head.names, rest: own.slice(head.length).trimStart() } : [];
  });
}

function standsLineAfterLine(pattern: string, samples: Sample[], own: Sign[], signs: Sign[]): boolean {
  // What may be a logger's own prefix is a wrapper only if it also stands before text without a level.
  const hasPlainLine = samples.some(({ rest }) => rest !== '' && !readPrefix(rest) && !landmarkIn(rest));
  if (own.every(({ isDoubtful }) => isDoubtful) && !hasPlainLine) return false;
  const isProse = own.every(({ shape }) => shape?.isProse);
  if (isProse && (own.length * 2 <= signs.length || samples.length < FEWEST_PROSE_LINES)) return false;
  // torchrun wraps only tracebacks. Otherwise a record without it in between shows that it is the program's own text.
  const isOnTracebacks = own.some(({ kind }) => kind === 'starter');
  const bare = signs.filter(
    ({ kind, shape }) => kind === 'prefix' && shape?.pattern !== pattern && pattern.startsWith(shape?.pattern ?? ''),
  );
  return samples.some(({ index }, at) => {
    const next = samples[at + 1]?.index ?? Infinity;
    return (
      next - index <= NEAR_LINES && (isOnTracebacks || !bare.some((sign) => sign.index > index && sign.index < next))
    );
  });
}

/** A field that changes on every line is a counter, and one that takes a few values labels a process. */
function fieldsOf(samples: Sample[], forms: WrapperField['forms'][]): WrapperField[] {
  const valuesOf = (field: number) => samples.map(({ names }) => names[field] ?? '');
  const countOf = (fields: number[]) =>
    new Set(samples.map(({ names }) => fields.map((field) => names[field]).join(' '))).size;
  // Names beside a level are those of loggers, which one process has many of.
  const isLogger = forms.some((_, field) => valuesOf(field).every((value) => LEVEL_NAME.test(value)));
  const labels: number[] = [];
  for (const field of isLogger ? [] : [...forms.keys()].sort((a, b) => countOf([a]) - countOf([b]))) {
    const values = valuesOf(field);
    const count = countOf([...labels, field]);
    const isWord = forms[field]?.every((form) => /\p{L}/u.test(form)) === true;
    const isRepeated = count <= Math.max(samples.length / 2, Math.min(samples.length - 1, 8)) || (isWord && count <= 8);
    if (forms[field] && isRepeated && !values.every(isChannel) && !risesSteadily(values, samples)) labels.push(field);
  }
  return forms.map((own, field) => ({ role: labels.includes(field) ? 'label' : 'noise', forms: own }));
}

/** Ranks that print one after the other rise too, but each begins as the one before did. */
function risesSteadily(values: string[], samples: Sample[]): boolean {
  const numbers = values.map((value) => Number(/\d{1,15}$/.exec(value)?.[0]));
  if (!numbers.every((number, index) => number >= (numbers[index - 1] ?? number))) return false;
  const firsts = samples.filter((_, index) => numbers[index] !== numbers[index - 1]);
  const beginsAlike =
    unique(firsts.map(({ rest }) => withoutNumbers(rest).slice(0, 60))).length === 1 && firsts.length < samples.length;
  return firsts.length > MOST_RISING_LABELS && !beginsAlike;
}
