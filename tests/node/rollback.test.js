import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { Change, arrayOf, bytes, defineGame, fx, load, randomStream, sphere, vec3 } from 'retick';

import { ballGame, repeat } from './support.js';

const retick = await load();

/** The inputs arrive `lag` frames late. Returns the hash of the last frame. */
function play(timeline, frames, lag = 0, advance = () => timeline.advance()) {
  for (let frame = 0; frame < frames + lag; frame++) {
    if (frame >= lag) {
      repeat(2, (seat) => timeline.setInput(frame - lag, seat, retick.script(frame - lag, seat)));
    }
    advance();
    timeline.confirm(Math.max(frame - lag + 1, 0));
  }
  return timeline.hash(frames);
}

const start = (game, options) => retick.createTimeline({ game, ...options });
const EXPECTED = play(start(ballGame()), 100);

test('late inputs end where prompt ones do', () => {
  const timeline = start(ballGame());
  assert.equal(play(timeline, 100, 9), EXPECTED);
  assert.ok(timeline.stats.rollbacks >= 5);
});

describe('an exception in a tick', () => {
  for (const callback of ['tick', 'afterStep']) {
    test(`undoes the frame whole, from ${callback}`, () => {
      let runs = 0;
      const fail = (world, state) => {
        if (++runs % 7 === 0) {
          world.createBody({ shape: sphere(1) });
          state.secret++;
          throw new SyntaxError('the game is at fault');
        }
      };
      const timeline = start(callback === 'tick' ? ballGame({}, fail) : ballGame({ afterStep: fail }));
      let caught = 0;
      const advance = () => {
        try {
          timeline.advance();
        } catch (error) {
          assert.ok(error instanceof SyntaxError);
          caught++;
          advance();
        }
      };
      assert.equal(play(timeline, 100, 4, advance), EXPECTED);
      assert.ok(caught > 14);
    });
  }

  test('leaks neither memory nor stack', () => {
    const timeline = start(ballGame({}, (world) => world.createBody({ mass: 0.1 })));
    assert.throws(() => timeline.advance(), /mass is 0\.1/);
    const { byteLength } = retick.memory.buffer;
    repeat(5000, () => assert.throws(() => timeline.advance()));
    assert.equal(retick.memory.buffer.byteLength, byteLength);
    assert.equal(play(start(ballGame()), 100), EXPECTED);
  });

  test('may be anything, even a stack overflow', () => {
    const forEver = () => forEver() + 1;
    assert.throws(() => start(ballGame({}, forEver)).advance(), RangeError);
    const throwNothing = () => {
      throw undefined;
    };
    assert.throws(() => start(ballGame({}, throwNothing)).advance(), (error) => error === undefined);
    assert.equal(play(start(ballGame()), 100), EXPECTED);
  });
});

describe('a live value', () => {
  const players = (...scores) => scores.map((score) => ({ score }));
  const create = () => Object.assign(
    retick.createStruct({ players: arrayOf({ score: 'u32' }, 3) }), { players: players(2, 3, 1) });
  const changes = [
    [(state) => (state.players = [2, 0, 1].map((i) => state.players[i])), [1, 2, 3]],
    [(state) => state.players.sort((a, b) => b.score - a.score), [3, 2, 1]],
    [(state) => state.players.reverse(), [1, 3, 2]],
    [(state) => assert.throws(() => (state.players = players(7, 8, 0.5))), [2, 3, 1]],
  ];
  for (const [change, scores] of changes) {
    test(`loses nothing to ${change}`, () => {
      const state = create();
      change(state);
      assert.deepEqual(structuredClone(state), { players: players(...scores) });
    });
  }
});

