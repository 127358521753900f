import fc from 'fast-check';

// Makes up wrappers: a few parts in any order and punctuation. Each part is a function of the line's number and label.

const two = (number) => String(Math.floor(number)).padStart(2, '0');
const time = (line) => `${two(9 + line / 900)}:${two((line / 15) % 60)}:${two((line * 4) % 60)}`;
const millis = (line) => String((line * 137) % 1000).padStart(3, '0');
const hash = (line) => (Math.imul(line + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');

const NOISE = [
  time,
  (line) => `${time(line)}.${millis(line)}`,
  (line) => `2026-03-04T${time(line)}.${millis(line)}Z`,
  (line) => `2026/03/04 ${time(line)}`,
  (line) => `Wed Mar  4 ${time(line)} UTC 2026`,
  (line) => `04-Mar-2026 ${time(line)}`,
  (line) => `${1772614800 + line}.${millis(line)}`,
  (line) => (line * 0.73).toFixed(3).padStart(9),
  (line) => `+${line * 41}ms`,
  (line) => String(line + 1).padStart(5),
  (line) => `seq=${line + 95}`,
  (line) => (line % 3 === 0 ? 'stderr' : 'stdout'),
  () => 'orchard-07',
  () => 'build engine',
  () => 'grade.sh[812]',
  () => 'ci@runner.example',
  () => '构建',
];
const ID = hash;
const LABELS = [
  (index) => `worker-${index}`,
  (index) => `rank${index}`,
  (index) => `pid=${4100 + 7 * index}`,
  (index) => ['left', 'right', 'rear', 'top'][index],
];
const BRACKETS = ['[]', '[]', '()', '<>', '', ''];
const SEPARATORS = [' ', ' ', ' | ', '\t', ' - ', ': '];
const ENDINGS = [' ', ': ', ' | ', '> ', '\t', ' -- ', ' │ ', ':'];

function wrappersOf(parts) {
  return fc
    .tuple(
      parts,
      fc.array(fc.constantFrom(...BRACKETS), { minLength: 5, maxLength: 5 }),
      fc.constantFrom(...SEPARATORS),
      fc.constantFrom(...ENDINGS),
    )
    .map(([chosen, brackets, separator, ending]) => {
      const wrap = (line, process = 0) =>
        chosen
          .map((part, index) => brackets[index].charAt(0) + part(line, process) + brackets[index].charAt(1))
          .join(separator) + ending;
      return Object.assign(wrap, { [fc.toStringMethod]: () => JSON.stringify([wrap(0), wrap(31, 1)]) });
    });
}

export const wrapper = wrappersOf(fc.uniqueArray(fc.constantFrom(...NOISE, ID), { minLength: 1, maxLength: 3 }));

/** Has a part that tells up to four processes apart. */
export const labellingWrapper = wrappersOf(
  fc
    .tuple(fc.uniqueArray(fc.constantFrom(...NOISE), { maxLength: 2 }), fc.constantFrom(...LABELS), fc.nat(2))
    .map(([noise, label, at]) => noise.toSpliced(at, 0, (_, process) => label(process))),
);

export const linesOf = (text) => text.trimEnd().split('\n');
export const wrapEach = (text, wrap) =>
  linesOf(text)
    .map((line, index) => `${wrap(index)}${line}\n`)
    .join('');

/** Takes the next line from the log that `order` names, going round `order` until all are used up. */
export function interleave(logs, order, wrap) {
  const queues = logs.map(linesOf);
  let text = '';
  for (let line = 0; queues.some((queue) => queue.length > 0); line++) {
    const open = [...queues.keys()].filter((index) => queues[index].length > 0);
    const process = open[order[line % order.length] % open.length];
    text += `${wrap(line, process)}${queues[process].shift()}\n`;
  }
  return text;
}

/** As a console of that width shows it. */
export function hardWrap(text, width) {
  return text.replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&\n');
}
