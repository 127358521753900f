import { isOrdinaryWord } from './ordinary-words';
import { captured, type PrivateText } from './private-text';

const raw = String.raw;
/** U+FFFD is what an accent in another encoding has become. */
const LETTER = raw`\p{L}\p{M}\p{N}_\uFFFD`;
const USER = raw`(?<user>[${LETTER}][${LETTER}.+\-]{0,63}(?<![.+\-]))`;
const HOST = raw`(?<host>(?:[A-Za-z\d][\w.\-]{0,200})?[A-Za-z\d])(?!\w)`;
const SEPARATOR = raw`(?:[\/\\]{1,8}|%2[Ff]|%5[Cc])`;
const LINE_START = raw`(?<![^\s"'>\]|:])`;

interface NamePlace {
  /** With the groups `user` and `host`, or one of them. */
  readonly pattern: string;
  readonly ignoresCase?: true;
  /** A message can have this form too, so an ordinary word in it is no name. */
  readonly isLoose?: true;
}

/** Each begins with a literal where it can, and looks behind from there: that is many times quicker. */
const PLACES: NamePlace[] = [
  // Prompts and ssh targets, and then any other login or mail address.
  {
    pattern: raw`[@㉿](?<=${USER}.)${HOST}(?=:\s?[~\/]|[\s:][^\s\]]{0,100}(?:[$#]| %|\][$#])(?:\s|$)| [~\/]| MINGW|\)-\[|'s password)`,
  },
  {
    pattern: raw`@(?<=${USER}@)(?!torch\.|sha\d|0x|plt\b|GLIBC|CXXABI|v?\d{1,9}(?:\.\d{1,9}){0,2}(?![.]?\d)(?:\b|x\b))${HOST}`,
    isLoose: true,
  },
  {
    pattern: raw`\b(?:ssh|sftp|mosh|ping)(?: -[46AaCfGgKkMNnqTtVvXxYy]{1,6}| -l ${USER}| -[A-Za-z] ?\S{1,200}){0,8} (?:\S{1,64}@)?${HOST}(?![@:\/])`,
    isLoose: true,
  },
  { pattern: raw`\b(?:ssh|scp|sftp|rsync) (?:\S{1,200} ){0,12}?["']?${USER}@${HOST}` },
  { pattern: raw`\b(?:scp|rsync) (?:\S{1,200} ){0,12}?["']?${HOST}(?<=\w\w):(?!\/\/)` },
  { pattern: raw`:(?=~|\/(?!\/))(?<=(?<![^\s="'(,])${HOST}:)`, isLoose: true },
  // URLs and network paths. In a quoted string, `C:\\Users` is no server.
  { pattern: raw`:\/\/(?:${USER}(?::[^\s@\/]{0,300})?@)?${HOST}(?![\w.+\-]{0,64}(?::[^\s@\/]{0,300})?@)` },
  {
    pattern: raw`(?:\/\/(?<![^\s="'(]..)|\\\\(?<![^\s="'(]..)(?:\\\\)?|\\UNC\\)(?=[A-Za-z\d][\w.\-])${HOST}(?=[:\/\\])`,
  },
  {
    pattern: raw`\.(?:local|localdomain|lan|internal|intranet|corp|home\.arpa)(?![\w(\-]|\.\w)(?<=(?<![\w.\-\/\\])(?<host>[\w\-]{1,63}\.[\w.\-]{1,200}))`,
  },
  // Labels: variables, flags and fields, and then prose.
  {
    pattern: raw`(?:user(?:[_\- ]?name)?|logname|login|owner)(?<![a-z](?:user|login|owner))["']? {0,20}= ?["']?${USER}`,
    ignoresCase: true,
  },
  {
    pattern: raw`(?:host(?:[_\- ]?name)?|computername|(?:node|machine|server)_?(?:name|list)|master_addr)(?<![a-z]host)["']? {0,20}= ?["']?${HOST}`,
    ignoresCase: true,
  },
  {
    pattern: raw`(?:(?:user(?: ?name)?|login|owner)(?<![a-z](?:user|login|owner))["']? {0,20}: {1,20}|user(?<=(?:--|(?:for|as|by|invalid|unknown) )user)(?:name)? |logged in as |password for )["']?${USER}`,
    ignoresCase: true,
    isLoose: true,
  },
  {
    pattern: raw`(?:host(?<![a-z]host)(?: ?name)?["']? {0,20}: {1,20}|host(?<=(?:--|(?:to|on|from|resolve|unknown) )host)(?:name)? |PID \d{1,10} on (?:node )?)["']?(?=[A-Z])${HOST}`,
    ignoresCase: true,
    isLoose: true,
  },
  { pattern: raw`\buid=\d{1,10}\(${USER}\)` },
  // Folders that are named after their user, besides the home.
  {
    pattern: raw`(?:pytest-of-|torchinductor_|\/var\/mail\/|\/run\/media\/|~(?<![^\s="':]~)(?=[a-z][\w.\-]{0,63}\/))${USER}`,
  },
  { pattern: raw`\/(?<![^\s="':]\/)(?:media|scratch)\/${USER}(?=\/)`, isLoose: true },
  // syslog and the journal, with each of their clocks.
  { pattern: raw`:\d\d(?<=[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d)(?:\.\d{1,9})? (?![A-Z]{1,8} )${HOST} [^\s:]{1,80}: ` },
  {
    pattern: raw`:\d\d(?:\.\d{1,9})?(?:Z|[+\-]\d\d:?\d\d| [A-Z]{3,4}) (?![A-Z]{1,8} )${HOST} (?:[^\s:\[]{1,80}\[\d{1,10}\]|kernel): `,
  },
  { pattern: raw`<\d{1,3}>1 \S{19,35} ${HOST} ` },
  // NCCL, Open MPI, Slurm, uname and the prompt of macOS.
  { pattern: raw` NCCL (?<=${LINE_START}${HOST}:\d{1,10}:\d{1,10} \[\d{1,4}\] NCCL )` },
  {
    pattern: raw`:\d{4,10}(?:\]|:\d{1,4}:\d{1,10}\])(?<=${LINE_START}\[${HOST}(?<!\.(?:cpp|cc|cu|c|h|hpp|py)):[\d:]{4,30}\])`,
    isLoose: true,
  },
  {
    pattern: raw`(?:\bsrun: error: (?=\S{1,200}: task)|\*\*\* (?:JOB|STEP) [\d.]{1,20} ON |\bLinux (?=\S{1,200} \d{1,2}\.\d{1,3}\.\d{1,4}-))${HOST}`,
  },
  { pattern: raw`\$ (?<=${LINE_START}${HOST}:[^\s:]{1,100} ${USER}\$ )` },
];

