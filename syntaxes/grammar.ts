// The source of tensorrt-log.tmLanguage.json: `npm run generate` writes it. The prefixes come from the parser's own
// table, so the two agree on each record's severity. The scopes begin with ones that the stock themes colour.
import type { Level } from '../src/core/model/occurrence';
import { LEVEL_WORDS, LOGGERS } from '../src/core/records/prefixes';
import { WRAPPERS } from './wrappers';

const raw = String.raw;

const SCOPES = {
  prefix: 'comment.prefix',
  error: 'token.error-token',
  warning: 'token.warn-token',
  info: 'token.info-token',
  passed: 'markup.inserted.passed',
  heading: 'markup.heading',
  layer: 'variable.other.layer',
  runner: 'entity.name.type.runner',
  kernel: 'entity.name.function.kernel',
  tactic: 'keyword.control.tactic',
  time: 'constant.numeric.time',
  precision: 'storage.type.precision',
  shape: 'string.other.shape',
  flag: 'entity.other.attribute-name.flag',
  operator: 'entity.name.function.operator',
  path: 'string.other.path',
  aside: 'comment.aside',
  /** Routine records, which are left uncoloured so that the others stand out. */
  plain: 'meta.routine',
};

type Scope = keyof typeof SCOPES;

const named = (scope: Scope) => ({ name: `${SCOPES[scope]}.tensorrt-log` });

/** A pattern whose groups get these scopes, in order. */
function rule(match: string, ...scopes: (Scope | undefined)[]) {
  return {
    match,
    captures: Object.fromEntries(scopes.flatMap((scope, index) => (scope ? [[index + 1, named(scope)]] : []))),
  };
}

// Beware: in Oniguruma `x{1,9}+` is not possessive but a repeat of a repeat, which backtracks for ever.
const WRAPPED = `(?>(?:${Object.values(WRAPPERS).join('|')}){0,8})`.replaceAll(raw`\uFEFF`, raw`\x{FEFF}`);
const COLOUR = raw`(?:\e\[[\d;]{0,24}m)*+`;
const STAMP = raw`\[\d\d/\d\d/\d{4}-\d\d:\d\d:\d\d\] `;

