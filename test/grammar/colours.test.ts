import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { loadPainter, loadTokenizer, type Look } from '../support/textmate';
import { FALLBACKS, findEditor, stockThemes } from './stock-themes';

const channelsOf = (colour: string) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16) / 255);

/** Luminance and contrast are those of WCAG 2. */
function luminanceOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour).map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrastOf(...colours: [string, string]): number {
  const luminances = colours.map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(...luminances) / Math.min(...luminances);
}

/** Not grey, and with a hue within 25° of pure red: maroon and salmon count. */
function isRed({ colour }: Look): boolean {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour);
  const chroma = red - Math.min(green, blue);
  return chroma > 0.15 && (60 * Math.abs(green - blue)) / chroma <= 25;
}

const full = (letter: string, message: string) => `[03/04/2026-10:00:00] [${letter}] [TRT] ${message}`;
const compact = (letter: string, message: string) => `${letter}    +0:07 │ ${message}`;

const FAILURES = ['&&&& FAILED TensorRT.trtexec', 'KeyError: 3', 'Segmentation fault'];

/** Between them, these have every scope but that of errors. */
const HARMLESS = [
  ...['W', 'I', 'V'].flatMap((letter) => [full(letter, 'odd'), compact(letter, 'odd')]),
  '&&&& PASSED TensorRT.trtexec # trtexec --fp16 --shapes=x:1x3x8',
  '=== Build Options ===',
  'Precision: FP32+FP16',
  '--------------- Timing Runner: conv1 (CaskConvolution[0x80000009])',
  'Tactic Name: quick Tactic: 0x5a Time: 0.25',
  'Registering layer: conv1',
  '  File "app.py", line 3, in main',
];

describe('the colours', () => {
  const editor = findEditor();

  it('are tried on every scope of the grammar', async () => {
    const tokenize = await loadTokenizer();
    const tried = new Set([...HARMLESS, ...FAILURES].flatMap(tokenize).map(({ scope }) => scope));
    const names = readFileSync('syntaxes/tensorrt-log.tmLanguage.json', 'utf8').match(/(?<="name": ")[^"]+-log(?=")/g);
    assert.ok(names);
    assert.deepEqual(
      [...new Set(names)].filter((name) => !name.split(' ').some((scope) => tried.has(scope))),
      [],
    );
  });

  it('are tried with the fallbacks of the installed editor', function () {
    if (!editor && process.env.CI !== 'true') this.skip();
    assert.ok(editor, 'The stock themes are read from code-server: put it on the PATH, or name it in CODE_SERVER.');
    const code = readFileSync(path.join(editor, 'out/vs/code/browser/workbench/workbench.js'), 'utf8');
    for (const [kind, { tokens }] of Object.entries(FALLBACKS)) {
      const rules = Object.entries(tokens).map(
        ([level, colour]) => `{scope:"token.${level}-token",settings:{foreground:"${colour}"}}`,
      );
      assert.ok(code.includes(rules.join(',')), kind);
    }
  });

  for (const theme of editor ? stockThemes(editor) : []) {
    describe(`in ${theme.name}`, () => {
      let paint: (line: string) => Look[];
      before(async () => (paint = await loadPainter(theme)));

      const contrast = ({ colour }: Look) => contrastOf(colour, theme.background);

      function lookOf(line: string, text: string): Look {
        const look = paint(line)[line.indexOf(text)];
        assert.ok(look);
        return look;
      }

      function assertContrast(look: Look, least: number, line: string): void {
        assert.ok(contrast(look) >= least, `${look.colour} has ${contrast(look).toFixed(2)}:1 in: ${line}`);
      }

      for (const [name, form] of Object.entries({ full, compact })) {
        const messageOf = (letter: string) => lookOf(form(letter, 'odd'), 'odd');
        const markOf = (letter: string) => lookOf(form(letter, 'odd'), letter);

        it(`make ${name} errors and warnings easy to read`, () => {
          for (const letter of ['E', 'W'])
            for (const look of [markOf(letter), messageOf(letter)]) assertContrast(look, 4.5, form(letter, 'odd'));
        });

        it(`set ${name} warnings apart, and no fainter than routine lines`, () => {
          const warning = messageOf('W');
          for (const routine of ['I', 'V'].map(messageOf)) {
            assertContrast(warning, contrast(routine), form('W', 'odd'));
            assert.ok(warning.isBold && !routine.isBold);
          }
          assert.notEqual(warning.colour, messageOf('E').colour);
          assert.notEqual(warning.colour, lookOf('=== Build Options ===', 'Build').colour);
        });

        it(`make the time of ${name} lines faint`, () => {
          for (const letter of ['E', 'W', 'I', 'V'])
            assert.ok(contrast(lookOf(form(letter, 'odd'), ':0')) < contrast(messageOf('I')), letter);
        });
      }

      it('are red for errors and failures alone', () => {
        for (const line of [full('E', 'odd'), compact('E', 'odd'), ...FAILURES])
          assert.ok(paint(line).slice(-3).every(isRed), line);
        assert.deepEqual(
          HARMLESS.filter((line) => paint(line).some(isRed)),
          [],
        );
      });

      it('never fall under 3:1', () => {
        for (const line of [...HARMLESS, ...FAILURES]) for (const look of paint(line)) assertContrast(look, 3, line);
      });
    });
  }
});
