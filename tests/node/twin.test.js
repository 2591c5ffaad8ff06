import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { arrayOf, defineGame, fx, load, pose, quat, randomStream, sphere, vec3, wide } from 'retick';

import { BUILD, ROOT, Session, addGround, repeat, run, scratchFolder } from './support.js';

const ONE = 65536;

function anyNumber(dice) {
  const most = (0x7fffffff >> dice.below(28)) / ONE;
  return dice.uniform(-most, most);
}

const anyVector = (dice) => vec3(anyNumber(dice), anyNumber(dice), anyNumber(dice));

function calculateNumbers({ dice, scalars, wides }) {
  const [a, b] = [anyNumber(dice), anyNumber(dice)];
  Object.assign(scalars, [
    fx.mul(a, b), fx.div(a, b), fx.sqrt(a), fx.lerp(a, b, fx(0.3)), fx.sin(a), fx.cos(a), fx.asin(b),
    fx.acos(b), fx.atan2(a, b), fx.degrees(Math.trunc(a)),
  ]);
  wides[0] = wide.mul(a, b);
  wides[1] = wide.div(a, ((b * ONE) | 1) / ONE);
  wides[2] = wide.sqrt(wides[0]);
}

function calculateVectors(state) {
  const [a, b] = [anyVector(state.dice), anyVector(state.dice)];
  Object.assign(state.vectors, [
    vec3.add(a, b), vec3.sub(a, vec3.negate(b)), vec3.scale(a, b.x), vec3.lerp(a, b, fx(-0.7)),
    vec3.cross(a, b), vec3.normalize(a), vec3.direction(a, b),
  ]);
  Object.assign(state.wides, {
    3: vec3.dot(a, b), 4: vec3.magnitude(a), 5: vec3.distance(a, b), 6: vec3.magnitudeSquared(a),
    7: vec3.distanceSquared(a, b),
  });
  state.push = vec3.scaleWide(a, b.y);
}

function calculateRotations(state) {
  const { dice, turns, place } = state;
  const v = anyVector(dice);
  const q = quat.fromAxisAngle(dice.direction(), v.x);
  quat.mul(q, turns[0], turns[0]);
  turns[1] = quat.inverse(q);
  turns[2] = quat.nlerp(q, turns[0], fx(1 / 3));
  turns[3] = quat.normalize(quat(v.x, v.y, v.z, 1));
  state.scalars[10] = quat.angle(q);
  [quat.axis(q), quat.rotate(q, v), quat.unrotate(q, v), pose.toWorld(place, v), pose.toLocal(place, v)]
    .forEach((result, i) => (state.vectors[7 + i] = result));
  state.place = pose.lerp(pose(v, q), pose.mul(pose.inverse(pose(v, q)), place), 0.25);
}

const game = defineGame({
  seats: 2,
  input: { x: 'i8', z: 'i8' },
  state: {
    balls: arrayOf('id', 2), hitCount: 'u32', dice: 'random', draws: arrayOf('u32', 2),
    scalars: arrayOf('fix', 11), wides: arrayOf('wide', 8), vectors: arrayOf('vec3', 13),
    push: 'wide3', turns: arrayOf('quat', 4), place: 'pose',
  },
  setup(world, state) {
    addGround(world);
    repeat(2, (seat) => {
      state.balls[seat] = world.createBody({ shape: sphere(fx(0.4)), position: vec3(seat, 2, 0) });
    });
    state.dice = randomStream(2n ** 64n - 2n, 7);
  },
  tick(world, state, frame) {
    calculateNumbers(state);
    calculateVectors(state);
    calculateRotations(state);
    state.draws = [state.dice.next(), world.random(5, 1000)];
    for (const seat of frame.seats) {
      const { x, z } = frame.input(seat);
      world.addForce(state.balls[seat], vec3.scaleWide(vec3.normalize(vec3(x, 0, z)), fx(3.3)));
    }
    world.getVelocity(state.balls[0], state.vectors[12]);
  },
  afterStep(world, state) {
    state.hitCount += world.events().filter(({ kind }) => kind === 'hit').length;
  },
});

const stickOf = (frame, seat) =>
  ({ x: (Math.floor(frame / 10) % 7) - 3, z: seat - (Math.floor(frame / 25) % 2) });

function hashesOf(rules) {
  const timeline = retick.createTimeline({ game: rules, depth: 0 });
  const hashes = nativeHashes.map((_, frame) => {
    repeat(2, (seat) => timeline.setInput(frame, seat, stickOf(frame, seat)));
    timeline.advance();
    return timeline.hash();
  });
  assert.ok(timeline.state.hitCount >= 2);
  return hashes;
}

// As a studio would: from a folder of its own.
const folder = scratchFolder();
run(join(ROOT, 'dev'), ['wasm', 'twin.wasm', join(ROOT, 'tests/node/twin.c')], { cwd: folder });
const retick = await load(join(folder, 'twin.wasm'));
const twin = retick.rules('twin_game', { setup: (...both) => retick.call('twin_setup', ...both) });
const nativeHashes = run(join(BUILD, 'bindings/web/twin'), []).trim().split('\n');

test('a tick in TypeScript has the hash of its native twin in every frame', () => {
  assert.equal(new Set(nativeHashes).size, 300);
  assert.deepEqual(hashesOf(game), nativeHashes);
});

test('so has the twin, compiled into the module', () => {
  assert.deepEqual(hashesOf(twin), nativeHashes);
});

test('the two share a match', () => {
  const network = retick.createNetwork({ roundTripUs: 100_000 });
  const session = new Session(network);
  const host = session.add(
    retick.createHost({ game: twin, transport: network.listen(), startPlayers: 2, lastFrame: 200 }));
  const readInput = (input, frame, seat) => Object.assign(input, stickOf(frame, seat));
  const clients = [twin, game].map((rules) =>
    session.add(retick.createClient({ game: rules, transport: network.dial(), readInput })));
  session.runUntil(() => clients.every(({ phase }) => phase === 'ended'));
  for (const client of clients) {
    assert.deepEqual([client.timeline.hash(), client.stats.desyncs], [host.timeline.hash(), 0]);
  }
});

test('a call into C refuses what it would round', () => {
  assert.throws(() => retick.call('twin_setup', 0.5, 0), /argument 1 of twin_setup\(\)/);
  assert.throws(() => retick.call('twin_setup'), /takes 2 arguments/);
  assert.throws(() => retick.rules('triplet_game'), /no function 'triplet_game'/);
});
