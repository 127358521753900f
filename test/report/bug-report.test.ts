import fc from 'fast-check';
import assert from 'node:assert/strict';
import { bugReport } from '../../src/core/report/bug-report';
import { IdentityLearner } from '../../src/core/report/identity-learner';
import { redact } from '../../src/core/report/redact';
import { bugReportOn } from '../../src/server/bug-report';
import { PYTHON_FAILURE } from '../support/fixtures';
import { analyze, assertLike, banner, sample } from '../support/logs';

const NOBODY = { users: [], hosts: [] };

function learned(chunks, known = NOBODY) {
  const learner = new IdentityLearner(known);
  for (const chunk of chunks) learner.push(chunk);
  return learner.finish();
}

function reportOn(log, known = NOBODY, run = -1) {
  const analysis = analyze(log);
  return bugReport(analysis, analysis.diagnoses.at(run), learned([log], known));
}

/** Made up, and put together here so that no scanner takes it for real. */
const fake = (length) => ['k9', 'Xw', '2T', 'vQ', '7m'].join('').repeat(20).slice(0, length);

describe('a bug report', () => {
  it('has the environment, the command, the cause and its records', () => {
    assert.match(
      reportOn(sample('failed-build')),
      /Device: `Orin`[^]*trtexec --onnx=berry[^]*Root cause[^]*line 145: Error\[10\]/,
    );
  });

  it('of a run that passed lists its warnings, and no root cause', () => {
    const report = reportOn(
      `[W] [TRT] pool1 has an unusual window\n[I] [TRT] Engine generation completed in 2 seconds.`,
    );
    assert.match(report, /### Other problems\n\n- `+ ?pool1 has an unusual window/);
    assert.doesNotMatch(report, /Root cause|Engines/);
  });

  it('says which run it is about', () => {
    const analysis = analyze(['RUNNING', 'FAILED', 'RUNNING', 'FAILED'].map((event) => banner(event)).join('\n'));
    const [first, second] = analysis.diagnoses;
    assert.match(bugReport(analysis, first, NOBODY), /Run 1 of 2, from line 1 of the log\./);
    const ranked = { ...second, run: { ...second.run, process: 'rank 1' } };
    assert.match(
      bugReport({ ...analysis, diagnoses: [first, ranked] }, ranked, NOBODY),
      /Run 2 of 2 \(`rank 1`\), from line 3 of/,
    );
  });

  it('gives the verdict of each of several engines', () => {
    const analysis = analyze(sample('passed-fp16'));
    const [passed, failed] = [analysis, analyze(sample('failed-build'))].map(({ diagnoses }) => diagnoses[0]);
    const engines = [...Array(30).fill(passed.engines[0]), failed.engines[0]];
    const diagnosis = { ...passed, engines, run: { ...passed.run, engines: engines.map(({ engine }) => engine) } };
    assert.match(
      bugReport({ ...analysis, diagnoses: [diagnosis] }, diagnosis, NOBODY),
      /### Engines\n\n- `Engine 1 of 31[^]*- `Engine 31 of 31.*, line \d+: `Failed.*\n- and 11 more engines/,
    );
  });

  it('cannot be broken out of by a log', () => {
    assert.match(reportOn('[E] [TRT] a ``` b'), /````text\nline 1: a ``` b\n````/);
  });

  it('names nobody', () => {
    const log = `${banner('RUNNING', '--saveEngine=/home/grower7/grower7_a.plan --x=C:\\Users\\Two Words\\b --y=orchard-nas:/c')}\n${PYTHON_FAILURE}`;
    assert.doesNotMatch(reportOn(log, { users: [], hosts: ['orchard-nas'] }), /grower7|Two|Words|orchard-nas/);
  });

  it('leaks no half of a name or a secret, wherever a message is cut', () => {
    const secret = ['plum', 'quince', 'medlar'].join('-');
    for (const text of [
      `https://bot:${secret}@git.example/a`,
      secret,
      '/home/Ysolde Qvarn/a',
      'ysolde@quincehost:/a',
      `hf_${fake(34)}`,
    ]) {
      for (let length = 30; length < 620; length += length > 250 && length < 530 ? 40 : 3) {
        const report = reportOn(
          `export DB_PASSWORD=${secret}\n[E] [TRT] ${'no '.repeat(300).slice(0, length)} ${text} and so on and so on`,
        );
        assert.doesNotMatch(report, /plu|qui|med|yso|qva|k9X/i);
      }
    }
    assert.equal(redact('a/ysol…varn-two/b', { users: ['ysolde-qvarn-two'], hosts: [] }), 'a/…/b');
  });

  it("in the editor learns from all of the log's blocks", async () => {
    const blocks = ['[E] [TRT] grower7 may not reach shed-2\ngrow', 'er7@shed-2:~$ exit\n'];
    const surface = {
      analysis: analyze(blocks.join('')),
      log: { source: { blocks, textOf: async (index) => blocks[index] } },
    };
    assert.match(await bugReportOn(surface, 0), /USER may not reach HOST/);
  });
});

