import { engineLayers, type Build, type Network } from '../model/build';
import type { Layer } from '../model/layer';
import { FRONT_END_NAMES, PHASE_NAMES, type Phase, type Run } from '../model/run';
import { endOf, spanBetween, type Span } from '../model/span';

/** The build that stands for the run: neither a calibration helper nor a discarded candidate. */
export function mainBuild(run: Run): Build | undefined {
  return run.builds.findLast((build) => build.purpose === 'engine');
}

export function mainLayers(run: Run): Layer[] {
  const build = mainBuild(run);
  return build ? engineLayers(build) : [];
}

export function networkOf(run: Run, build: Build | undefined): Network | undefined {
  return build ? run.networks[build.network ?? -1] : run.networks.at(-1);
}

export function lastRecordOf(run: Run): Span {
  return spanBetween(run.lastRecord, endOf(run.span));
}

export function buildSeconds(run: Run): number | undefined {
  return run.built?.seconds ?? mainBuild(run)?.seconds;
}

export function optionValue(run: Run, name: string): string | undefined {
  return run.options.find((option) => option.name === name)?.value;
}

export function deviceName(run: Run): string | undefined {
  return run.device.find((setting) => setting.name === 'Selected Device')?.value;
}

/** The file name of the model or engine that the run worked on. */
export function modelName(run: Run): string | undefined {
  const path =
    optionValue(run, 'Model') ||
    optionValue(run, 'Load engine') ||
    /--(?:onnx|loadEngine|deploy|uff)=["']?([^\s"']+)/.exec(run.command ?? '')?.[1] ||
    run.networks.at(-1)?.file;
  return path ? baseName(path) : undefined;
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Such as `trtexec 8.5.2 · resnet.onnx`. */
export function runTitle(run: Run): string {
  const program = [FRONT_END_NAMES[run.frontEnd], run.version].filter(Boolean).join(' ');
  return [program, modelName(run)].filter(Boolean).join(' · ');
}

export function phaseTitle(run: Run, phase: Phase): string {
  const purpose = ['optimisation', 'tactics', 'engine'].includes(phase.kind)
    ? run.builds[phase.build ?? -1]?.purpose
    : undefined;
  const notes = [
    purpose && purpose !== 'engine' && `${purpose} engine`,
    phase.kind === 'tactics' && phase.shapeRange > 0 && `profile ${phase.shapeRange}`,
  ].filter(Boolean);
  return PHASE_NAMES[phase.kind] + (notes.length > 0 ? ` (${notes.join(', ')})` : '');
}

export function phaseSeconds({ startTime, endTime }: Phase): number | undefined {
  return startTime === undefined || endTime === undefined || endTime < startTime ? undefined : endTime - startTime;
}

/** Whether a tensor's size is known only after a layer ran, which makes the host wait for the GPU. */
export function hasDataDependentShapes(run: Run): boolean {
  const isShapeCopy = /device_?to_?shape_?host/i;
  return mainLayers(run).some((layer) => isShapeCopy.test(`${layer.name} ${layer.compiled?.type ?? ''}`));
}

/** The flags of the run's command that keep trtexec from running the engine. */
export function buildOnlyFlags({ command }: Run): string[] {
  return ['--skipInference', '--buildOnly'].filter((flag) => command?.includes(flag));
}
