import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

import { arrayOf, box, defineGame, sphere, vec3 } from 'retick';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The folder of a native build. */
export const BUILD = join(ROOT, process.env.RETICK_BUILD ?? 'build');

export const FRAME_MS = 1000 / 60;

export function run(program, args, options) {
  return execFileSync(program, args.map(String), { encoding: 'utf8', timeout: 600_000, ...options });
}

/** What the native command answers. */
export function native(...args) {
  return JSON.parse(run(join(BUILD, 'tools/retick'), [...args, '--json']));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'retick-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function openMatch(retick, path, options) {
  const text = readFileSync(path, 'utf8');
  const names = Array.from(text.matchAll(/file=(\S+)/g), ([, name]) => name);
  const files = names.map((name) => [name, readFileSync(join(dirname(path), name))]);
  return retick.createMatch(text, { files: Object.fromEntries(files), ...options });
}

/** Plays what `retick run` plays, in a match of depth 0. */
export function playScript(retick, match, frames) {
  const { seats, frames: { present } } = match;
  for (let frame = present; frame < present + frames; frame++) {
    for (let seat = 0; seat < seats; seat++) {
      match.setInput(frame, seat, retick.script(frame, seat));
    }
    match.advance();
  }
}

export function addGround(world, options) {
  const shape = box(vec3(200, 1, 200), options);
  return world.createBody({ type: 'static', shape, position: vec3(0, -1, 0) });
}

export function repeat(times, action) {
  for (let i = 0; i < times; i++) {
    action(i);
  }
}

/** Each player pushes a ball. `more` replaces members of the definition. */
export function ballGame(more = {}, alsoTick = () => {}) {
  const force = vec3();
  return defineGame({
    id: 7,
    seats: 4,
    state: { balls: arrayOf('id', 4), commands: 'u32', secret: 'i32' },
    input: { x: 'i8', z: 'i8' },
    setup(world, state) {
      addGround(world);
      state.secret = 42;
    },
    tick(world, state, frame) {
      state.commands += frame.commands.length;
      for (const seat of frame.seats) {
        if (state.balls[seat] === 0) {
          const position = vec3(2 * seat, 1, 0);
          state.balls[seat] = world.createBody({ shape: sphere(0.5), position, owner: seat });
        }
        force.x = frame.input(seat).x / 16;
        force.z = frame.input(seat).z / 16;
        if (world.hasBody(state.balls[seat])) {
          world.addForce(state.balls[seat], force);
        }
      }
      alsoTick(world, state, frame);
    },
    ...more,
  });
}

/** Updates a network and some machines in virtual time, and keeps each one's events. */
export class Session {
  now = 0;
  machines = [];
  #events = new Map();
  #network;

  constructor(network) {
    this.#network = network;
  }

  add(machine) {
    this.machines.push(machine);
    this.#events.set(machine, []);
    return machine;
  }

  events(machine, kind) {
    return this.#events.get(machine).filter((event) => event.kind === kind);
  }

  advance() {
    this.now += FRAME_MS;
    this.#network?.update(this.now);
    for (const machine of this.machines.filter(({ destroyed }) => !destroyed)) {
      this.#events.get(machine).push(...machine.update(this.now));
    }
  }

  runUntil(isDone, eachFrame = () => {}) {
    for (let frame = 0; !isDone(); frame++) {
      if (frame > 3600) {
        throw new Error(`a minute has passed, and still not ${isDone}`);
      }
      eachFrame(frame);
      this.advance();
    }
  }
}
