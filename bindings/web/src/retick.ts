import { type Source, instantiate } from './boundary/instantiate.ts';
import type { Module } from './boundary/module.ts';
import { type Bytes, type Patch, integer } from './boundary/values.ts';
import type { Baked } from './engine/baked.ts';
import * as baking from './engine/baking.ts';
import { type Scene, type SceneOptions, parseScene } from './engine/scene.ts';
import { type World, createWorld, ownWorld } from './engine/world.ts';
import { type Argument, type RulesOptions, call, readRules } from './game/c-rules.ts';
import { createLive } from './game/live.ts';
import type { Game, Rules } from './game/rules.ts';
import { type Schema, type ValueOf, layOut } from './game/schema.ts';
import type { Status } from './generated/enums.ts';
import type { Mismatch, WorldSettings } from './generated/structs.ts';
import { Match, type MatchOptions, type MatchState, type Stick, matchRules, script } from './match.ts';
import { calculateWith } from './maths/calculator.ts';
import { type Client, type ClientOptions, createClient } from './net/client.ts';
import { type Host, type HostOptions, createHost } from './net/host.ts';
import { type NetworkOptions, SimulatedNetwork } from './net/network.ts';
import { type LocalTimeline, type TimelineOptions, createTimeline } from './rollback/local-timeline.ts';
import * as replays from './rollback/replay.ts';
import type { Timeline } from './rollback/timeline.ts';

/** One instance of the engine. What its methods make lives in its memory: destroy() it in the end. */
export class Retick {
  readonly version: string;
  readonly #module: Module;

  /** @internal */
  constructor(module: Module) {
    this.#module = module;
    this.version = module.text(module.c.version_string());
  }

  /** The sentence for people that goes with a status, such as the `reason` of an event. */
  explain(status: Status): string {
    return this.#module.error(status).message;
  }

  // Worlds and geometry.

  createWorld(settings?: Patch<WorldSettings>): World {
    return createWorld(this.#module, settings);
  }

  parseScene(text: string | Bytes, options: SceneOptions = {}): Scene {
    return parseScene(this.#module, text, options);
  }

  /** The smallest convex solid that holds the points, reduced to at most 64 vertices. */
  bakeHull(points: baking.Points, maxVertices?: number): Baked {
    return baking.bakeHull(this.#module, points, maxVertices);
  }

  /** For static and kinematic bodies. */
  bakeMesh(options: baking.MeshOptions): Baked {
    return baking.bakeMesh(this.#module, options);
  }

  /** Likewise. */
  bakeHeightField(options: baking.HeightFieldOptions): Baked {
    return baking.bakeHeightField(this.#module, options);
  }

  /** From the bytes of a baked file. */
  loadBaked(file: Bytes): Baked {
    return baking.loadBaked(this.#module, file);
  }

  // Matches.

  /** With a `depth` of 0 each frame is confirmed as it runs, which is all that offline play needs. */
  createTimeline<State, Input>(
    options: TimelineOptions<State, Input> = {},
  ): LocalTimeline<State, Input> {
    return createTimeline(this.#module, options);
  }

  createHost<State, Input>(options: HostOptions<State, Input>): Host<State, Input> {
    return createHost(this.#module, options);
  }

  /** It asks to join once it is updated. The world and the state come from the host. */
  createClient<State, Input>(options: ClientOptions<State, Input>): Client<State, Input> {
    return createClient(this.#module, options);
  }

  createNetwork(options: NetworkOptions = {}): SimulatedNetwork {
    return new SimulatedNetwork(this.#module, options);
  }

  // Recordings.

  /** Without the game, it shows only the keyframes. */
  openReplay<State, Input>(
    recording: Bytes, game?: Game<State, Input>,
  ): replays.Replay<State, Input> {
    return replays.openReplay(this.#module, recording, game);
  }

  /** Of a running timeline's last confirmed frames, or of as many as its `past` has kept. */
  openInstantReplay<State, Input>(
    timeline: Timeline<State, Input>, frames: number,
  ): replays.Replay<State, Input> {
    return replays.openInstantReplay(this.#module, timeline, frames);
  }

  inspectRecording(recording: Bytes): replays.RecordingInfo {
    return replays.inspectRecording(this.#module, recording);
  }

  /** Where two recordings, or two saved states, first differ, if they do. */
  compare(a: Bytes, b: Bytes, game?: Game): Mismatch | undefined {
    return replays.compare(this.#module, a, b, game);
  }

  // The scene match.

  createMatch(scene: string, options: MatchOptions = {}): Match {
    return new Match(this.#module, scene, options);
  }

  /** Its rules, with which to join `retick host` or to play what `retick run` recorded. */
  matchGame(seats: number): Game<MatchState, Stick> {
    return matchRules(this.#module, seats);
  }

  /** The stick that `retick run` plays for a seat in a frame. */
  script(frame: number, seat: number, seed = 1): Stick {
    return script(this.#module, frame, seat, seed);
  }

  // Rules in C, which `./dev wasm` compiles into a module.

  /** The game that a function of that name returns as an rtk_game. Call it once for each game. */
  rules<State, Input>(name: string, options: RulesOptions<State> = {}): Rules<State, Input> {
    return readRules(this.#module, name, options);
  }

  /** Calls a function of the game's C files. A fix16_t goes both ways as its bits. */
  call(name: string, ...args: Argument[]): number {
    return call(this.#module, name, args);
  }

  /** A zeroed struct, laid out as in C, to pass to call(). The garbage collector frees it. */
  createStruct<const S extends Schema>(schema: S): ValueOf<S> {
    return createLive(this.#module, layOut(schema, 'struct'), 'struct') as ValueOf<S>;
  }

  /** Takes over an rtk_world that a function in C returned. */
  adoptWorld(pointer: number): World {
    return ownWorld(this.#module, integer(pointer, 1, this.memory.buffer.byteLength, 'pointer'));
  }

  /** The string that a function in C returned. */
  textAt(pointer: number): string {
    return this.#module.text(integer(pointer, 1, this.memory.buffer.byteLength, 'pointer'));
  }

  get memory(): WebAssembly.Memory {
    return this.#module.c.memory;
  }
}

/** Loads retick.wasm: by default from beside this file. */
export async function load(
  source: Source = new URL('./retick.wasm', import.meta.url),
): Promise<Retick> {
  const module = await instantiate(source);
  calculateWith(module);
  return new Retick(module);
}
