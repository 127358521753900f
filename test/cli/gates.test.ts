import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { assertLike, banner, sample } from '../support/logs';
import { scratchFolder } from '../support/scratch';
import { jsonOf, outputOf, trtlog } from './trtlog';

const { folder, write } = scratchFolder();
const [PASSED, FAILED] = [sample('passed-fp16'), sample('failed-build')];
const [FP16, FP32] = [write('fp16.log', PASSED), write('fp32.log', sample('passed-fp32'))];
const at = (name) => path.join(folder, name);
const onPosix = process.platform === 'win32' ? it.skip : it;
/** Runs a script in which `trtlog` is the command, and `$1` and so on are the words. */
const shell = (script, ...words) =>
  spawnSync('bash', ['-c', `trtlog() { "$0" dist/cli.js "$@"; }; ${script}`, process.execPath, ...words], {
    encoding: 'utf8',
  });
const noise = (length) => createHash('shake256', { outputLength: length }).update('noise').digest();

describe('a closed pipe keeps the exit status', () => {
  const failed = write('failed.log', FAILED);
  for (const [words, status] of [
    [['check', failed], 1],
    [['check', failed, '--format', 'sarif'], 1],
    [['check', 'missing.log', FP16], 2],
    [['check', FP16], 0],
    [['compare', FP16, FP32, '--max-slowdown', '5%'], 1],
    [['compare', FP16, FP32, '--max-slowdown', '5%', '-o', '-'], 1],
    [['summary', 'missing.log'], 2],
    [['summary', failed], 0],
  ]) {
    it(words.map((word) => path.basename(word)).join(' '), async () => {
      const child = spawn(process.execPath, ['dist/cli.js', ...words]);
      child.stdout.destroy();
      child.stderr.destroy();
      assert.deepEqual(await once(child, 'close'), [status, null]);
    });
  }

  (fs.existsSync('/dev/full') ? it : it.skip)('but a full disk is an error', () => {
    assertLike(shell('trtlog check "$1" > /dev/full', failed), { status: 2, stderr: /disk is full/ });
  });
});

describe('compare --max-slowdown', () => {
  for (const [name, log, reason] of [
    ['late.log', PASSED.replace('&&&& PASSED', '&&&& FAILED'), /late\.log failed/],
    ['endless.log', PASSED.replace(/&&&& PASSED.*/, ''), /endless\.log has no ending/],
    ['cut.log.gz', gzipSync(PASSED).subarray(0, -8), /cut\.log\.gz is cut short/],
  ]) {
    it(`does not pass ${name}, on either side`, () => {
      const file = write(name, log);
      assertLike(trtlog(['compare', FP16, file, '--max-slowdown', '5%']), { status: 1, stderr: reason });
      assertLike(trtlog(['compare', file, FP16, '--max-slowdown', '5%']), { status: 1, stderr: reason });
      outputOf(['compare', FP16, file], 0);
    });
  }
});

describe('gzip', () => {
  const whole = gzipSync(PASSED);

  it('that is cut anywhere fails the check, and is named', () => {
    const two = Buffer.concat([whole, whole]);
    for (const length of [
      0,
      1,
      5,
      200,
      whole.length - 8,
      whole.length - 1,
      whole.length + 1,
      whole.length + 12,
      two.length - 1,
    ]) {
      write('cut/a.log', PASSED);
      write('cut/b.log.gz', two.subarray(0, length));
      const { status, stderr } = trtlog(['check', at('cut')]);
      assert.ok(status > 0, `exit 0 at ${length} bytes`);
      assert.match(stderr, /b\.log\.gz/);
    }
  });

  it('that is cut gives a summary of all that it has, with a warning', () => {
    const { status, stdout, stderr } = trtlog(
      ['summary', '-', '--json'],
      gzipSync(PASSED.repeat(200), { level: 0 }).subarray(0, -8),
    );
    assertLike([status, JSON.parse(stdout).runs.length, stderr], [0, 200, /standard input is cut short/]);
  });

  it('may have several members and padding, but nothing hidden after the padding', () => {
    const padded = Buffer.concat([whole, whole, Buffer.alloc(200_000)]);
    assertLike(trtlog(['check', '-'], padded), { status: 0, stderr: '' });
    assert.equal(jsonOf(['summary', '-'], padded).runs.length, 2);
    assertLike(trtlog(['check', write('hidden.gz', Buffer.concat([padded, gzipSync(FAILED)]))]), {
      status: 2,
      stderr: /damaged/,
    });
  });
});