describe('what would desync or dangle is refused:', () => {
  const faults = [
    [(_, state) => (state.secret = 0.5), /state\.secret must be an integer/],
    [(_, state) => (state.balls[1] = -1), /state\.balls\[1\] must be an id/],
    [(_, state) => (state.scroe = 1), /scroe/],
    [(_, state) => state.balls.push(1), TypeError],
    [(_, __, frame) => (frame.input(0).x = 1), /input may only be read/],
    [(world) => world.step(), /only its timeline may step/],
    [(world) => world.destroy(), /only lent/],
    [(_, __, ___, timeline) => timeline.advance(), /a callback cannot/],
    [(_, __, ___, timeline) => timeline.destroy(), /a callback cannot/],
    [(_, __, ___, timeline) => timeline.world.destroy(), /a callback cannot/],
  ];
  for (const [fault, expected] of faults) {
    test(String(fault), () => {
      const timeline = start(ballGame({}, (...given) => fault(...given, timeline)));
      timeline.submit(0, {});
      assert.throws(() => timeline.advance(), expected);
      assert.equal(timeline.frames.present, 0);
    });
  }

  test('a change from outside the tick', () => {
    const { world, state } = start(ballGame());
    assert.throws(() => world.createBody({}), /only the tick/);
    assert.throws(() => (state.secret = 1), /may only be read/);
    assert.throws(() => start(ballGame(), { world }), /already has a timeline/);
  });

  test('what a tick kept', () => {
    let kept;
    const timeline = start(ballGame({}, (world, state, frame) => (kept = { world, state, frame })));
    timeline.advance();
    assert.throws(() => kept.world.bodies(), /only lent/);
    assert.throws(() => kept.state.secret, /only lent/);
    assert.throws(() => kept.frame.number, /only lent/);
  });

  test('an async tick, a wrong input and a wrong schema', () => {
    assert.throws(() => start(ballGame({ tick: async () => {} })).advance(), /async/);
    assert.throws(() => start(ballGame()).submit(0, { x: 0.7 }), /input\.x must be an integer/);
    assert.throws(() => start(ballGame()).submit(0, { y: 1 }), /no member 'y'/);
    assert.throws(() => defineGame({ seats: 1, state: { a: { b: 'float' } } }), /state\.a\.b has/);
    assert.throws(() => defineGame({ seats: 1, update() {} }), /no member 'update'/);
  });

  test('what was destroyed with its world', () => {
    const timeline = start(ballGame());
    const instances = timeline.createView().instances();
    timeline.world.destroy();
    assert.throws(() => instances.update(), /destroyed/);
    assert.throws(() => timeline.state.secret, /gone/);
  });
});

test('a state of every type keeps its values, and rolls back', () => {
  const values = {
    flag: true, u8: 255, i8: -128, u16: 65535, i16: -32768, u32: 2 ** 32 - 1, i32: -(2 ** 31),
    u64: 2n ** 64n - 1n, i64: -(2n ** 63n), fix: fx(-0.1), wide: -(2 ** 36) - 2 ** -16,
    pose: { position: vec3(1, 2, 3), rotation: { x: 0, y: 1, z: 0, w: 0 } },
    name: [1, 2, 3], rows: [{ at: vec3(0.5, 0, 0) }, { at: vec3(0, 0, -0.5) }],
    dice: structuredClone(randomStream(1, 2)),
  };
  const plain = ['u8', 'i8', 'u16', 'i16', 'u32', 'i32', 'u64', 'i64', 'fix', 'wide', 'pose'];
  const timeline = start(defineGame({
    seats: 0,
    state: {
      flag: 'bool', ...Object.fromEntries(plain.map((type) => [type, type])),
      name: bytes(3), rows: arrayOf({ at: 'vec3' }, 2), dice: 'random',
    },
    tick: (_, state) => Object.assign(state, values),
  }));
  const zero = structuredClone(timeline.state);
  timeline.advance();
  assert.deepEqual(structuredClone(timeline.state), values);
  assert.deepEqual(timeline.visit(0, (_, state) => structuredClone(state)), zero);
  timeline.rewind(0);
  assert.deepEqual(structuredClone(timeline.state), zero);
});

test('a guess, a command and a checkpoint reach the tick', () => {
  const heard = [];
  const game = ballGame({ predict: (input) => (input.z = 0) }, (_, __, frame) =>
    heard.push(...frame.commands.map(({ seat, bytes: text }) => [frame.number, seat, [...text]])));
  const timeline = start(game);
  timeline.setInput(0, 1, { x: 5, z: 6 });
  timeline.addCommand(1, 1, 'é');
  repeat(3, () => timeline.advance());
  assert.deepEqual(timeline.getInput(2, 1), { input: { x: 5, z: 0 }, status: 'predicted' });
  assert.deepEqual(heard, [[1, 1, [0xc3, 0xa9]]]);
  const copy = start(game);
  copy.restore(timeline.save(3));
  assert.deepEqual([copy.hash(3), copy.state.commands], [timeline.hash(3), 1]);
});

