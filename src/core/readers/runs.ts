import type { FrontEnd } from '../model/run';
import { isAtLeast, unpackVersion } from '../model/version';
import type { LogRecord } from '../records/record';
import { showsTensorRT } from '../records/signatures';
import { detach } from './interner';
import type { Reader } from './reader';
import type { Reading } from './reading';

const OPENING_BANNER = /^(?:&&&& RUNNING TensorRT|RUNNING \| Command: )/;

/** Decides whether the record at hand begins a run, and notes what it shows of the front end. */
export function placeInRun(reading: Reading): void {
  const { run, record } = reading;
  const frontEnd = record.prefix?.frontEnd;
  const initial = record.text.charAt(0);
  if ((initial === '&' || initial === 'R') && OPENING_BANNER.test(record.text)) {
    reading.beginRun();
  } else if (run.hasTensorRT && !run.verdict) {
    if (frontEnd && frontEnd !== run.frontEnd && !run.openingBanner) reading.seeFrontEnd(frontEnd);
  } else if (
    (frontEnd && frontEnd !== 'custom') ||
    showsTensorRT((record.prefix?.text ?? '') + record.text.slice(0, 1000))
  ) {
    if (run.verdict && isLate(record)) return;
    if (run.verdict) reading.beginRun();
    reading.seeFrontEnd(frontEnd ?? 'custom');
  }
}

/** Standard error may be flushed after the closing banner, and TensorRT 8.0 logs its memory while it shuts down. */
function isLate({ prefix, text }: LogRecord): boolean {
  const isTeardown = /^(?:\[MemUsage(?!Change\] Init CUDA)|Deleting timing cache)/.test(text);
  return prefix?.frontEnd === 'cpp' && (prefix.level === 'error' || prefix.level === 'warning' || isTeardown);
}

function beginBanneredRun(reading: Reading, frontEnd: FrontEnd): void {
  reading.seeFrontEnd(frontEnd);
  reading.run.openingBanner = reading.span();
}

function endRun(reading: Reading, passed: boolean): void {
  reading.run.verdict = { span: reading.span(), passed };
}

/** A record that only the start of a process prints. */
export function seeProcessStart(reading: Reading): void {
  const { frontEnd } = reading.record.prefix ?? {};
  reading.beginRun();
  reading.seeFrontEnd(frontEnd ?? 'custom');
}

function setVersion({ run }: Reading, version: string | undefined): void {
  if (version && isAtLeast(version, '3')) run.version ??= detach(version);
}

export const runReaders: Reader[] = [
  {
    starts: '&&&& ',
    pattern:
      /^&&&& (RUNNING|PASSED|FAILED|WAIVED) TensorRT[\w-]*\.(\S+)(?: \[TensorRT[\w-]* v(\d+)\])?(?: \[b\d+\])?(?: # (.*))?/,
    read(reading, event, program, digits, command) {
      const frontEnd = program === 'trtexec' ? 'trtexec' : 'sample';
      if (event === 'RUNNING') beginBanneredRun(reading, frontEnd);
      else endRun(reading, event !== 'FAILED');
      reading.seeFrontEnd(frontEnd);
      if (digits) setVersion(reading, unpackVersion(digits));
      if (command) reading.run.command ??= detach(command);
    },
  },
  {
    starts: 'RUNNING | Command',
    pattern: /^RUNNING \| Command: (.*)/,
    read(reading, command) {
      beginBanneredRun(reading, 'polygraphy');
      reading.run.command = detach(command);
    },
  },
  {
    starts: ['PASSED | ', 'FAILED | '],
    pattern: /^(PASSED|FAILED) \| (?:Runtime: \S+ \| )?Command: (.*)/,
    read(reading, event, command) {
      endRun(reading, event === 'PASSED');
      reading.seeFrontEnd('polygraphy');
      reading.run.command ??= detach(command);
    },
  },
  {
    starts: ['trt-runner-N', 'Accuracy Comparison | ', 'Running check command: polygraphy'],
    read: (reading) => {
      reading.seeFrontEnd('polygraphy');
    },
  },
  {
    starts: [
      'TensorRT version: ',
      'Loaded TensorRT version: ',
      'Loaded Module: tensorrt ',
      'TensorRT: starting export',
    ],
    pattern: /(?:[Vv]ersion:|with TensorRT) \(?(\d{1,2}(?:(?:\.|, )\d{1,3}){1,2}|\d{4,6})/,
    read: (reading, version) => {
      setVersion(reading, unpackVersion(version) ?? version.replaceAll(', ', '.'));
    },
  },
  {
    starts: ['TRTorch Version: ', 'Torch-TensorRT Version: ', 'Using TensorRT Version: '],
    pattern: /Using TensorRT Version: (\d+\.\d+\.\d+)/,
    read: (reading, version) => {
      setVersion(reading, version);
    },
  },
  {
    // Python logs state no version, but the builder's resource library carries it in its name.
    starts: 'Loaded shared library libnvinfer_builder_resource',
    pattern: /\.so\.(\d+\.\d+\.\d+)/,
    read: (reading, version) => {
      setVersion(reading, version);
    },
  },
  {
    // What front ends say when they are up and running.
    starts: [
      'App run successful',
      'serialize cuda engine to file',
      'deserialized trt engine from',
      'successfully loaded ',
      'Total time of building',
      'Build TRT engine elapsed time',
      'TensorRT: export success',
      'Done Converting to TF-TRT',
    ],
    read: (reading) => {
      reading.succeed();
    },
  },
  { starts: 'Trying to create engine from model files', phase: 'import' },
];
