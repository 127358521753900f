import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PAGE } from '../../src/core/features/readable-view';
import { sniffFile } from '../../src/io/sniff-file';
import { viewSpecOf } from '../../src/protocol/view-uri';
import { FileSource } from '../../src/server/file-source';
import { statusOf } from '../../src/server/status';
import { buildView } from '../../src/server/surface';
import { Cancelled } from '../../src/server/tracked-log';
import { placerFor } from '../../src/server/view-places';
import { assertLike, sample } from '../support/logs';
import { scratchFolder } from '../support/scratch';
import { ignore, track } from './tracking';

const { write } = scratchFolder();
const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];
const OTHER = 'epoch done\n'.repeat(60_000);
const trackFile = (content, progress) => track(new FileSource(write('build.log.gz', content)), progress);
const statusNow = async (log) => statusOf(log, await log.analysis());

function flipped(bytes, index) {
  const copy = Buffer.from(bytes);
  copy[index] ^= 0xff;
  return copy;
}

describe('a gzip file', () => {
  const packed = gzipSync(PASSED);

  it('is shown only in a view, and is large by the size of its text', async () => {
    assertLike(await statusNow(trackFile(packed)), {
      text: /^Passed/,
      isViewOnly: true,
      needsView: true,
      isLarge: false,
    });
    assertLike(
      await statusNow(trackFile(gzipSync(PASSED + `[V] [TRT] ${'word '.repeat(205)}\n`.repeat(21 * 2 ** 10)))),
      {
        isLarge: true,
      },
    );
  });

  const faults = {
    'cut in the middle': [packed.subarray(0, packed.length / 2), /^Gzip cut off · No ending yet/],
    'cut in its trailer': [packed.subarray(0, -3), /^Gzip cut off · Passed/],
    'with a wrong checksum': [flipped(packed, packed.length - 6), /^Gzip damaged · Passed/],
    'with a second member that is cut off': [Buffer.concat([packed, packed.subarray(0, 12)]), /^Gzip cut off · Passed/],
    'followed by other bytes': [Buffer.concat([packed, Buffer.from('more')]), /^Gzip damaged · Passed/],
  };
  for (const [how, [content, text]] of Object.entries(faults)) {
    it(`${how} says so, and has not passed`, async () => {
      const log = trackFile(content);
      assertLike(await statusNow(log), { outcome: 'incomplete', text });
      const { problems, diagnoses } = await log.analysis();
      for (const list of [problems, diagnoses[0].problems])
        assertLike(list[0], { code: 'gzip-damaged', severity: 'warning' });
    });
  }

  it('never passes, wherever it is cut or a byte of its data is wrong', async () => {
    for (let index = 10; index < packed.length; index += 97) {
      for (const content of [packed.subarray(0, index), flipped(packed, index)]) {
        const log = trackFile(content);
        const status = await statusNow(log).catch((error) => assert.equal(error.code, 'BINARY'));
        if (status) assert.match(status.text, /gzip (?:file is )?(?:cut off|damaged)/i);
        assert.notEqual(status?.outcome, 'passed');
        log.dispose();
      }
    }
  });

  it('keeps a failure and its root cause first when it is cut off', async () => {
    const log = trackFile(gzipSync(FAILED).subarray(0, -3));
    assertLike(await statusNow(log), { outcome: 'failed', text: /^Gzip cut off · Failed/ });
    assert.ok((await log.analysis()).diagnoses[0].problems[0].rootCause);
  });

  it('is read again as it is written and replaced', async () => {
    const log = trackFile('');
    const after = async (content) => {
      writeFileSync(log.source.path, content);
      log.changed();
      return (await statusNow(log)).text;
    };
    assert.equal(await after(packed.subarray(0, 1)), 'No TensorRT output');
    assert.equal(await after(packed.subarray(0, 12)), 'The gzip file is cut off');
    assert.match(await after(packed.subarray(0, 2000)), /^Gzip cut off/);
    assert.match(await after(packed), /^Passed/);
    assert.match(await after(gzipSync(FAILED)), /^Failed/);
    assert.match(await after(PASSED), /^Passed/);
    assert.equal(log.isViewOnly, false);
  });

  it('reports progress, and can be cancelled', async () => {
    const reports = [];
    const token = { isCancellationRequested: false };
    const report = (percent) => (token.isCancellationRequested = reports.push(percent) === 3);
    const log = trackFile(Buffer.concat(Array(300).fill(packed)), { report, done: ignore, token });
    await assert.rejects(log.analysis(), Cancelled);
    assert.ok(reports.length === 3 && log.source.consumed < log.source.size / 2);
  });

  it('has a place in a view for each problem, also beyond the first page', async () => {
    const log = trackFile(gzipSync(FAILED + '[V] [TRT] more\n'.repeat(2 * PAGE.lines) + FAILED));
    const analysis = await log.analysis();
    const spans = analysis.diagnoses.flatMap(({ problems }) => problems.find(({ rootCause }) => rootCause)?.span ?? []);
    const places = spans.map(await placerFor(log, analysis, spans));
    assert.equal(new Set(places.map(({ uri }) => uri)).size, 2);
    for (const { uri, range } of places) {
      const lines = (await buildView(log, analysis, viewSpecOf(uri))).text.split('\n');
      assert.match(lines[range.start.line].slice(range.start.character), /^Error\[10\]/);
    }
  });
});

describe('a file that the editor gives no document for', () => {
  const afterNuls = (count, text) => Buffer.concat([Buffer.alloc(count), Buffer.from(text)]);
  const archive = Buffer.concat([Buffer.from('build.log'), afterNuls(503, FAILED)]);
  const files = {
    'a gzip log': [gzipSync(FAILED), true],
    'a gzip log whose TensorRT output is in its head alone': [gzipSync(FAILED + OTHER), true],
    'a gzip log whose TensorRT output is in its tail alone': [gzipSync(OTHER + FAILED), true],
    'a gzip log that is cut off': [gzipSync(FAILED).subarray(0, 900), true],
    'a log after NULs': [afterNuls(700_001, FAILED + OTHER), true],
    'a gzip log after NULs': [gzipSync(afterNuls(700_001, FAILED + OTHER)), true],
    'a log in UTF-16BE': [Buffer.from(FAILED, 'utf16le').swap16(), true],
    'another gzip log': [gzipSync(OTHER), false],
    'another log after NULs': [afterNuls(4096, OTHER), false],
    'an archive that holds a log': [archive, false],
    'a gzip archive that holds a log': [gzipSync(archive), false],
    'a file that only begins like gzip': [Buffer.from([0x1f, 0x8b, 1, 2, 3]), false],
  };
  for (const [what, [content, isLog]] of Object.entries(files)) {
    it(`is ${isLog ? '' : 'not '}claimed if it is ${what}`, async () =>
      assert.equal(await sniffFile(write('sniffed', content)), isLog));
  }
});
