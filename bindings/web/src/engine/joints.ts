import { IdItem, Listing } from '../boundary/lists.ts';
import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, readFix, readId } from '../boundary/values.ts';
import { Axis } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { JointAxis, JointDef, type JointLimit, JointState, Vec3 } from '../generated/structs.ts';
import type { Bodies } from './bodies.ts';

/**
 * A joint between two bodies as they stand now. Place it in the world with `anchor` and `axis`; a
 * distance joint with `anchorA` and `anchorB`; and a gear with those two, `axisA` and `axisB`. Or
 * give `frameA` and `frameB`, on the bodies.
 */
export type JointDefinition = Patch<JointDef> & {
  readonly bodyA: Id;
  readonly bodyB: Id;
  readonly anchor?: Vec3;
  readonly axis?: Vec3;
  readonly anchorA?: Vec3;
  readonly anchorB?: Vec3;
  readonly axisA?: Vec3;
  readonly axisB?: Vec3;
};

/** @internal A limit that is given is meant to hold. */
export function withLimit<T extends { readonly limit?: Patch<JointLimit> }>(options: T): T {
  const { limit } = options;
  return limit === undefined ? options : { ...options, limit: { enabled: true, ...limit } };
}

const ALONG_X = { x: 1, y: 0, z: 0 };

/** A world's joints, as in retick/joint.h. */
export class Joints {
  readonly #world: Bodies;
  readonly #module: Module;
  readonly #ids: Listing<Id>;

  /** @internal */
  constructor(world: Bodies) {
    this.#world = world;
    this.#module = world.module;
    this.#ids = new Listing(world.module, IdItem);
  }

  create(definition: JointDefinition): Id {
    const { anchor, axis, anchorA, anchorB, axisA, axisB, ...options } = withLimit(definition);
    const m = this.#module.begin();
    const world = this.#world.writable;
    const def = m.define(JointDef, m.c.joint_defaults, options, 'joint');
    const put = (vector: Vec3 | undefined, name: string) => m.put(Vec3, vector as Vec3, name);
    if (axisA ?? axisB) {
      m.check(m.c.joint_place_gear(world, put(anchorA, 'anchorA'), put(axisA, 'axisA'),
        put(anchorB, 'anchorB'), put(axisB, 'axisB'), def));
    } else if (anchorA ?? anchorB) {
      m.check(m.c.joint_span(world, put(anchorA, 'anchorA'), put(anchorB, 'anchorB'), def));
    } else if (anchor ?? axis) {
      m.check(m.c.joint_place(world, put(anchor, 'anchor'), put(axis ?? ALONG_X, 'axis'), def));
    }
    JointDef.write(m, def, options, 'joint'); // what is given wins over what placing it set
    const id = m.take(8);
    m.check(m.c.joint_create(world, def, id));
    return readId(m.view, id);
  }

  destroy(id: Id): void {
    const m = this.#module.begin();
    m.check(m.c.joint_destroy(this.#world.writable, m.id(id)));
  }

  /** One that broke is gone. */
  has(id: Id): boolean {
    const m = this.#module.begin();
    return m.c.joint_exists(this.#world.address, m.id(id)) !== 0;
  }

  /** The ids of all joints, in order. */
  all(out?: Id[]): Id[] {
    const m = this.#module.begin();
    const list = this.#ids.start();
    do {
      m.setWord(list.count, m.c.world_joints(this.#world.address, list.items, list.capacity));
    } while (list.outgrown());
    return list.read(out);
  }

  get(id: Id, out?: JointDef): JointDef {
    return this.#module.get(JointDef, this.#definition(id), out);
  }

  /** Changes anything but the kind and the bodies. */
  set(id: Id, changes: Patch<JointDef>): void {
    const m = this.#module;
    const def = this.#definition(id);
    JointDef.write(m, def, withLimit(changes), 'joint');
    m.check(m.c.joint_set(this.#world.writable, m.id(id), def));
  }

  #definition(id: Id): Address {
    const m = this.#module.begin();
    const def = m.take(JointDef.size);
    m.check(m.c.joint_get(this.#world.address, m.id(id), def));
    return def;
  }

  /** Where it stands, and the load that it bore in the last step. */
  getState(id: Id, out?: JointState): JointState {
    const m = this.#module.begin();
    const state = m.take(JointState.size);
    m.check(m.c.joint_get_state(this.#world.address, m.id(id), state));
    return m.get(JointState, state, out);
  }

  /** What acts on one axis of a general joint. */
  getAxis(id: Id, axis: Axis, out?: JointAxis): JointAxis {
    return this.#module.get(JointAxis, this.#axis(id, axis), out);
  }

  setAxis(id: Id, axis: Axis, changes: Patch<JointAxis>): void {
    const m = this.#module;
    const settings = this.#axis(id, axis);
    JointAxis.write(m, settings, withLimit(changes), 'axis');
    m.check(m.c.joint_set_axis(this.#world.writable, m.id(id), Axis.code(axis, 'axis'), settings));
  }

  #axis(id: Id, axis: Axis): Address {
    const m = this.#module.begin();
    const settings = m.take(JointAxis.size);
    m.check(m.c.joint_get_axis(this.#world.address, m.id(id), Axis.code(axis, 'axis'), settings));
    return settings;
  }

  /** Where a joint of any kind stands on one axis, and its speed along it. */
  measureAxis(id: Id, axis: Axis): { position: number; speed: number } {
    const m = this.#module.begin();
    const position = m.take(4);
    const speed = m.take(4);
    const code = Axis.code(axis, 'axis');
    m.check(m.c.joint_measure_axis(this.#world.address, m.id(id), code, position, speed));
    return { position: readFix(m.view, position), speed: readFix(m.view, speed) };
  }
}