/** The prefixes of one level, with the level word in a group. The parser takes the first logger that fits, and so does this. */
function prefixesOf(level: Level): string[] {
  const words = LEVEL_WORDS[level].join('|');
  return LOGGERS.filter(({ pattern }) => pattern.includes('(?<level>')).map(({ pattern }) =>
    pattern
      .replace(/\(\?<(?:time|rank)>/g, '(?:')
      .replace('(?<level>', `(?=${words})(`)
      .replace(raw`: \[(?:Torch`, raw`: ${COLOUR}\[(?:Torch`),
  );
}

const LINE_START = `^${COLOUR}${WRAPPED}(?:${STAMP}(?=${STAMP}))*+`;
const MESSAGE = raw`((?:[^\[]++|(?!${STAMP})\[)*+)`;
const isStamped = (prefix: string) => prefix.startsWith(raw`\[(?:\d\d/`);

/** An error or a warning colours its message too, up to the next record on the same line. */
function loudRule(level: 'error' | 'warning', start: string, prefixes = prefixesOf(level)) {
  return rule(`(${start}(?:${prefixes.join('|')}))${MESSAGE}`, 'prefix', ...prefixes.map(() => level), level);
}

/** Only what follows such a prefix is tried as the start of a message, so those patterns cost nothing elsewhere. */
function quietRule(level: 'info' | 'verbose') {
  const prefixes = prefixesOf(level);
  const scopes = prefixes.map(() => (level === 'info' ? level : undefined));
  const { match, captures } = rule(`(${LINE_START}(?:${prefixes.join('|')})) *+`, 'prefix', ...scopes);
  return { begin: match, beginCaptures: captures, end: '$', patterns: [openings(raw`\G`), { include: '#values' }] };
}

/** One pattern for several rules: the engine's cost grows with the number of patterns more than with their size. */
function either(start: string, rules: [match: string, ...scopes: Scope[]][]) {
  return rule(`${start}(?:${rules.map(([match]) => match).join('|')})`, ...rules.flatMap(([, ...scopes]) => scopes));
}

const NUMBER = raw`\d[\d.]*+(?:e[+-]?\d++)?`;
const TYPE = 'Float|Half|BFloat16|Int8|Int32|Int64|UInt8|Bool|FP8';
/** Up to a word that cannot be in a name, without stepping back. */
const upTo = (end: string) => `((?:[^ ,]++|(?!${end})[ ,])++)`;

function openings(start: string) {
  return either(start, [
    [raw`(&&&& FAILED \S++)`, 'error'],
    [raw`(&&&& PASSED \S++)`, 'passed'],
    [raw`(&&&& RUNNING \S++)`, 'heading'],
    [raw`(=== [^=]{1,80} ===|-{10,15} Layers [Rr]unning on .*+|Engine Layer Information:)`, 'heading'],
    [raw`(={15} Computing (?:costs for|reformatting.*+))(.*+)`, 'heading', 'layer'],
    [raw`(\*{15} Autotuning [A-Za-z ]*+:)`, 'aside'],
    [raw`(-{15} Timing Runner:) (.+) \((\w++)(?:\[0x\h++\])?\)`, 'aside', 'layer', 'runner'],
    [
      raw`(?:Fastest )?Tactic(?: Name: (\S++) Tactic)?: (-?\w++)(?: (?:Time:|time) (\S++))?`,
      'kernel',
      'tactic',
      'time',
    ],
    [raw`(>{15} Chose Runner Type:) (\w++)`, 'passed', 'runner'],
    [raw`(\w{1,60}) (has no valid tactics for this config, skipping)`, 'runner', 'aside'],
    [raw`Skipping (\w{1,60}): No valid tactics for (.++)`, 'runner', 'layer'],
    [raw`Layer\((\w++)\): ${upTo(', Tactic: ')}`, 'runner', 'layer'],
    [raw`\[(?:Gpu|Dla)Layer\] (?:([A-Z_\d]{2,40}): )?(.++)`, 'runner', 'layer'],
    [raw`(?:Layer|Finalize): ${upTo(' Host ?Persistent| Set kernel')}`, 'layer'],
    [raw`Name: ${upTo(', LayerType: ')}, LayerType: (\w++)`, 'layer', 'runner'],
    [raw`(?:Parsing node: )?(\S++) \[([A-Z]\w{1,40})\](?= (?:in|out)puts:|\s*+$)`, 'layer', 'operator'],
    [raw`\w{1,60}: Fusing ${upTo(' with ')} with (.++)`, 'layer', 'layer'],
    [
      raw`((?:Searching for input|Registering (?:tensor|layer)|Importing initializer|Registered plugin|Plugin creator|List of affected|\(foreignNode\)).*+)`,
      'plain',
    ],
    [raw`File ("[^"]{1,1000}"), line (\d++)(?:, in (\S++))?`, 'path', 'time', 'operator'],
  ]);
}

const values = [
  either('', [
    [raw`Tactic(?: ?Name: ([^\s,]++)|(?:Value)?: (-?\w++)(?: Time: (\S++))?)`, 'kernel', 'tactic', 'time'],
    [raw`\b(${TYPE})([(\[][-\d,:]{0,200}[)\]])`, 'precision', 'shape'],
    [raw`\b((?:FP|BF|INT)(?:8|16|32|64))\b`, 'precision'],
    [raw`(\([-\d, ]{0,200}\))\[([A-Z]{3,5}\d{0,2})\]`, 'shape', 'precision'],
    [raw`(%[\w.]{1,200}) : [^%=]{1,40}(?:= (\w++::\w++))?`, 'layer', 'operator'],
    [raw`(, scope: \S++(?: # \S++)?)`, 'aside'],
    [
      raw` (?:(${NUMBER} ?(?:ms|seconds|sec|s|qps|MiB|MB|bytes))\b|(-?\d++(?:x-?\d++){1,8})\b|(--[A-Za-z][\w-]*+)|(# \S{1,1000}:\d++:\d++))`,
      'time',
      'shape',
      'flag',
      'aside',
    ],
    [raw`[:=+](-?\d++(?:x-?\d++){1,8})\b`, 'shape'],
    [raw`= ((?:aten|prim)::\w++)`, 'operator'],
  ]),
  // Records in the middle of a line
  ...(['error', 'warning'] as const).map((level) => loudRule(level, '', prefixesOf(level).filter(isStamped))),
];

export const grammar = {
  $comment: 'Generated from syntaxes/grammar.ts by `npm run generate`.',
  name: 'TensorRT Log',
  scopeName: 'source.tensorrt-log',
  patterns: [
    loudRule('error', LINE_START),
    loudRule('warning', LINE_START),
    quietRule('info'),
    quietRule('verbose'),
    rule(
      raw`^${WRAPPED}((?:Segmentation fault|Aborted|Killed$|terminate called|what\(\):|Module_id \d|NVMEDIA_DLA :|Cuda failure|Traceback \(most|\[\d\] [A-Za-z]|[\w.]{0,120}(?:Error|Exception)(?=:|$)).*+)`,
      'error',
    ),
    openings(`^${WRAPPED}`),
    { include: '#values' },
  ],
  repository: { values: { patterns: values } },
};
