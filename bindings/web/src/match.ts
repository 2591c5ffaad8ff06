// The scripted scene match, which `retick run` plays too. Its rules are C's, in match/.

import type { Module } from './boundary/module.ts';
import { type Bytes, type Id, integer, needText, readI8, u32 } from './boundary/values.ts';
import type { Baked } from './engine/baked.ts';
import { Draw } from './engine/draw.ts';
import { type SceneOptions, parseScene } from './engine/scene.ts';
import { ownWorld } from './engine/world.ts';
import { readRules } from './game/c-rules.ts';
import { addressOfLive } from './game/live.ts';
import type { Rules } from './game/rules.ts';
import { VIEW_RESIMULATED } from './generated/constants.ts';
import type { BodyType, ShapeKind } from './generated/enums.ts';
import type { Geometry, TimelineFrames, TimelineStats } from './generated/structs.ts';
import { pose } from './maths/rotation.ts';
import { type LocalTimeline, createTimeline } from './rollback/local-timeline.ts';
import type { View } from './rollback/view.ts';

const STICK_RANGE = 127;

/** Each axis is an integer from -127 to 127. */
export interface Stick {
  x: number;
  z: number;
}

export interface MatchState {
  players: { body: Id; drive: number }[];
  seats: number;
}

export interface MatchOptions extends SceneOptions {
  /** How many frames it can run past the last confirmed one (32). */
  depth?: number;
}

export interface PictureShape {
  body: bigint;
  kind: Exclude<ShapeKind, 'heightField'> | 'height_field';
  type: BodyType;
  player: number | null;
  sensor: boolean;
  resimulated: boolean;
  position: Float32Array;
  rotation: Float32Array;
  halfExtents: Float32Array;
  radius: number;
  triangles: Float32Array | null;
  scale: Float32Array | null;
}

const installed = new WeakMap<Module, Map<number, Rules<MatchState, Stick>>>();

/** @internal */
export function matchRules(module: Module, seats: number): Rules<MatchState, Stick> {
  const bySeats = installed.get(module) ?? new Map<number, Rules<MatchState, Stick>>();
  const rules = bySeats.get(seats) ??
    readRules(module, 'match_game', { args: [u32(seats, 'seats')], sharing: 'match_sharing' });
  installed.set(module, bySeats.set(seats, rules));
  return rules;
}

/** @internal */
export function script(module: Module, frame: number, seat: number, seed: number): Stick {
  const m = module.begin();
  const stick = m.take(2);
  m.c.match_script(u32(seed, 'seed'), u32(seat, 'seat'), m.frame(frame), stick);
  return { x: readI8(m.view, stick), z: readI8(m.view, stick + 1) };
}

function startTimeline(
  module: Module, text: string, { depth, ...options }: MatchOptions,
): LocalTimeline<MatchState, Stick> {
  const state = matchRules(module, 0).createState();
  const scene = parseScene(module, needText(text, 'the scene'), options);
  const m = module.begin();
  const [made, report] = [m.take(4), m.report()];
  const status = m.c.match_create(scene.address, made, addressOfLive(m, state), report);
  scene.release();
  m.check(status, report);
  const world = ownWorld(m, m.word(made));
  try {
    return createTimeline(m, { game: matchRules(m, state.seats), world, state, depth });
  } catch (error) {
    world.release();
    throw error;
  }
}

function sizeOf(geometry: Geometry): Pick<PictureShape, 'halfExtents' | 'radius' | 'scale'> {
  const { kind, radius, halfHeight, halfExtents: { x, y, z }, baked } = geometry;
  if (baked !== undefined) {
    return { halfExtents: new Float32Array(3), radius: 0, scale: Float32Array.of(x, y, z) };
  }
  if (kind === 'cylinder') {
    return { halfExtents: Float32Array.of(radius, halfHeight, radius), radius: 0, scale: null };
  }
  const halfExtents = Float32Array.of(x, kind === 'capsule' ? halfHeight : y, z);
  return { halfExtents, radius, scale: null };
}

/** A scene in which each player steers one body with a stick, on a timeline. */
export class Match {
  /** For all that a timeline does besides what is here. */
  readonly timeline: LocalTimeline<MatchState, Stick>;

  #view: View | undefined;
  readonly #geometries = new Set<Baked | undefined>(); // held, so that their triangles stay

  /** @internal */
  constructor(module: Module, scene: string, options: MatchOptions) {
    this.timeline = startTimeline(module, scene, options);
  }

  destroy(): void {
    this.timeline.world.destroy();
  }

  get seats(): number {
    return this.timeline.state.seats;
  }

  get hz(): number {
    return this.timeline.world.getSettings().hz;
  }

  get frames(): TimelineFrames {
    return this.timeline.frames;
  }

  get stats(): TimelineStats {
    return this.timeline.stats;
  }

  setInput(frame: number, seat: number, stick: Stick): void {
    const x = integer(stick.x, -STICK_RANGE, STICK_RANGE, 'x');
    const z = integer(stick.z, -STICK_RANGE, STICK_RANGE, 'z');
    this.timeline.setInput(frame, seat, { x, z });
  }

  advance(): void {
    this.timeline.advance();
  }

  resimulate(): void {
    this.timeline.resimulate();
  }

  confirm(frame: number): void {
    this.timeline.confirm(frame);
  }

  hash(frame?: number): string {
    return this.timeline.hash(frame);
  }

  save(frame?: number): Uint8Array {
    return this.timeline.save(frame);
  }

  restore(checkpoint: Bytes): void {
    this.timeline.restore(checkpoint);
  }

  /** Every shape to draw, as new objects. For many bodies, a view's instances cost far less. */
  picture(fraction?: number, now?: number): PictureShape[] {
    const { world, state } = this.timeline;
    const view = (this.#view ??= this.timeline.createView());
    view.update(fraction, now);
    const players = state.players.map(({ body }) => body);
    const resimulated =
      new Set(view.changes.filter(({ flags }) => flags & VIEW_RESIMULATED).map(({ body }) => body));
    const shapes: PictureShape[] = [];
    world.draw({
      shape: ({ body, shape }, geometry) => {
        const bodyPose = view.pose(body);
        if (bodyPose === undefined) {
          return;
        }
        this.#geometries.add(geometry.baked);
        const { sensor, pose: onBody } = world.getShape(body, shape);
        const { position: p, rotation: q } = pose.mul(bodyPose, onBody);
        shapes.push({
          body: BigInt(body),
          kind: geometry.kind === 'heightField' ? 'height_field' : geometry.kind,
          type: world.getProperties(body).type,
          player: players.includes(body) ? players.indexOf(body) : null,
          sensor,
          resimulated: resimulated.has(body),
          position: Float32Array.of(p.x, p.y, p.z),
          rotation: Float32Array.of(q.x, q.y, q.z, q.w),
          triangles: geometry.baked?.triangles() ?? null,
          ...sizeOf(geometry),
        });
      },
    }, Draw.shapes);
    return shapes;
  }
}
