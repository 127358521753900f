import { isOrdinaryWord } from './ordinary-words';
import { captured, type PrivateText } from './private-text';

const raw = String.raw;

/** To its closing quote, which a cut may have taken, or else to the next space. */
const VALUE = raw`(?:[bur]?(?<quote>\\?["'\x60])(?<quoted>(?:(?!\k<quote>)(?:\\.|[^\n\\])){0,2000})|(?<bare>\S{1,4000}))`;
const LABEL_WORD = raw`(?:token|secret|pass(?:w(?:or)?d|phrase|code)?|pwd?|cred(?:ential)?s?|auth(?:orization)?|cookie|sig(?:nature)?|key|pat|sas|jwt|session|login)`;
const LABELLED = new RegExp(
  raw`${LABEL_WORD}(?:[_\-]?(?:id|value|str|b64|base64|\d{1,3}))?(?![a-z\d\-])(?<=(?<label>(?:\b(?:api|access|secret|private|license) )?[\w.\-]{1,80}))(?<tail>(?:_[a-z\d]{1,20}){0,3})(?![\w\-])` +
    raw`(?=(?<joint>\\?["']?\]?[ \t]{0,40}(?:=>|:=|=(?!=)|:(?!:))[ \t]{0,40}|["'], ?|>| (?:is|was) |[ \t]{1,8})${VALUE})`,
  'dgi',
);
/** Labels whose value is a secret whatever it looks like. A bare `key` or `pass` may be a dictionary's or a compiler's. */
const PLAIN_LABEL =
  /(?:token|secret|passw(?:or)?d|passphrase|passcode|credentials?|authorization|cookie|(?:^|[ _.-])(?:jwt|sas|creds?)|(?:api|access|secret|private|licen[cs]e|auth|account|app|client|master|encryption|signing|subscription|model|encoded|ngc|tlt|tao)[ _.-]?key|^--?(?:key|pass|pwd?|auth)|(?:db|user|admin|proxy|smtp|ftp|ssh)[_.-]?(?:pass|pwd?))(?:[_-]?(?:id|value|str|b64|base64|\d{1,3}))?$/i;
const PLAIN_VARIABLE = /_(?:KEY|PASS|PWD?|PAT|AUTH)$|^(?:KEY|PASS|Pwd|pwd|pw)$/;
/** A language model's tokens, and a parser's. */
const WORD_TOKEN =
  /(?:^|[_.-])(?:eos|bos|pad|unk|sep|cls|mask|stop|start|end|max|num|per|first|next|last)[_-]?token|token[_-]?id$/i;
/** `API_KEY_PROD` is a key, and `API_KEY_FILE` is not. */
const ABOUT_A_SECRET = /_(?:file|path|dir|url|name|type|len|length|size|count|limit|ids|cache|dim|sock)$/i;
const JUDGED_LENGTH = 64;
const NO_VALUE = /^(?:none|null|nil|true|false|undefined|\*+|\$\{?[A-Z_]+\}?)$/i;

