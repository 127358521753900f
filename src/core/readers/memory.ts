import { finishBuild } from './engine';
import type { Reader } from './reader';
import type { Reading } from './reading';
import { seeProcessStart } from './runs';

const MOST_SAMPLES = 500;

function addSample(reading: Reading, label: string, cpu: string, gpu: string): void {
  const { memory } = reading.run;
  if (memory.length >= MOST_SAMPLES) return;
  memory.push({ span: reading.span(), label: reading.intern(label), cpuMib: Number(cpu), gpuMib: Number(gpu) });
}

/** A process pays for starting CUDA once, while it is still small. Paying again means that another process has begun. */
function readCudaStart(reading: Reading, addedMib: number, cpuMib: number): void {
  const { cursor, run } = reading;
  const isRestart = cursor.startupCpuMib !== undefined && !run.openingBanner && cpuMib <= cursor.startupCpuMib * 1.5;
  if (addedMib > 0 && (isRestart || (cursor.processEnded && run.phases.length > 1))) seeProcessStart(reading);
  reading.cursor.startupCpuMib ??= cpuMib;
}

export const memoryReaders: Reader[] = [
  {
    starts: '[MemUsageChange] ',
    pattern: /^\[MemUsageChange\] ([^:]{1,100}): CPU ([+-]\d+), GPU [+-]\d+, now: CPU (\d+), GPU (\d+)/,
    read(reading, label, added, cpu, gpu) {
      if (label === 'Init CUDA') readCudaStart(reading, Number(added), Number(cpu));
      // The builder loads its kernel libraries when it is about to time them.
      if (label.startsWith('Init cu') && reading.phase?.kind === 'optimisation') reading.enter('tactics');
      // "TensorRT-managed" figures count TensorRT's own allocator, not the device: the two do not belong in one series.
      if (!label.startsWith('TensorRT-managed')) addSample(reading, label, cpu, gpu);
      else if (label.endsWith('building engine')) finishBuild(reading);
      else if (label.endsWith('IExecutionContext creation')) reading.succeed();
    },
  },
  {
    starts: '[MemUsageSnapshot] ',
    pattern: /^\[MemUsageSnapshot\] ([^:]{1,100}): CPU (\d+) MiB, GPU (\d+)/,
    read(reading, label, cpu, gpu) {
      addSample(reading, label, cpu, gpu);
      if (label === 'Builder begin') reading.enter('optimisation');
      else if (label === 'Builder end' && reading.phase?.kind === 'engine') finishBuild(reading);
      else if (label === 'ExecutionContext creation end') reading.succeed();
    },
  },
];
