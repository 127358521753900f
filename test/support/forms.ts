const eachLine = (change) => (text) => text.replace(/^.*\n/gm, (line) => `${change(line.slice(0, -1))}\n`);
const wrapped = (prefix) => eachLine((line) => prefix + line);

/** The ways in which people save and paste a log. */
export const FORMS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'colour codes': eachLine((line) => `\x1b[1;32m${line.slice(0, 9)}\x1b[0m${line.slice(9)}\x1b[K`),
  'pasted colour codes': eachLine((line) => `\ufffd[33m${line}^[[0m`),
  'a progress bar': (text) => `download  40%\rdownload 100%\r${text}`,
  'line breaks turned into spaces': (text) => text.replaceAll('\n', ' '),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'no last line break': (text) => text.trimEnd(),
  'blank lines': (text) => text.replaceAll('\n', '\n\n'),
  indentation: wrapped('\t  '),
  quoting: wrapped('> > '),
  'prose around it': (text) => `Here is what I get:\n~~~\n${text}~~~\nThanks!\n`,
  'docker compose': wrapped('grader-1  | '),
  'docker build': wrapped('#14 93.41 '),
  kubectl: wrapped('[pod/grader-7d4/main] 2026-03-04T10:00:00.123456789+01:00 '),
  journald: wrapped('Mar  4 10:00:00 orchard grade.sh[812]: '),
  'ROS 2 launch': wrapped('[grader_node-3] '),
  mpirun: wrapped('[7,1]<stderr>:'),
  torchrun: wrapped('[rank0]: '),
};
