import { isAtLeast } from '../../model/version';
import { isWithin, type Lifetime } from './lifetime';

export interface Gpu extends Lifetime {
  /** Matches the compute capability, such as `8.6`. */
  sm: RegExp;
  name: string;
  /** The newest release to install for it. */
  last?: string;
  /** The first CUDA that knows it. */
  cuda?: string;
  /** A Jetson takes its TensorRT from one of these JetPack releases. */
  jetPack?: string;
  hasDla?: boolean;
}

/** The first that matches is taken. */
const GPUS: Gpu[] = [
  { sm: /^5\.3$/, name: 'Jetson Nano or TX1', jetPack: '4' },
  { sm: /^6\.2$/, name: 'Jetson TX2', jetPack: '4' },
  { sm: /^7\.2$/, name: 'Jetson Xavier', jetPack: '4 or 5', hasDla: true },
  { sm: /^8\.7$/, name: 'Jetson Orin', jetPack: '5 or later', hasDla: true },
  { sm: /^11\.0$/, name: 'Jetson Thor', jetPack: '7' },
  { sm: /^3\./, name: 'Kepler', before: '8.6', last: '8.5.3' },
  { sm: /^5\./, name: 'Maxwell', before: '8.6', last: '8.5.3' },
  { sm: /^6\./, name: 'Pascal', before: '10.0', last: '8.6' },
  { sm: /^7\.0$/, name: 'Volta', before: '10.5', last: '10.4' },
  { sm: /^7\.5$/, name: 'Turing' },
  { sm: /^8\.0$/, name: 'Ampere', since: '7.1', cuda: '11.0' },
  { sm: /^8\.6$/, name: 'Ampere', since: '7.2.1', cuda: '11.1' },
  { sm: /^8\.9$/, name: 'Ada', since: '8.5', cuda: '11.8' },
  { sm: /^9\.0$/, name: 'Hopper', since: '8.5', cuda: '11.8' },
  { sm: /^1[02]\.0$/, name: 'Blackwell', since: '10.8', cuda: '12.8' },
];

export const gpuOf = (sm: string | undefined): Gpu | undefined => GPUS.find((gpu) => gpu.sm.test(sm ?? ''));

/** The TensorRT that each JetPack brings, oldest first. */
const JETPACKS = [
  { jetPack: '4.3', tensorRT: '6.0.1' },
  { jetPack: '4.4', tensorRT: '7.1.3' },
  { jetPack: '4.6', tensorRT: '8.0.1' },
  { jetPack: '4.6.1', tensorRT: '8.2.1' },
  { jetPack: '5.1', tensorRT: '8.5.2' },
  { jetPack: '6.1', tensorRT: '10.3' },
  { jetPack: '7.0', tensorRT: '10.13' },
  { jetPack: '7.2.2', tensorRT: '11.4.1' },
];

/** A JetPack whose TensorRT is at least this release. */
export function jetPackWith(release: string): string | undefined {
  return JETPACKS.find(({ tensorRT }) => isAtLeast(tensorRT, release))?.jetPack;
}

/** No platform has DLA in these releases. Later ones have it on a few. */
const WITHOUT_DLA: Lifetime = { since: '10.8', before: '11.4' };

export const DLA_RELEASES = '10.7 is the last 10.x with DLA, and Jetson AGX Orin has it again in 11.4.1';

export const lacksDla = (version: string | undefined): boolean =>
  version !== undefined && isWithin(version, WITHOUT_DLA);
