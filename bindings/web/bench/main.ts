// Times the package beside Rapier. docs/performance.md gives the method and the results.

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { brotliCompressSync, gzipSync } from 'node:zlib';

import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { type Scene, load } from 'retick';

import { type Contender, DEPTH, RetickContender, type Script, playersOf } from './contender.ts';
import { RapierContender } from './rapier.ts';

const FRAMES = 600;
const FRAMES_PER_TURN = 50;
const FIRST_CORRECTION = 300;
const CORRECTIONS = 30;
const SEATS = 4;
const WRONG_SEED = 1000;

/** What is timed, in turns. The figure is the time for each of `count` things. */
interface Measure {
  name: string;
  turns: number;
  count: number;
  prepare: (contender: Contender) => void;
  turn: (contender: Contender) => number;
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    measures: { type: 'string', default: 'size,step,rollback' },
    module: { type: 'string' },
  },
});

const module = readFileSync(options.module ?? new URL(import.meta.resolve('retick/retick.wasm')));
const retick = await load(module);
await RAPIER.init();

function scriptOf(seed: number): Script {
  return Array.from({ length: FRAMES }, (_, frame) =>
    Array.from({ length: SEATS }, (_, seat) => retick.script(frame, seat, seed)));
}

const right = scriptOf(Number(options.seed));
const wrong = scriptOf(Number(options.seed) + WRONG_SEED);

function repeat(times: number, action: () => void): void {
  for (let i = 0; i < times; i++) {
    action();
  }
}

/** The processor time that it takes, in microseconds. */
function time(action: () => void): number {
  const start = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

const step: Measure = {
  name: 'step',
  turns: FRAMES / FRAMES_PER_TURN,
  count: FRAMES,
  prepare: () => undefined,
  turn: (contender) => time(() => repeat(FRAMES_PER_TURN, () => contender.step())),
};

const rollback: Measure = {
  name: 'rollback',
  turns: CORRECTIONS,
  count: CORRECTIONS,
  prepare(contender) {
    repeat(FIRST_CORRECTION - DEPTH, () => contender.step());
    repeat(DEPTH, () => contender.stepAndSave());
  },
  turn(contender) {
    contender.stepAndSave();
    const straight = contender.fingerprint();
    contender.replay(wrong);
    const taken = time(() => contender.replay(right));
    if (contender.fingerprint() !== straight) {
      throw new Error(`${contender.constructor.name} did not roll back exactly`);
    }
    return taken;
  },
};

/** Retick's figure and Rapier's. Each turn counts with its best time of any round. */
function compare(scene: Scene, { turns, count, prepare, turn }: Measure): number[] {
  const best = [0, 1].map(() => new Array<number>(turns).fill(Infinity));
  repeat(Number(options.rounds), () => {
    const contenders = [new RetickContender(retick, scene, right), new RapierContender(scene, right)];
    contenders.forEach(prepare);
    for (let i = 0; i < turns; i++) {
      contenders.forEach((each, engine) => (best[engine][i] = Math.min(best[engine][i], turn(each))));
    }
    contenders.forEach((each) => each.destroy());
  });
  return best.map((times) => times.reduce((sum, each) => sum + each) / count);
}

function printRow(scene: string, measure: string, ...figures: string[]): void {
  console.log(scene.padEnd(8), measure.padEnd(9), ...figures.map((figure) => figure.padStart(11)));
}

console.log(`Node.js ${process.version}, Retick ${retick.version}, Rapier ${RAPIER.version()}`);
if (options.measures.includes('size')) {
  const [plain, gzip, brotli] = [module, gzipSync(module, { level: 9 }), brotliCompressSync(module)]
    .map(({ length }) => Math.round(length / 1000));
  console.log(`The module has ${plain} kB: ${gzip} with gzip, and ${brotli} with Brotli`);
}
printRow('scene', 'measure', 'retick_us', 'rapier_us', 'ratio');
for (const measure of [step, rollback].filter(({ name }) => options.measures.includes(name))) {
  for (const name of positionals.length > 0 ? positionals : ['party', 'pile', 'courts']) {
    const scene = retick.parseScene(readFileSync(`scenes/${name}.scene`));
    if (measure === step || playersOf(scene).length > 0) {
      const [ours, theirs] = compare(scene, measure);
      printRow(name, measure.name, ours.toFixed(1), theirs.toFixed(1), (theirs / ours).toFixed(2));
    }
  }
}