test('a view lies between two frames, and hides a correction', () => {
  const timeline = start(ballGame());
  const view = timeline.createView();
  const balls = view.instances({ kind: 'sphere' });
  timeline.setInput(0, 0, { x: 127 });
  repeat(30, (frame) => {
    timeline.advance();
    view.update(0.5, frame);
  });
  const [ball] = timeline.state.balls;
  const xAt = (frame) => timeline.visit(frame, (world) => world.getPosition(ball).x);
  const shown = balls.matrices[12];
  assert.ok(Math.abs(shown - (xAt(29) + xAt(30)) / 2) < 0.001);
  timeline.setInput(1, 0, { x: -127 });
  timeline.resimulate();
  view.update(0.5, 29);
  assert.ok(xAt(30) < -0.3 && Math.abs(view.pose(ball).position.x - shown) < 0.01);
  assert.ok(view.changes.find(({ body }) => body === ball).flags & Change.corrected);
  assert.equal(view.pose(99), undefined);
});

test('a ledger cancels what a wrong guess emitted', () => {
  const timeline = start(ballGame({}, (_, __, frame) => {
    if (frame.number === 2) {
      frame.emit({ kind: frame.input(0).x, value: -3 });
    }
  }));
  const ledger = timeline.createLedger({ physicsKinds: [] });
  const news = () => ledger.update().map(({ verdict, game }) => [verdict, game.kind, game.value]);
  timeline.setInput(0, 0, { x: 1 });
  repeat(10, () => timeline.advance());
  assert.deepEqual(news(), [['predicted', 1, -3]]);
  timeline.setInput(1, 0, { x: 2 });
  timeline.resimulate();
  timeline.confirm(10);
  assert.deepEqual(news(), [['cancelled', 1, -3], ['predicted', 2, -3], ['confirmed', 2, -3]]);
});

test('the sync test passes a sound game, and names the member that a variable leaks into', () => {
  const check = (game) => {
    const timeline = start(game);
    const syncTest = timeline.createSyncTest({ wrongInput: (input, frame) => (input.x = frame) });
    play(timeline, 60);
    return syncTest.result();
  };
  let outside = 0;
  const sound = check(ballGame());
  assert.deepEqual([sound.frames > 50, sound.mismatches], [true, 0]);
  assert.equal(check(ballGame({}, (_, state) => (state.secret = outside++))).first.field.path,
    'state.secret');
});

test('a recording plays, seeks, and shows where other rules depart', () => {
  const game = ballGame();
  const timeline = start(game, { past: 100 });
  const recorder = timeline.createRecorder({ notes: 'level 1', keyframeInterval: 40 });
  play(timeline, 100, 3);
  const recording = recorder.finish();
  assert.equal(new TextDecoder().decode(retick.inspectRecording(recording).notes), 'level 1');
  const replay = retick.openReplay(recording, game);
  replay.seek(55);
  assert.equal(replay.timeline.hash(), timeline.hash(55));
  repeat(45, () => assert.ok(replay.step()));
  assert.equal(replay.step(), false);
  assert.deepEqual([replay.timeline.hash(), replay.progress.mismatches], [EXPECTED, 0]);
  assert.equal(retick.openInstantReplay(timeline, 30).info.firstFrame, 70);

  const other = ballGame({}, (_, state, frame) => (state.secret += Number(frame.number === 20)));
  assert.throws(() => retick.openReplay(recording, other).verify(), { status: 'desync' });
  assert.throws(() => retick.openReplay(recording.slice(0, 9), game), { status: 'truncatedData' });
  assert.equal(retick.compare(recording, recording), undefined);
});

test('whatever is destroyed gives its memory back', () => {
  const game = ballGame();
  const live = () => {
    const timeline = start(game);
    timeline.createView().instances({ capacity: 1000 });
    timeline.createRecorder();
    play(timeline, 2);
    timeline.destroy();
    assert.throws(() => start(game, { depth: 1e6 }), { status: 'badArgument' });
  };
  live();
  const { byteLength } = retick.memory.buffer;
  repeat(500, live);
  assert.equal(retick.memory.buffer.byteLength, byteLength);
});