describe('names', () => {
  for (const line of [
    'qvarn@shed:~/a$ ls',
    '\x1b[01;32mqvarn@shed\x1b[00m:\x1b[01;34m~\x1b[00m$ ls',
    '{"log":"\\u001b[01;32mqvarn@shed\\u001b[00m:~$ ls"}',
    '(base) [qvarn@shed models]$ ls',
    'qvarn@shed models % ls',
    'shed:models qvarn$ ls',
    'ssh -p 2222 -l qvarn shed',
    'scp a.onnx qvarn@shed.farm.example:',
    'rsync -a /home/qvarn shed:models',
    'sftp://qvarn@shed/a',
    'USER=qvarn HOSTNAME=shed',
    '{"username": "qvarn", "host": "shed"}',
    'Mar  4 10:00:00 shed python3[41]: /Users/qvarn/a',
    '2026-03-04T10:00:00+0100 shed python3[41]: /var/home/qvarn',
    'shed:41:52 [0] NCCL INFO c:\\users\\QVARN\\a',
    '[shed:04152] "C:\\\\Users\\\\qvarn\\\\a"',
    '\\\\shed\\a file:%2Fhome%2Fqvarn%2Fa',
    'Linux shed 5.10.120-tegra uid=1000(qvarn)',
    'ssh: connect to host shed port 22 ~qvarn/a',
    'no route to shed.lan from /media/qvarn/disk',
  ]) {
    it(`are learned from ${JSON.stringify(line)}`, () => {
      assert.equal(
        redact('Qvarn lost shed, in /a/qvarn_b of watershed', learned([line])),
        'USER lost HOST, in /a/USER_b of watershed',
      );
    });
  }

  it('are known in their other spellings', () => {
    for (const home of [
      'C:\\Users\\Zoë Qvarn\\a',
      '/Users/Zoe\u0308\\ Qvarn/a',
      'file:///c:/Users/Zo%C3%AB%20Qvarn/a',
      '"/home/Zo\\u00eb Qvarn"',
      'PS C:\\Users\\Zoë Qvarn> a',
    ])
      assert.equal(redact('Zoë Qvarn, zoe, QVARN and Zo%C3%AB', learned([home])), 'USER, USER, USER and USER', home);
  });

  it('go from the names of files, but not from longer words', () => {
    assert.equal(
      redact('InesNet.onnx ines2.plan Engines inessential', learned(['/home/ines'])),
      'USERNet.onnx USER2.plan Engines inessential',
    );
  });

  it('that are ordinary words go only where they stand as names', () => {
    const known = learned(['workspace@build:~$ ls /home/mark /home/li']);
    const prose =
      'insufficient workspace to build: mark an output, --workspace=4 --memPoolSize=workspace:4 build/run li';
    assert.equal(redact(prose, known), prose);
    assert.equal(
      redact('/data/workspace/a.onnx, /tmp/li_cache, owned by mark, user=workspace, ssh build, /workspaces/lib', known),
      '/data/USER/a.onnx, /tmp/USER_cache, owned by USER, user=USER, ssh HOST, /workspaces/lib',
    );
  });

  it('and addresses are replaced, but no version and no public site', () => {
    assert.equal(
      redact('grower7@shed-2:~$ ping shed-2 192.168.1.20 10.0.0.5 with TensorRT-10.16.2.5', NOBODY),
      'USER@HOST:~$ ping HOST ADDRESS ADDRESS with TensorRT-10.16.2.5',
    );
    assert.equal(
      redact('--onnx=//nas.orchard.example/m \\\\shed\\m a//b/c https://docs.nvidia.com/x', NOBODY),
      '--onnx=//HOST/m \\\\HOST\\m a//b/c https://docs.nvidia.com/x',
    );
    assert.equal(redact('in /home/grower7 and not models/a', NOBODY), 'in /home/USER and not models/a');
  });
});