const PATTERNS = PLACES.map(({ pattern, ignoresCase, isLoose }) => ({
  pattern: new RegExp(pattern, ignoresCase ? 'dgiu' : 'dgu'),
  isLoose,
}));

/** A letter of a folder's name, also as a URL, JSON or Python would escape it. */
const FOLDER_LETTER = raw`(?:[${LETTER}~@+.\-]|%(?!2[0Ff]|5[Cc])[\dA-Fa-f]{2}|\\u00[\dA-Fa-f]{2}|\\x[\dA-Fa-f]{2}|['’](?=\p{L}))`;
const FOLDER_WORD = raw`(?![.\-])${FOLDER_LETTER}{1,64}(?<!\.)`;
const SPACE = raw`(?:[\\^\x60]? |%20)`;
const HOME = new RegExp(
  raw`(?:home[s\d]?|users?|Documents and Settings)(?<=${SEPARATOR}[a-z\d ]{4,22})${SEPARATOR}` +
    raw`(?<first>${FOLDER_WORD})(?<more>(?:${SPACE}${FOLDER_WORD}){0,4})(?=(?<closer>${SEPARATOR}|["'>])?)`,
  'dgiu',
);
const NEXT_WORD = new RegExp(raw`${SPACE}(${FOLDER_WORD})`, 'gu');

/** Sites that a report may well cite, and that say nothing of its author. */
const PUBLIC_HOST =
  /(?:^|\.)(?:(?:nvidia|github|githubusercontent)\.com|(?:pytorch|tensorflow|python|pypi)\.org|huggingface\.co|nvcr\.io|github\.io(?<=nvidia\.github\.io)|onnx(?:runtime)?\.ai|localhost)$/i;

/** The user and host names that a text gives away by where they stand. */
export function findNames(text: string): PrivateText[] {
  const found: PrivateText[] = [];
  for (const match of text.matchAll(HOME)) found.push(...homeOwner(match));
  for (const { pattern, isLoose } of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const names = [...captured(match, 'user', 'user'), ...captured(match, 'host', 'host')];
      if (!isLoose || !names.every((name) => isOrdinaryWord(name.text))) found.push(...names);
    }
  }
  return found.filter(({ kind, text: name }) => kind !== 'host' || !PUBLIC_HOST.test(name));
}

/** After a space, the name may go on (`Users\Two Words\a`) or the sentence (`/home/one and two/a`). */
function homeOwner(match: RegExpMatchArray): PrivateText[] {
  const { more = '', closer } = match.groups ?? {};
  const words = [...more.matchAll(NEXT_WORD)];
  const isSentence = words.some(
    ([spaced, word = '']) => spaced.startsWith(' ') && /^[a-z]{3}/.test(word) && isOrdinaryWord(word),
  );
  const end = words.find(([, word = '']) => !/^\p{Lu}/u.test(word) || isOrdinaryWord(word))?.index;
  const rest = closer && !isSentence ? more : more.slice(0, end);
  return captured(match, 'first', 'user')
    .filter(({ text }) => !/^\d{1,5}$/.test(text))
    .map((first) => ({ ...first, text: first.text + rest }));
}
