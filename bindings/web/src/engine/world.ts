import { Recycler } from '../boundary/lists.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { RetickError } from '../error.ts';
import { NO_SEAT } from '../generated/constants.ts';
import type { Address } from '../generated/functions.ts';
import { Difference, Event, StepStats, WorldDef, WorldSettings } from '../generated/structs.ts';
import { Characters } from './characters.ts';
import { ContactRules } from './contact-rules.ts';
import { type Drawer, draw } from './draw.ts';
import { type InstanceOptions, Instances } from './instances.ts';
import { Joints } from './joints.ts';
import { Queries } from './queries.ts';
import { Ragdolls } from './ragdolls.ts';
import { Vehicles } from './vehicles.ts';

/** Bodies, and the steps that move them. Units are metres, kilograms, seconds and radians. */
export class World extends Queries {
  readonly joints = new Joints(this);
  readonly characters = new Characters(this);
  readonly vehicles = new Vehicles(this);
  readonly ragdolls = new Ragdolls(this);
  readonly rules = new ContactRules(this);

  readonly #events = new Recycler(Event);

  /** Advances one frame of 1/hz seconds. A timeline does this for its own world. */
  step(): void {
    const m = this.module.begin();
    m.check(m.c.world_step(this.#ungoverned));
  }

  get #ungoverned(): Address {
    if (this.isGoverned) {
      throw new RetickError('badState', 'only its timeline may step or restore this world');
    }
    return this.exclusive;
  }

  /** The number of steps taken. */
  get frame(): number {
    const m = this.module.begin();
    const frame = m.take(8);
    m.c.world_frame(this.address, frame);
    return values.readCount(m.view, frame);
  }

  /** What happened in the last step. The next call uses the array and its objects again. */
  events(): readonly Event[] {
    const m = this.module.begin();
    const count = m.take(4);
    const first = m.c.world_events(this.address, count);
    return this.#events.read(m, first, m.word(count));
  }

  getSettings(out?: WorldSettings): WorldSettings {
    return this.module.get(WorldSettings, this.#settings(), out);
  }

  setSettings(changes: values.Patch<WorldSettings>): void {
    const m = this.module;
    const settings = this.#settings();
    WorldSettings.write(m, settings, changes, 'settings');
    m.check(m.c.world_set_settings(this.writable, settings));
  }

  #settings(): Address {
    const m = this.module.begin();
    const settings = m.take(WorldSettings.size);
    m.c.world_get_settings(this.address, settings);
    return settings;
  }

  /** What the last step did. It is not state, so a tick must not act on it. */
  getStats(out?: StepStats): StepStats {
    const m = this.module.begin();
    const stats = m.take(StepStats.size);
    m.c.world_get_stats(this.address, stats);
    return m.get(StepStats, stats, out);
  }

  /** Draws an integer below `bound` from the stream for `purpose`, which is part of the state. */
  random(purpose: values.Bits, bound: number): number {
    const m = this.module.begin();
    const value = m.take(4);
    const stream = m.bits(purpose, 'purpose');
    m.check(m.c.world_random(this.writable, stream, values.u32(bound, 'bound'), value));
    return m.word(value);
  }

  /** The id that the next body or joint of an owner will get. */
  nextId(owner: number = NO_SEAT): values.Id {
    const m = this.module.begin();
    const id = m.take(8);
    m.c.world_next_id(this.address, values.i32(owner, 'owner'), id);
    return values.readId(m.view, id);
  }

  setNextId(id: values.Id): void {
    const m = this.module.begin();
    m.check(m.c.world_set_next_id(this.writable, m.id(id)));
  }

  /** Sums up the whole state, alike on every platform. */
  hash(): string {
    const m = this.module.begin();
    const hash = m.take(8);
    m.c.world_hash(this.address, hash);
    return values.readHash(m.view, hash);
  }

  /** A snapshot, which a native build can restore too. */
  save(): Uint8Array {
    const m = this.module.begin();
    const size = m.c.world_snapshot_size(this.address);
    const buffer = m.take(size);
    m.check(m.c.world_save(this.address, buffer, size, 0));
    return m.copyOf(buffer, size);
  }

  restore(snapshot: values.Bytes): void {
    const m = this.module.begin();
    const bytes = values.toBytes(snapshot, 'a snapshot');
    const report = m.report();
    m.check(m.c.world_restore(this.#ungoverned, m.putBytes(bytes), bytes.length, report), report);
  }

  /** Where it first differs from another world, if it does. */
  differenceFrom(other: World): Difference | undefined {
    const m = this.module.begin();
    const difference = m.zeroed(Difference.size);
    const differs = m.c.worlds_differ(this.address, m.addressOf(other, 'other'), difference);
    return differs ? m.get(Difference, difference) : undefined;
  }

  /** Poses for an instanced mesh, as of each call of its update(). A view's are smoother. */
  instances(options: InstanceOptions = {}): Instances {
    return new Instances(this, undefined, options);
  }

  /** Describes it to a debug renderer. `flags` are bits of Draw, by default all. */
  draw(drawer: Drawer, flags?: number): void {
    draw(this, drawer, flags);
  }
}

/** @internal */
export function ownWorld(module: Module, address: Address): World {
  return new World(module, address, 'world', module.c.world_destroy);
}

/** @internal The world of a timeline, which is the library's. */
export function lentWorld(module: Module, address: Address): World {
  const world = new World(module, address, 'world');
  world.isGoverned = true;
  return world;
}

/** @internal */
export function createWorld(module: Module, settings: values.Patch<WorldSettings> = {}): World {
  const m = module.begin();
  const def = m.define(WorldDef, m.c.world_defaults, { settings }, 'world');
  const world = m.take(4);
  m.check(m.c.world_create(def, world));
  return ownWorld(module, m.word(world));
}
