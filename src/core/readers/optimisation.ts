import { LIMITS } from '../model/limits';
import { detach } from './interner';
import type { Reader } from './reader';
import type { Reading } from './reading';

function enterOptimisation(reading: Reading): void {
  // TensorRT 10 announces the timing cache, which otherwise opens tactic timing, before it optimises the graph.
  const { phase, currentBuild } = reading;
  const hasTimed = !currentBuild || currentBuild.finished !== undefined || currentBuild.timingLayer !== undefined;
  if (phase?.kind === 'tactics' && !hasTimed && currentBuild.layersCosted === 0) reading.dropPhase();
  reading.enter('optimisation');
}

function addFusion(reading: Reading, pass: string, layers: string[], into?: string): void {
  enterOptimisation(reading);
  const { fusions } = reading.build;
  if (reading.isFull(fusions, LIMITS.fusionsPerBuild)) return;
  fusions.push({
    span: reading.span(),
    pass: reading.intern(pass),
    layers: layers.map(detach),
    into: into && detach(into),
  });
}

function place(reading: Reading, name: string, device: 'GPU' | 'DLA', type?: string): void {
  const layer = reading.listedLayer(name, false);
  if (layer) layer.placement = { span: reading.span(), device, type: type ? reading.intern(type) : undefined };
}

export const optimisationReaders: Reader[] = [
  {
    starts: ['Applying generic optimizations', 'Graph optimization time', 'Graph construction '],
    read: enterOptimisation,
  },
  { starts: ['Running: ', 'Removing ', 'Swap the layer type', 'Eliminating ', 'Generating copy for', 'Retargeting '] },
  {
    starts: ['Original: ', 'After '],
    pattern: /^(Original|After [\w -]{1,40}): (\d+) layers/,
    read(reading, step, count) {
      if (step !== 'After reformat layers') enterOptimisation(reading);
      reading.build.layerCount = Number(count);
    },
  },
  {
    includes: 'using ',
    pattern: /^(\w+): Fusing (.+?) with (.+)/,
    read: (reading, pass, first, second) => {
      addFusion(reading, pass, [first, second]);
    },
  },
  {
    starts: 'Fusing ',
    pattern: /^Fusing (.+?) with (.+)/,
    read: (reading, first, second) => {
      addFusion(reading, 'Fusion', [first, second]);
    },
  },
  {
    starts: 'Quantize',
    pattern: /^(\w+): fusing (.+?) into (.+)/,
    read: (reading, pass, layers, into) => {
      addFusion(reading, pass, layers.replace(/^\((.*)\)$/, '$1').split(' and '), into);
    },
  },
  {
    starts: 'Merging layers: ',
    pattern: /^Merging layers: (.+)/,
    read: (reading, layers) => {
      addFusion(reading, 'Horizontal merge', layers.split(' || '));
    },
  },
  {
    // This list comes before tactic selection, so it is not the final engine.
    starts: '----------',
    pattern: /^-{10,15} Layers (R|r)unning on (DLA|GPU)/,
    read(reading, initial, device) {
      enterOptimisation(reading);
      reading.beginList();
      reading.cursor.device = device === 'DLA' ? 'DLA' : 'GPU';
      if (initial === 'r') reading.cursor.table = 'placement-list';
    },
  },
  {
    // TensorRT 7 joins the names with commas, and braces each DLA partition.
    within: 'placement-list',
    pattern: /^(.+),$/,
    read(reading, names) {
      for (const name of names.split(/, (?![^()]{0,500}\))/)) place(reading, name, reading.cursor.device);
    },
  },
  {
    starts: ['[GpuLayer] ', '[DlaLayer] '],
    pattern: /^\[(Gpu|Dla)Layer\] (?:([A-Z][A-Z\d_]{1,40}): )?(.+)/,
    read(reading, device, type, name) {
      enterOptimisation(reading);
      place(reading, name, device === 'Dla' ? 'DLA' : 'GPU', type);
    },
  },
];