/** Each has the group `secret`. */
const FORMS = [
  // A key block, of which only the first line has to be there.
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n){0,4}(?<secret>(?:[\w\s+/=\\:,]|-(?!--)){1,7000})/dg,
  // A password in a URL may hold `@` and `/` itself. Digits before a `/` are a port.
  /:\/\/[^\s/:]{0,200}:(?!\d{1,5}(?:[/?#\s]|$))(?<secret>[^\s"]{1,500})@/dg,
  /:\/\/[^\s/:]{0,200}:(?!\d{1,5}[/?#])(?<secret>[^\s"@]{1,500})…/dg,
  /:\/\/(?<secret>[^\s/:@]{20,500})@/dg,
  /\b(?:Bearer|bearer|Basic(?= [\w+/]{0,500}[\d=])) (?<secret>[\w.~+/=-]{6,4000})/dg,
  /\b(?:[Aa]uthorization|AUTHORIZATION|[Cc]ookie)\\?["']?[:=] ?\\?["']?(?<secret>[^\n"'\\]{1,4000})/dg,
  // Issuers begin their keys with a mark, so that they can be found.
  /\b(?<secret>(?:hf_|gh[pousr]_|github_pat_|glpat-|nvapi-|[sr]k[-_]|xox[a-z]-|AIza|ya29\.|pypi-|npm_|dckr_pat_)(?=[\w-]{0,60}[A-Za-z\d]{12})[\w-]{16,500}|A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,2000}\.[\w.-]{1,4000})/dg,
  // One letter is a label only to the program that defines it.
  /\b(?:sshpass|mysql\w{0,8}|login)(?: \S{1,200}){0,8}? -p ?["']?(?<secret>[^\s"']{1,500})/dg,
  /\b(?:tao|tlt)[\w-]{0,20}(?: \S{1,200}){0,30}? -k ["']?(?<secret>[^\s"']{1,500})/dg,
  / (?:-u|--user|--proxy-user)[ =]["']?[^\s:]{1,200}:(?<secret>[^\s"']{1,500})/dg,
];
const QUERY_VALUE = /[?&](?:amp;)?[\w.-]{1,60}=(?<secret>[^\s&"'<>)]{8,4000})/dg;
/** Words of one case, such as the names of kernels, are long too. */
const LONG_WORD = /(?<![\w+/-])(?=[\w+/-]{0,40}[A-Z])[\w+/-]{20,4000}={0,2}/g;

/** The secrets in a text, by their form and by what labels them. */
export function findSecrets(text: string): PrivateText[] {
  const secretsIn = (pattern: RegExp) =>
    [...text.matchAll(pattern)].flatMap((match) => captured(match, 'secret', 'secret'));
  return [
    ...[...text.matchAll(LABELLED)].flatMap(labelledSecret),
    ...FORMS.flatMap(secretsIn),
    // Whatever a signed URL calls its signature.
    ...secretsIn(QUERY_VALUE).filter((value) => isOpaque(value.text)),
    ...[...text.matchAll(LONG_WORD)].flatMap(randomParts),
  ];
}

function labelledSecret(match: RegExpMatchArray): PrivateText[] {
  const { label = '', tail, joint = '', quoted } = match.groups ?? {};
  const [value] = captured(match, quoted === undefined ? 'bare' : 'quoted', 'secret');
  if (!value) return [];
  if (tail && (ABOUT_A_SECRET.test(tail) || !/^[A-Z\d_]+$|(?:secret(?:_key)?|password)$/.test(label))) return [];
  const isInQuery = /[?&]/.test(match.input?.[(match.indices?.groups?.label?.[0] ?? 0) - 1] ?? '');
  const text = quoted ?? withoutEnding(value.text, isInQuery ? '&' : joint === '>' ? '<' : ' ');
  if (!text || NO_VALUE.test(text) || WORD_TOKEN.test(label)) return [];

  const isPlain =
    PLAIN_LABEL.test(label) || PLAIN_VARIABLE.test(label) || (isInQuery && /^(?:key|sig)|signature$/i.test(label));
  const isAssigned = /[:=>]/.test(joint) || (label.startsWith('-') && !text.startsWith('-'));
  const isMeasure = /token$/i.test(label) && /^[\d.]{1,7}[a-z]{0,2}$/.test(text);
  // In a sentence, the word after "password" is more often "is" or "expired".
  const standsOut = /^ (?:is|was) $/.test(joint)
    ? !isOrdinaryWord(text)
    : !joint.includes(',') && (quoted !== undefined || /^(?=.{0,99}\d).{6}/.test(text));
  return (isPlain && !isMeasure && (isAssigned || standsOut)) ||
    (isOpaque(text.slice(0, JUDGED_LENGTH)) && !/^(?:[~/]|0x)/.test(text))
    ? [{ ...value, text }]
    : [];
}

/** A value without what closes the sentence, the list or the string around it. */
function withoutEnding(value: string, stop: string): string {
  const [text = ''] = value.split(stop);
  let end = text.length;
  while (end > 0 && `.,;)]}"'\`\\`.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Whether it holds a stretch of letters and digits that is neither a word nor a word with a number. */
export function isOpaque(text: string): boolean {
  if (/[\da-f]{8}(?:-[\da-f]{4}){3}-/i.test(text)) return true;
  return (text.match(/[A-Z\d%+]{8,}/gi) ?? []).some(
    (part) => part.length >= 24 || (part.match(/\d+/g) ?? []).length > 1,
  );
}

/** A key with slashes in it, or a key that is a part of a path. */
function randomParts({ 0: word, index }: RegExpExecArray): PrivateText[] {
  if (isRandom(word)) return [{ kind: 'secret', text: word, index }];
  if (word.startsWith('_Z')) return [];
  return [...word.matchAll(/[A-Z\d+]{20,}/gi)]
    .filter(([part]) => isRandom(part))
    .map((part) => ({ kind: 'secret', text: part[0], index: index + part.index }));
}

/** Random text mixes both cases and digits evenly, and unlike a name it has few syllables. `_Z` begins a C++ symbol. */
function isRandom(word: string): boolean {
  if (word.startsWith('_Z') || !/\d/.test(word)) return false;
  const shareOf = (pattern: RegExp) => (word.match(pattern) ?? []).join('').length / word.length;
  return (
    shareOf(/[_/-]/g) <= 0.1 &&
    shareOf(/[A-Z]/g) >= 0.15 &&
    shareOf(/[a-z]/g) >= 0.15 &&
    shareOf(/[A-Z][a-z]{2,}|[a-z]{4,}|[A-Z]{6,}|0x[\da-f]{8,}/g) < 0.6
  );
}
