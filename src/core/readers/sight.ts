import { LIMITS } from '../model/limits';
import type { Sighting, Values } from '../model/problem';
import { isBefore } from '../model/span';
import { detach } from './interner';
import type { Reading } from './reading';
import { matchRecord, messageOf, type Match } from '../rules/match';

const KEPT_TEXT = 600;
const KEPT_REPEATS = 10;
const KEPT_LAYERS = 50;

/** Notes the record at hand if it is a warning, an error or a known message, and tells whether it was. */
export function sight(reading: Reading, isRead: boolean): boolean {
  const match = matchRecord(reading.record, isRead);
  if (!match) return false;
  const { rule } = match;
  if (!rule.general && !reading.run.hasTensorRT) reading.seeFrontEnd('custom');

  const message = messageOf(reading.record);
  addCulprit(reading, match, message);
  const sighting = sightingFor(reading, match, message);
  if (sighting) addOccurrence(reading, sighting, match, message);

  if (rule.shows === 'progress') reading.progress();
  else if (rule.shows === 'recovery') reading.recover();
  else if (rule.shows === 'defeat') reading.run.isDefeated = true;
  if (rule.role === 'crash' || reading.record.kind === 'exception') reading.cursor.processEnded = true;
  return true;
}

/** Adds the layer that the message is about, where other records name it. */
function addCulprit(reading: Reading, { rule, values }: Match, message: string): void {
  const { cursor } = reading;
  if (rule.code === 'parse-node-context') {
    const operator = /While parsing node number \d+ \[([\w.:]+)/.exec(message)?.[1];
    // The first `name:` of the dump is the node's own: those of its attributes come after `op_type:`.
    const name = /(?:^|\s)name: "([^"]*)"/.exec(message.split('op_type:', 1)[0] ?? '')?.[1];
    if (operator) cursor.failingNode = { operator };
    if (name) cursor.failingNode = { ...cursor.failingNode, name };
    Object.assign(values, { operator: cursor.failingNode?.operator, node: cursor.failingNode?.name });
  } else if (/In (?:function \w+:|node -?\d+ )/.test(message)) {
    const [, name, operator] = /with name: (\S{0,1000}) and operator: (\S*)/.exec(message) ?? [];
    values.operator ??= operator || cursor.failingNode?.operator;
    values.node = name || cursor.failingNode?.name;
  } else if (rule.blames === 'timed-layer') {
    values.layer ??= reading.timedLayer?.name;
  } else if (rule.blames === 'converted-node') {
    values.layer ??= reading.run.networks.at(-1)?.converting;
  }
}

function sightingFor(reading: Reading, { rule, values }: Match, message: string): Sighting | undefined {
  const { run, cursor, record } = reading;
  // Messages that differ only in their numbers are repeats.
  const variety =
    rule.distinct === 'text'
      ? message.slice(0, KEPT_TEXT).replace(/0x[\da-f]+|\d+/g, '0')
      : values[rule.distinct ?? ''];
  const key = `${rule.code} ${variety ?? ''}`;
  const known = run.sightings[cursor.sightingIndex.get(key) ?? -1];
  if (known) return known;

  // A known cause, a crash or a consequence is worth its place however many other messages came first.
  const room = rule.patterns.length > 0 || rule.role === 'crash' ? 2 * LIMITS.messagesPerRun : LIMITS.messagesPerRun;
  if (run.sightings.length >= room) {
    reading.state.log.omitted.messages++;
    return undefined;
  }
  const span = reading.span();
  const sighting: Sighting = {
    code: rule.code,
    level: record.prefix?.level,
    text: detach(message.slice(0, KEPT_TEXT)),
    values: {},
    span,
    burst: span,
    last: span,
    repeats: [],
    count: 0,
    layers: [],
    phase: reading.phase?.kind === 'traceback' ? run.phases.at(-2)?.kind : reading.phase?.kind,
    timing: reading.timedLayer?.name,
  };
  cursor.sightingIndex.set(detach(key), run.sightings.push(sighting) - 1);
  return sighting;
}

function addOccurrence(reading: Reading, sighting: Sighting, { values, isTrailer }: Match, message: string): void {
  const span = reading.span();
  const { lastProgress } = reading.run;
  if (isBefore(sighting.span, span) && sighting.repeats.length < KEPT_REPEATS) {
    sighting.repeats.push({ span, text: detach(message.slice(0, KEPT_TEXT)) });
  }
  if (lastProgress && isBefore(sighting.last, lastProgress)) {
    sighting.burst = span;
    sighting.phase = reading.phase?.kind;
    sighting.timing = reading.timedLayer?.name;
  }
  sighting.last = span;
  if (reading.record.prefix?.level === 'error') sighting.level = 'error';
  if (!isTrailer) sighting.count++;
  mergeValues(reading, sighting, values);
}

/** The first value of each name stands, but a later record may be the first to have one. */
function mergeValues(reading: Reading, sighting: Sighting, values: Values): void {
  for (const [name, value] of Object.entries(values)) {
    if (value) sighting.values[name] ??= detach(value);
  }
  const { layer } = values;
  if (layer && sighting.layers.length < KEPT_LAYERS && !sighting.layers.includes(layer)) {
    sighting.layers.push(reading.intern(layer));
  }
}
