import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';

import { arrayOf, box, defineGame, fx, load, pose, sphere, vec3 } from 'retick';

import { addGround, repeat } from './support.js';

const FRAMES = 2000;
const FRAME_MS = 17; // whole, since a fraction would be the test's own garbage
const SMALLEST_OBJECT_BYTES = 12;

const retick = await load();

const [force, position, shown] = [vec3(), vec3(), pose()];
const DRIVE = fx(4.2);

// The balls are drawn to the middle, where they jostle with some crates.
const game = defineGame({
  seats: 2,
  state: { players: arrayOf({ ball: 'id', place: 'vec3' }, 2), events: 'u32', dice: 'random' },
  input: { x: 'i8', y: 'i8', z: 'i8' },
  setup(world, state) {
    addGround(world);
    repeat(4, (i) => world.createBody({ shape: box(vec3(0.5, 0.5, 0.5)), position: vec3(0, 1 + i, 0) }));
    state.players.forEach((player, seat) => {
      player.ball = world.createBody({ shape: sphere(0.5), position: vec3(4 * seat - 2, 1, 0) });
    });
  },
  tick(world, state, frame) {
    for (let seat = 0; seat < 2; seat++) {
      const player = state.players[seat];
      const input = frame.input(seat);
      world.getPosition(player.ball, position);
      force.x = (input?.x ?? 0) - position.x;
      force.z = (input?.z ?? 0) - position.z + state.dice.below(2);
      world.addForce(player.ball, vec3.scale(force, DRIVE, force));
      player.place = position;
    }
  },
  afterStep(world, state) {
    state.events += world.events().length;
  },
});

const youngBytes = () =>
  getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space').space_used_size;

/** What an action allocates. Infinity if that was enough for a collection. */
function bytesMadeBy(action) {
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngBytes();
  action();
  const after = youngBytes();
  return profiler.stop().statistics.length > 0 ? Infinity : after - before;
}

/** In the first stretch with next to none, since code makes garbage until it is optimised. */
function steadyBytesPerFrame(playFrame) {
  let least = Infinity;
  for (let stretch = 0; stretch < 25 && least >= SMALLEST_OBJECT_BYTES; stretch++) {
    least = Math.min(least, bytesMadeBy(() => repeat(FRAMES, playFrame)) / FRAMES);
  }
  return least;
}

test('the measure sees one small object a frame', () => {
  const kept = [];
  assert.ok(steadyBytesPerFrame(() => (kept[0] = {})) >= SMALLEST_OBJECT_BYTES);
});

test('a steady frame of an online match makes no garbage', (t) => {
  const network = retick.createNetwork({ roundTripUs: 100_000 });
  const host = retick.createHost({ game, transport: network.listen(), startPlayers: 2 });
  const local = host.join({ readInput: (input, frame) => (input.z = (frame >> 4) % 3) });
  const guest = retick.createClient({ game, transport: network.dial() });
  const view = guest.createView();
  const crates = view.instances({ kind: 'box' });
  const ledger = guest.timeline.createLedger();
  const stick = { x: 0, z: 0 };
  let frame = 0;
  const bytes = steadyBytesPerFrame(() => {
    const now = ++frame * FRAME_MS;
    stick.x = (frame >> 5) % 3;
    guest.setInput(0, stick);
    network.update(now);
    host.update(now);
    local.update(now);
    guest.update(now);
    ledger.update();
    view.pose(2, shown);
  });
  t.diagnostic(`${bytes} bytes a frame`);
  assert.ok(guest.timeline.stats.rollbacks > 50 && crates.count === 5);
  assert.ok(bytes < SMALLEST_OBJECT_BYTES, `${bytes} bytes a frame`);
});
