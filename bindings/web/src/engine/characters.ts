import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, fix, readId } from '../boundary/values.ts';
import type { Address } from '../generated/functions.ts';
import {
  CharacterDef, CharacterSettings, CharacterState, type ShapeDef, Vec3,
} from '../generated/structs.ts';
import type { Bodies } from './bodies.ts';
import { type BodyOptions, writeBody } from './body-options.ts';

/** By default, a person of 1.8 m and 80 kg. Its position is that of its middle. */
export type CharacterDefinition = BodyOptions & {
  readonly shape?: Patch<ShapeDef>;
  readonly settings?: Patch<CharacterSettings>;
};

/** Upright capsules that walk, as in retick/character.h. Every call on a body works on one too. */
export class Characters {
  readonly #world: Bodies;
  readonly #module: Module;

  /** @internal */
  constructor(world: Bodies) {
    this.#world = world;
    this.#module = world.module;
  }

  create(definition: CharacterDefinition = {}): Id {
    const { shape, settings, ...body } = definition;
    const m = this.#module.begin();
    const def = m.define(CharacterDef, m.c.character_defaults, { shape, settings }, 'character');
    writeBody(m, def + CharacterDef.offsets.body, body);
    const id = m.take(8);
    m.check(m.c.character_create(this.#world.writable, def, id));
    return readId(m.view, id);
  }

  has(id: Id): boolean {
    const m = this.#module.begin();
    return m.c.character_exists(this.#world.address, m.id(id)) !== 0;
  }

  getSettings(id: Id, out?: CharacterSettings): CharacterSettings {
    return this.#module.get(CharacterSettings, this.#settings(id), out);
  }

  setSettings(id: Id, changes: Patch<CharacterSettings>): void {
    const m = this.#module;
    const settings = this.#settings(id);
    CharacterSettings.write(m, settings, changes, 'settings');
    m.check(m.c.character_set_settings(this.#world.writable, m.id(id), settings));
  }

  #settings(id: Id): Address {
    const m = this.#module.begin();
    const settings = m.take(CharacterSettings.size);
    m.check(m.c.character_get_settings(this.#world.address, m.id(id), settings));
    return settings;
  }

  /** Sets the velocity over the ground that it tries to keep from now on. */
  walk(id: Id, velocity: Vec3): void {
    const m = this.#module.begin();
    m.check(m.c.character_walk(this.#world.writable, m.id(id), m.put(Vec3, velocity, 'velocity')));
  }

  /** Makes it leave the ground in the next step, if it is on the ground then. */
  jump(id: Id, speed: number): void {
    const m = this.#module.begin();
    m.check(m.c.character_jump(this.#world.writable, m.id(id), fix(speed, 'speed')));
  }

  /** Adds to its velocity, and takes its control away for a time. */
  knock(id: Id, velocity: Vec3, seconds: number): void {
    const m = this.#module.begin();
    const push = m.put(Vec3, velocity, 'velocity');
    m.check(m.c.character_knock(this.#world.writable, m.id(id), push, fix(seconds, 'seconds')));
  }

  /** Stands it along a direction. Gravity then pulls it the opposite way. */
  setUp(id: Id, up: Vec3): void {
    const m = this.#module.begin();
    m.check(m.c.character_set_up(this.#world.writable, m.id(id), m.put(Vec3, up, 'up')));
  }

  /** Crouches or stands. False, and it stays as it is, if something is in the way. */
  setHeight(id: Id, height: number): boolean {
    const m = this.#module.begin();
    const status = m.c.character_set_height(this.#world.writable, m.id(id), fix(height, 'height'));
    return m.checkUnless('noHeadroom', status);
  }

  /** What it stands on, and how it was told to walk. */
  getState(id: Id, out?: CharacterState): CharacterState {
    const m = this.#module.begin();
    const state = m.take(CharacterState.size);
    m.check(m.c.character_get_state(this.#world.address, m.id(id), state));
    return m.get(CharacterState, state, out);
  }
}
