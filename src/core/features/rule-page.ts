import type { Advice, Explanation } from '../rules/rule';
import { FRONT_END_NAMES } from '../model/run';
import { codeBlock } from './markdown';

function describeAdvice(advice: Advice): string {
  if (typeof advice === 'string') return `${advice}.`;
  const { text, flags, drop, python, only, since, before } = advice;
  const ways = [
    flags && `trtexec: \`${flags.join(' ')}\``,
    drop && `trtexec: without \`${drop.join(' ')}\``,
    python && `Python: \`${python}\``,
    only?.map((frontEnd) => FRONT_END_NAMES[frontEnd]).join(', '),
    since && `from ${since}`,
    before && `before ${before}`,
  ].filter(Boolean);
  return `${text}${ways.length > 0 ? ` (${ways.join('; ')})` : ''}.`;
}

/** A code's page in Markdown, for the editor, `trtlog explain` and the manual. */
export function rulePage({ code, summary, cause, advice, example }: Explanation, heading = '#'): string {
  return [
    `${heading} ${code}`,
    `**${summary}.** ${cause}`,
    advice.length > 0 &&
      `What to try, where it applies:\n\n${advice.map((item) => `- ${describeAdvice(item)}`).join('\n')}`,
    example && codeBlock(example, 'text'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
