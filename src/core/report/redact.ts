import { escapeRegExp } from '../model/text';
import { findNames } from './find-names';
import { findSecrets, isOpaque } from './find-secrets';
import { isOrdinaryWord } from './ordinary-words';
import type { Identity, PrivateKind, PrivateText } from './private-text';
import { isImpersonal, spellingsOf } from './spellings';

/** Where two overlap, the first of these is shown. A word that a cut went through leaves only its ellipsis. */
const PLACEHOLDERS = { secret: 'SECRET', address: 'ADDRESS', uuid: 'GPU-UUID', user: 'USER', host: 'HOST', cut: '' };
const PRECEDENCE = Object.keys(PLACEHOLDERS);

/** A version such as 10.16.2.5 looks like an address, but follows a word that says what it is. */
const ADDRESS =
  /(?<!(?:tensorrt|trt|version|\.so)[ :=/.-]{1,3})\b(?:10|127|172|192)(?:(?:\.\d{1,3}){3}\b|(?:\.\d{1,3}){2}\.?(?=…))/gi;
const GPU_UUID = /\bGPU-[\da-f]{8}-[\da-f-]{0,27}/g;
const CUT_WORD = /(?<=…)[\p{L}\p{M}\p{N}]+|(?<![\p{L}\p{M}\p{N}])[\p{L}\p{M}\p{N}]+(?=…)/gu;
const NAME_LABEL =
  /(?:\b(?:user|login|owner|account|host|machine|server)(?:[ _]?name)?["']?(?: ?[:=] ?["']?| ["'])|\b(?:(?:for|as|by|invalid|unknown) user|(?:to|on|from) host|owned by|logged in as|ssh|ping|chown|su) |[@~])$/i;
const SHORTEST_SECRET = 4;
const SHORTEST_PART = 3;
const CONTEXT = 200;

interface Stretch {
  kind: keyof typeof PLACEHOLDERS;
  index: number;
  text: string;
}

type Known = Omit<PrivateText, 'index'>;

export function redact(text: string, identity: Identity): string {
  return redactorFor([text], identity)(text);
}

/** A function that takes names and secrets out of each of `texts`: those of `identity`, and those that any of them gives away. */
export function redactorFor(texts: string[], { users, hosts, secrets = [] }: Identity): (text: string) => string {
  const all = (kind: PrivateKind, values: readonly string[]) => values.map((text) => ({ kind, text }));
  const known = [...all('secret', secrets), ...all('user', users), ...all('host', hosts), ...texts.flatMap(givenAway)]
    .flatMap(({ kind, text }) => all(kind, spellingsOf(kind, text)))
    .filter(
      ({ kind, text }) =>
        kind !== 'secret' || (text.length >= SHORTEST_SECRET && !isOrdinaryWord(text)) || /^\d{6}/.test(text),
    );
  const whole = texts.join('\n').toLowerCase();
  const present = known.filter(({ text }) => whole.includes(text.toLowerCase()));
  const lowerCase = known.map(({ text }) => text.toLowerCase());
  const allSecrets = known.flatMap(({ kind, text }) => (kind === 'secret' ? text : [])).join('\n');

  return (text) => {
    const matches = (kind: Stretch['kind'], pattern: RegExp) =>
      [...text.matchAll(pattern)].map((match) => ({ kind, index: match.index, text: match[0] }));
    return replaceStretches(text, [
      ...givenAway(text),
      ...present.flatMap((value) => mentionsOf(value, text)),
      ...matches('address', ADDRESS),
      ...matches('uuid', GPU_UUID),
      // A rule may quote a part of a secret, without its label and with no sign of the cut.
      ...matches('secret', /[A-Z\d]{8,}/gi).filter((word) => isOpaque(word.text) && allSecrets.includes(word.text)),
      ...matches('cut', /…/g).flatMap(({ index }) => halvesAt(index, text, lowerCase)),
      ...matches('cut', CUT_WORD),
    ]);
  };
}

/** The owner of a home folder is replaced even if it is nobody in particular, so that every such path reads alike. */
function givenAway(text: string): PrivateText[] {
  const names = findNames(text).filter(
    (name) => !isImpersonal(name.text) || (name.kind === 'user' && /[/\\]/.test(text.charAt(name.index - 1))),
  );
  return [...names, ...findSecrets(text)];
}