describe('secrets', () => {
  const word = ['sloe', 'berry'].join('');
  for (const [text, secret = word] of [
    [`--password ${word} -v`],
    [`PGPASSWORD=${word} psql`],
    [`API_KEY_PROD=${word}`],
    [`secret_key_base: ${word}`],
    [`MY_SERVICE_KEY=${word}`],
    [`{"clientSecret": "${word} two"}`, `${word} two`],
    [`{\\"api_key\\": \\"${word}\\"}`],
    [`['--hf-token', '${word}']`],
    [`X-Api-Key: ${word}`],
    [`<password>${word}</password>`],
    [`the password is ${word}.`],
    [`Authorization: Digest ${word}`, `Digest ${word}`],
    [`curl -u me:${word}`],
    [`docker login -u me -p ${word}`],
    [`tao-converter -d 3,4,4 -k ${word} a.etlt`],
    [`tlt-model-key=${word}`],
    [`https://root:${word}@/#1@github.com/a`, `${word}@/#1`],
    [`a.onnx?sv=2&sig=${word}&se=3`],
    [`a.onnx?whatever=0a1b2c3d4e&b=1`, '0a1b2c3d4e'],
    [`wandb login ${'0a1b'.repeat(10)}`, '0a1b'.repeat(10)],
    [`got ${['gh', 'p_'].join('')}${'a'.repeat(36)}`, `${['gh', 'p_'].join('')}${'a'.repeat(36)}`],
    [`got ${fake(18)}/${fake(21)} back`, `${fake(18)}/${fake(21)}`],
    [`/hooks/of/the/team/${fake(24)}`, fake(24)],
    [`${['-----BEGIN', 'PRIVATE', 'KEY-----'].join(' ')}\n${word}\n${word}`, `${word}\n${word}`],
  ]) {
    it(`go from ${JSON.stringify(text.replace(secret, '…'))}`, () =>
      assert.equal(redact(text, NOBODY), text.replace(secret, 'SECRET')));
  }

  it('go where they stand without their label', () => {
    assert.equal(redact(`"${word}" was refused`, learned([`export MY_TOKEN=${word}`])), '"SECRET" was refused');
  });

  it('are not seen in the words of a model or a compiler', () => {
    for (const text of [
      'max_num_tokens=8192 eos_token="</s>" token=None, time to first token: 12.5 ms, the token expired',
      "Missing key: layer1.0.conv1.weight, KeyError: 'bias', pass: ConvReluFusion, bypass=on PWD=/opt/a",
      'sm80_xmma_fprop_implicit_gemm_f16f16_f16f16_f16_nhwckrsc_nhwc Tactic: 0x56d7b61f084f251e',
      '__myl_MulSumResTraCas_0x7d1a0b3c5e9f2a4b ONNXTRT_ShapeShuffle_4 _ZN8nvinfer12rt4cuda3FooEPKvRKSt6vectorIiSaIiEE',
      'API_KEY_FILE=a.txt token_count=abc ab@0x55 memcpy@plt x@weight model@torch.nn pkg@1.2.3 Host Latency: 3, "C:\\\\models\\\\a"',
    ])
      assert.equal(redact(text, NOBODY), text);
  });
});

describe('the learner', () => {
  it('learns the same however the text is cut, in lines of any length', () => {
    const text = Array.from(
      { length: 3000 },
      (_, index) => `\x1b[32mgrower${index}@shed${index}\x1b[0m:~$ a --token t${index}x ${'b '.repeat(40)}`,
    ).join('');
    const whole = learned([text]);
    assertLike(
      [whole.users.length, whole.hosts.length, whole.secrets.length, whole.isPartial],
      [3000, 3000, 3000, false],
    );
    const property = fc.property(fc.integer({ min: 1, max: 5000 }), (size) => {
      assert.deepEqual(learned(text.match(new RegExp(`[^]{1,${size}}`, 'g'))), whole);
    });
    fc.assert(property, { seed: 7, numRuns: 8 });
  });

  it('keeps a bounded number, and the report says so', () => {
    const log = `${Array.from({ length: 12_000 }, (_, index) => `/home/grower${index}/a\n`).join('')}[E] [TRT] no /home/qvarn/a for qvarn`;
    assert.equal(learned([log]).users.length, 10_000);
    assert.match(reportOn(log), /no \/home\/USER\/a for USER[^]*too many names/);
  });
});
