// What the benchmark asks of an engine, and Retick's answer.

import type { Id, LocalTimeline, Retick, Scene, Stick, World } from 'retick';
import { defineGame, fx, vec3 } from 'retick';

/** The frames that a correction plays again. */
export const DEPTH = 8;

const STICK_RANGE = 127;

/** One stick for each seat, in each frame. */
export type Script = readonly (readonly Stick[])[];

export interface Contender {
  /** Plays the next frame, and keeps no history. */
  step(): void;

  /** Plays the next frame, and keeps what it needs to play the last DEPTH again. */
  stepAndSave(): void;

  /** Plays those again with the sticks of a script. */
  replay(script: Script): void;

  /** Something that changes if any body has moved. */
  fingerprint(): string;

  destroy(): void;
}

export interface Player {
  body: Id;

  /** Newtons for each unit of the stick. */
  push: number;
}

/** In the order of their seats. */
export function playersOf(scene: Scene): Player[] {
  return scene.items().filter(({ player }) => player >= 0).sort((a, b) => a.player - b.player)
    .map(({ id, drive }) => ({ body: id, push: fx(drive / STICK_RANGE) }));
}

export class RetickContender implements Contender {
  readonly #retick: Retick;
  readonly #script: Script;
  readonly #players: Player[];
  readonly #world: World;
  readonly #force = vec3();
  #timeline: LocalTimeline<unknown, Stick> | undefined;
  #frame = 0;

  constructor(retick: Retick, scene: Scene, script: Script) {
    this.#retick = retick;
    this.#script = script;
    this.#players = playersOf(scene);
    this.#world = scene.createWorld();
  }

  step(): void {
    this.#steer(this.#world, (seat) => this.#script[this.#frame][seat]);
    this.#world.step();
    this.#frame++;
  }

  stepAndSave(): void {
    const timeline = this.#history;
    this.#setInputs(this.#frame++, this.#script);
    timeline.advance();
    timeline.confirm(Math.max(this.#frame - DEPTH, timeline.frames.confirmed));
  }

  replay(script: Script): void {
    for (let frame = this.#frame - DEPTH; frame < this.#frame; frame++) {
      this.#setInputs(frame, script);
    }
    this.#history.resimulate();
  }

  fingerprint(): string {
    return this.#world.hash();
  }

  destroy(): void {
    this.#world.destroy();
  }

  get #history(): LocalTimeline<unknown, Stick> {
    return (this.#timeline ??= this.#retick.createTimeline({
      game: defineGame({
        seats: this.#players.length,
        input: { x: 'i8', z: 'i8' },
        tick: (world, _, frame) => this.#steer(world, (seat) => frame.input(seat) as Stick),
      }),
      world: this.#world,
      frame: this.#frame,
      depth: DEPTH + 1,
    }));
  }

  #steer(world: World, stickOf: (seat: number) => Stick): void {
    this.#players.forEach(({ body, push }, seat) => {
      const { x, z } = stickOf(seat);
      this.#force.x = push * x;
      this.#force.z = push * z;
      world.addForce(body, this.#force);
    });
  }

  #setInputs(frame: number, script: Script): void {
    this.#players.forEach((_, seat) => this.#history.setInput(frame, seat, script[frame][seat]));
  }
}