/** Never inside a longer word or number, and for an ordinary word only where it stands as a name. */
function mentionsOf({ kind, text: value }: Known, text: string): Stretch[] {
  // Some scripts put no spaces between words.
  const isDistinct = (kind === 'secret' && value.length >= 12) || /[\p{sc=Han}\p{sc=Hangul}]/u.test(value);
  const isOrdinary = kind !== 'secret' && isOrdinaryWord(value);
  return [...text.matchAll(new RegExp(escapeRegExp(value), 'giu'))]
    .filter(({ index }) => isDistinct || (isWordEdge(text, index) && isWordEdge(text, index + value.length)))
    .filter(({ index }) => !isOrdinary || standsAsName(text, index, index + value.length))
    .map((match) => ({ kind, index: match.index, text: match[0] }));
}

/** Words also end within `twoWords` and `word2`, and after an escape such as `%2F` or `\n`. */
function isWordEdge(text: string, index: number): boolean {
  if (/(?:%[\dA-F]{2}|\\[nt])$/i.test(text.slice(Math.max(0, index - 3), index))) return true;
  const pair = text.charAt(index - 1) + text.charAt(index);
  return !/^(?:\d\d|[\p{L}\p{M}]{2})$/u.test(pair) || /^\p{Ll}\p{Lu}$/u.test(pair);
}

function standsAsName(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  // `fp16` and `conv1` are not the users `fp` and `conv`.
  if (/\d$/.test(before) || /^\d/.test(after)) return false;
  if (NAME_LABEL.test(before) || /^(?:@|:[~/]|'s\b)/.test(after)) return true;
  const word = [before.split(/[\s="'(,]/).at(-1), text.slice(start, end), after.split(/[\s="'),]/)[0]].join('');
  // One slash between two words, as in `input/output`, is no path.
  return /^(?:[~.]{0,2}|\w:)[/\\]|[/\\][^/\\]{0,200}(?:[/\\]|\.\w)/.test(word);
}

/** Messages are shortened before they get here. These are the ends of known values that touch the ellipsis at `cut`. */
function halvesAt(cut: number, text: string, lowerCase: string[]): Stretch[] {
  const [before, after] = [text.slice(0, cut).toLowerCase(), text.slice(cut + 1).toLowerCase()];
  let [head, tail] = [0, 0];
  for (const value of lowerCase) {
    const start = before.indexOf(value.slice(0, SHORTEST_PART), Math.max(0, before.length - value.length));
    for (let from = start; from >= 0; from = before.indexOf(value.slice(0, SHORTEST_PART), from + 1)) {
      if (value.startsWith(before.slice(from))) head = Math.max(head, before.length - from);
    }
    if (after.length < SHORTEST_PART) continue;
    const opening = after.slice(0, SHORTEST_PART);
    for (let from = value.indexOf(opening); from >= 0; from = value.indexOf(opening, from + 1)) {
      if (after.startsWith(value.slice(from))) tail = Math.max(tail, value.length - from);
    }
  }
  const halves: Stretch[] = [
    { kind: 'cut', index: Math.max(0, cut - head), text: text.slice(Math.max(0, cut - head), cut) },
    { kind: 'cut', index: cut + 1, text: text.slice(cut + 1, cut + 1 + tail) },
  ];
  return halves.filter((half) => half.text !== '');
}

/** In one pass, so that no placeholder is taken for a name. Stretches that overlap become one. */
function replaceStretches(text: string, stretches: Stretch[]): string {
  const merged: { kind: Stretch['kind']; start: number; end: number }[] = [];
  for (const { kind, index, text: part } of stretches.sort((a, b) => a.index - b.index)) {
    const last = merged.at(-1);
    if (last && index < last.end) {
      last.end = Math.max(last.end, index + part.length);
      if (PRECEDENCE.indexOf(kind) < PRECEDENCE.indexOf(last.kind)) last.kind = kind;
    } else {
      merged.push({ kind, start: index, end: index + part.length });
    }
  }
  const pieces = merged.map(
    ({ kind, start }, index) => text.slice(merged[index - 1]?.end ?? 0, start) + PLACEHOLDERS[kind],
  );
  return pieces.join('') + text.slice(merged.at(-1)?.end ?? 0);
}
