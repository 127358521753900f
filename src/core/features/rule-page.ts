import { spellFlag } from '../diagnosis/trtexec-flags';
import type { Advice, Explanation } from '../rules/rule';
import { unique } from '../model/collections';
import { FRONT_END_NAMES } from '../model/run';
import { codeBlock } from './markdown';

/** Every version at which a flag may have come or gone, in order. */
const VERSIONS = [7, 8, 9, 10, 11].flatMap((major) => Array.from({ length: 20 }, (_, minor) => `${major}.${minor}`));

function describeVersions(since: string | undefined, before: string | undefined): string {
  return [since && `from ${since}`, before && `before ${before}`].filter(Boolean).join(' and ');
}

/** Each spelling of a flag, with the versions that have it. */
function describeFlag(flag: string): string {
  const spellings = VERSIONS.map((version) => spellFlag(flag, version));
  const described = unique(spellings.flatMap((spelling) => spelling ?? [])).map((spelling) => {
    const [first, last] = [spellings.indexOf(spelling), spellings.lastIndexOf(spelling)];
    return `\`${spelling}\` ${describeVersions(first > 0 ? VERSIONS[first] : undefined, VERSIONS[last + 1])}`.trim();
  });
  return described.join(', or ') || `\`${flag}\``;
}

function describeAdvice(advice: Advice): string {
  if (typeof advice === 'string') return `${advice}.`;
  const { text, flags, drop, python, only, except, since, before } = advice;
  const ways = [
    flags && `trtexec: ${flags.map(describeFlag).join(', with ')}`,
    drop && `trtexec: without ${drop.map(describeFlag).join(', ')}`,
    python && `Python: \`${python}\``,
    only?.map((frontEnd) => FRONT_END_NAMES[frontEnd]).join(', '),
    except && `not ${except.map((frontEnd) => FRONT_END_NAMES[frontEnd]).join(', ')}`,
    describeVersions(since, before),
  ].filter(Boolean);
  return `${text}${ways.length > 0 ? ` (${ways.join('; ')})` : ''}.`;
}

/** A code's page in Markdown, for the editor, `trtlog explain` and the manual. */
export function rulePage({ code, summary, cause, advice, example, splitFrom }: Explanation, heading = '#'): string {
  return [
    `${heading} ${code}`,
    `**${summary}.** ${cause}`,
    advice.length > 0 &&
      `What to try, where it applies:\n\n${advice.map((item) => `- ${describeAdvice(item)}`).join('\n')}`,
    splitFrom && `What is set or ignored for \`${splitFrom}\` holds for this code too.`,
    example && `A made-up example, not from your log:\n\n${codeBlock(example, 'text')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