describe('a folder', () => {
  const wrongSum = gzipSync(PASSED);
  wrongSum[wrongSum.length - 6] ^= 1;
  for (const [name, content] of [
    ['scrambled.log', noise(5000)],
    ['no-zeros.out', noise(5000).filter(Boolean)],
    ['zeros.log', Buffer.alloc(5000)],
    ['sum.log.gz', wrongSum],
  ]) {
    it(`does not pass with ${name} in it, and the rest is still read`, () => {
      write(`${name}-folder/${name}`, content);
      write(`${name}-folder/z.log`, PASSED);
      assertLike(trtlog(['check', at(`${name}-folder`)]), {
        status: 2,
        stdout: /z\.log/,
        stderr: new RegExp(`^trtlog: cannot read .*${name}: .*\n$`),
      });
    });
  }

  it("passes with a program, an empty file and another program's log in it", () => {
    write('fine/a.out', Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01\0\0\0'), Buffer.from(FAILED)]));
    write('fine/empty.log', '');
    write('fine/web.log', '\x1b[32mGET\x1b[0m / 200\n');
    write('fine/z.log', PASSED);
    assertLike(trtlog(['check', at('fine')]), { status: 0, stderr: '' });
  });

  it('passes over a traceback that is only near TensorRT, which is answered for when it is named', () => {
    const file = write(
      'near/train.log',
      'Traceback (most recent call last):\n  File "yolov5/train.py", line 3, in <module>\nKeyError: \'names\'\n',
    );
    write('near/z.log', PASSED);
    assertLike(trtlog(['check', at('near')]), { status: 0, stderr: '' });
    assertLike(trtlog(['check', file]), { status: 1, stdout: /KeyError: 'names' \[python-exception\]/ });
  });

  onPosix('gives each file once, by its own path, and waits for no FIFO', () => {
    write('around/beside.log', FAILED);
    write('around/elsewhere/c.log', PASSED);
    const [a, b] = [write('around/links/a.log', PASSED), write('around/links/run1/b.log', PASSED)];
    fs.linkSync(a, at('around/links/hard.log'));
    for (const [target, link] of [
      ['run1', 'latest'],
      ['..', 'run1/up'],
      ['..', 'above'],
      ['run1/b.log', '0.log'],
      ['../elsewhere', 'z'],
      ['/dev/zero', 'zero.log'],
      ['self', 'self'],
      ['nowhere', 'dangling'],
    ])
      fs.symlinkSync(target, at(`around/links/${link}`));
    execFileSync('mkfifo', [at('around/links/pipe.log')]);
    const filesIn = (...names) => jsonOf(['summary', ...names.map(at)]).runs.map(({ file }) => file);
    assert.deepEqual(filesIn('around/links'), [a, b, at('around/links/z/c.log')]);
    assert.deepEqual(filesIn('around/links/run1', 'around/links/latest'), [b]);
  });

  onPosix('does not pass with a link to a log that is gone', () => {
    write('gone/a.log', PASSED);
    fs.symlinkSync('nowhere', at('gone/b.log'));
    assertLike(trtlog(['check', at('gone')]), { status: 2, stderr: /b\.log: no such file/ });
  });

  onPosix('is read past what may not be read, and does not pass', () => {
    const closed = [path.dirname(write('locked/a/x.log', PASSED)), write('locked/b.log', PASSED)];
    write('locked/c.log', PASSED);
    // Root may read anything, so the command then runs as nobody, from a copy that nobody can reach.
    const cli = write('cli.js', fs.readFileSync('dist/cli.js'));
    fs.chmodSync(folder, 0o755);
    for (const file of closed) fs.chmodSync(file, 0);
    const result = spawnSync(process.execPath, [cli, 'check', 'locked'], {
      cwd: folder,
      encoding: 'utf8',
      uid: process.getuid() === 0 ? 65534 : undefined,
    });
    for (const file of closed) fs.chmodSync(file, 0o700);
    assertLike(result, {
      status: 2,
      stdout: /c\.log/,
      stderr: /locked\/a: permission denied\n.*b\.log: permission denied/,
    });
  });

  onPosix('is not needed to read a pipe that is named', () => {
    assertLike(shell('trtlog check <(cat "$1")', FP16), { status: 0, stdout: /fp16-subnormal-weights/ });
  });
});

describe('-o', () => {
  const PAGE = /^<!DOCTYPE html>/;

  it('never replaces a log', () => {
    const filler = 'another program\n'.repeat(40_000);
    for (const [name, content] of [
      ['plain.html', FAILED],
      ['zipped', gzipSync(FAILED)],
      ['cut.gz', gzipSync(FAILED).subarray(0, 30)],
      ['wide.txt', Buffer.from(`\ufeff${FAILED}`, 'utf16le')],
      ['buried.txt', filler + FAILED + filler],
      ['damaged.log', noise(5000)],
    ]) {
      const file = write(`kept/${name}`, content);
      assertLike(trtlog(['report', FP16, '-o', file]), { status: 2, stderr: /will not overwrite/ });
      assert.ok(fs.readFileSync(file).equals(Buffer.from(content)), name);
    }
  });

  it('replaces an earlier report, and other files', () => {
    const [file, log] = [write('again/report.html', 'notes'), write('again.log', FAILED)];
    for (let time = 0; time < 2; time++) outputOf(['report', log, '-o', file]);
    assert.match(fs.readFileSync(file, 'utf8'), PAGE);
    assert.deepEqual(fs.readdirSync(at('again')), ['report.html']);
  });

  onPosix('writes through a link, but not to a log, and keeps the mode', () => {
    const file = write('linked/real.html', 'old');
    fs.chmodSync(file, 0o640);
    for (const [target, link] of [
      [file, 'a'],
      ['new.html', 'b'],
      [FP32, 'c'],
    ])
      fs.symlinkSync(target, at(`linked/${link}`));
    for (const [link, status] of [
      ['a', 0],
      ['b', 0],
      ['c', 2],
    ])
      outputOf(['report', FP16, '-o', at(`linked/${link}`)], status);
    for (const name of ['real.html', 'new.html']) assert.match(fs.readFileSync(at(`linked/${name}`), 'utf8'), PAGE);
    assert.equal(fs.statSync(file).mode & 0o777, 0o640);
  });

  onPosix('writes to devices and pipes', () => {
    assert.match(outputOf(['report', FP16, '-o', '/dev/stdout']), PAGE);
    assertLike(shell('trtlog report "$1" -o >(cat)', FP16), { status: 0, stdout: PAGE });
    fs.symlinkSync('/dev/null', at('null'));
    assertLike(shell('trtlog report "$1" -o "$2"; test -c "$2"', FP16, at('null')), { status: 0, stderr: '' });
  });

  onPosix('leaves the old file and no other when it fails', () => {
    const file = write('full/report.html', 'old');
    assertLike(shell('ulimit -f 8; trtlog report "$1" -o "$2"', FP16, file), { status: 2, stderr: /cannot write/ });
    assert.deepEqual([fs.readFileSync(file, 'utf8'), fs.readdirSync(at('full'))], ['old', ['report.html']]);
  });
});

describe('output for a CI runner', () => {
  it('has ten annotations of each level, root causes first, and counts the rest', () => {
    const words = [...'ghijklmnopqrst'];
    const noisy = [
      banner('RUNNING'),
      ...words.flatMap((word) => [`[E] [TRT] odd ${word}`, `[W] [TRT] rare ${word}`]),
      banner('FAILED'),
      '',
    ].join('\n');
    const files = [write('noisy.log', noisy), write('last.log', FAILED)];
    const all = outputOf(['check', ...files], 1);
    const lines = outputOf(['check', ...files, '--format', 'github'], 1)
      .trimEnd()
      .split('\n');
    assert.match(lines[1], /^::error file=.*last\.log.*no-implementation-for-node/);
    const warnings = all.match(/: warning: /g).length;
    assert.equal(lines.filter((line) => line.startsWith('::warning ')).length, 10);
    assert.match(lines.at(-1), new RegExp(`^Not annotated: .*${warnings - 10} more warnings`));

    const many = outputOf(['check', write('many.log', FAILED.repeat(13)), '--format', 'github'], 1);
    assertLike([many.match(/^::error /gm).length, many], [10, /Not annotated: 3 more errors/]);
  });

  onPosix('holds no command and no control from a log or its name', () => {
    const text = 'a ##[error]b ##vso[task.complete]c \u202ed \u2066e \x9bf\n ::add-mask::g';
    const file = write(
      'ci/##[group]x\u202e\n::warning::y.log',
      `${banner('RUNNING', '##[error]h')}\n[E] [TRT] ${text}\n${banner('FAILED')}\n`,
    );
    for (const words of [
      ...['text', 'sarif', 'github'].map((format) => ['check', file, '--format', format]),
      ...['--json', '--csv', '--table'].map((flag) => ['summary', at('ci'), flag]),
      ['summary', file],
      ['summary', `${file}.missing`],
      ['bug-report', file],
      ['report', file, '-o', '-'],
      ['compare', file, FP16],
    ]) {
      const { stdout, stderr } = trtlog(words);
      assert.doesNotMatch(stdout + stderr, /##(?:vso)?\[|^\s*::(?!\w+ file=)|[\u202e\u2066\x9b]/m, words.join(' '));
    }
    assert.equal(jsonOf(['summary', at('ci')]).files[0].file, file);
  });
});

describe('trtlog bug-report', () => {
  it('learns names far from what it quotes, from a file, a pipe and gzip', () => {
    const log = `${FAILED}${PASSED.repeat(20)}[E] [TRT] grower7 may not reach shed-2\ngrower7@shed-2:~$ exit`;
    const run = String(jsonOf(['summary', '-'], log).runs.length);
    for (const [file, input] of [
      [write('names.log', log)],
      ['-', log],
      ['-', gzipSync(log)],
      ['-', Buffer.from(`\ufeff${log}`, 'utf16le')],
    ])
      assert.match(outputOf(['bug-report', file, '--run', run], 0, input), /USER may not reach HOST/);
  });
});
