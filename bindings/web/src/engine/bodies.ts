import { Handle } from '../boundary/handle.ts';
import { IdItem, Listing } from '../boundary/lists.ts';
import { type Id, type Patch, flag, readId, readWide, u32 } from '../boundary/values.ts';
import { RetickError } from '../error.ts';
import type { Address } from '../generated/functions.ts';
import {
  BodyProperties, BodyState, Pose, Quat, ShapeDef, Vec3, Wide3,
} from '../generated/structs.ts';
import { type BodyOptions, putBody, withInertia } from './body-options.ts';
import { type Shape, putShapes } from './shapes.ts';

export type BodyDefinition = BodyOptions & {
  readonly shape?: Shape;

  /** For a body of several. They are indexed in this order, after `shape`. */
  readonly shapes?: readonly Shape[];
};

/**
 * The calls of a world on its bodies, as in retick/body.h. One that reads gives a new object, or
 * fills in `out`. One that sets changes only the members that it is given.
 */
export class Bodies extends Handle {
  /** @internal Whether a timeline runs it. */
  isGoverned = false;

  readonly #ids = new Listing(this.module, IdItem);

  /** @internal A change from anywhere else would reach neither other machines nor a replay. */
  get writable(): Address {
    if (this.isGoverned && this.module.ticking !== this.address) {
      throw new RetickError('badState', 'only the tick may change the world of a timeline');
    }
    if (this.module.drawing === this.address) {
      throw new RetickError('badState', 'a world cannot change while it is being drawn');
    }
    return this.address;
  }

  createBody(definition: BodyDefinition): Id {
    const { shape, shapes = [], ...options } = definition;
    const all = shape === undefined ? shapes : [shape, ...shapes];
    const m = this.module.begin();
    const id = m.take(8);
    m.check(m.c.body_create(this.writable, putBody(m, options), putShapes(m, all), all.length, id));
    return readId(m.view, id);
  }

  /** Removes the body and its joints. */
  destroyBody(id: Id): void {
    const m = this.module.begin();
    m.check(m.c.body_destroy(this.writable, m.id(id)));
  }

  hasBody(id: Id): boolean {
    const m = this.module.begin();
    return m.c.body_exists(this.address, m.id(id)) !== 0;
  }

  /** The ids of all bodies, in order. */
  bodies(out?: Id[]): Id[] {
    const m = this.module.begin();
    const list = this.#ids.start();
    do {
      m.setWord(list.count, m.c.world_bodies(this.address, list.items, list.capacity));
    } while (list.outgrown());
    return list.read(out);
  }

  getProperties(id: Id, out?: BodyProperties): BodyProperties {
    return this.module.get(BodyProperties, this.#properties(id), out);
  }

  setProperties(id: Id, changes: Patch<BodyProperties>): void {
    const m = this.module;
    const properties = this.#properties(id);
    BodyProperties.write(m, properties, withInertia(changes), 'properties');
    m.check(m.c.body_set_properties(this.writable, m.id(id), properties));
  }

  #properties(id: Id): Address {
    const m = this.module.begin();
    const properties = m.take(BodyProperties.size);
    m.check(m.c.body_get_properties(this.address, m.id(id), properties));
    return properties;
  }

  /** Takes a body out of play, or puts it back. */
  setEnabled(id: Id, enabled: boolean): void {
    const m = this.module.begin();
    m.check(m.c.body_set_enabled(this.writable, m.id(id), flag(enabled, 'enabled')));
  }

  /** Gives every shape of a body these layers and this mask. */
  setFilter(id: Id, layers: number, mask: number): void {
    const m = this.module.begin();
    m.check(m.c.body_set_filter(this.writable, m.id(id), u32(layers, 'layers'), u32(mask, 'mask')));
  }

  /** The mass in use, whether given or derived; 0 unless the body is dynamic. */
  getMass(id: Id): number {
    const m = this.module.begin();
    const mass = m.take(8);
    m.check(m.c.body_get_mass(this.address, m.id(id), mass));
    return readWide(m.view, mass);
  }

  /** One more than the highest index in use. A removed shape has the kind 'none'. */
  getShapeCount(id: Id): number {
    const m = this.module.begin();
    const count = m.take(4);
    m.check(m.c.body_get_shape_count(this.address, m.id(id), count));
    return m.word(count);
  }

  getShape(id: Id, index = 0, out?: ShapeDef): ShapeDef {
    return this.module.get(ShapeDef, this.#shape(id, index), out);
  }

  setShape(id: Id, index: number, changes: Patch<ShapeDef>): void {
    const m = this.module;
    const shape = this.#shape(id, index);
    ShapeDef.write(m, shape, changes, 'shape');
    m.check(m.c.body_set_shape(this.writable, m.id(id), index, shape));
  }

  #shape(id: Id, index: number): Address {
    const m = this.module.begin();
    const shape = m.take(ShapeDef.size);
    m.check(m.c.body_get_shape(this.address, m.id(id), u32(index, 'index'), shape));
    return shape;
  }

  /** Returns its index, which is the lowest that is free. */
  addShape(id: Id, shape: Shape): number {
    const m = this.module.begin();
    const index = m.take(4);
    m.check(m.c.body_add_shape(this.writable, m.id(id), putShapes(m, [shape]), index));
    return m.word(index);
  }

  removeShape(id: Id, index: number): void {
    const m = this.module.begin();
    m.check(m.c.body_remove_shape(this.writable, m.id(id), u32(index, 'index')));
  }

  /** To draw a body, a view's pose is smoother. */
  getPose(id: Id, out?: Pose): Pose {
    return this.module.get(Pose, this.#pose(id), out);
  }

  getPosition(id: Id, out?: Vec3): Vec3 {
    return this.module.get(Vec3, this.#pose(id) + Pose.offsets.position, out);
  }

  /** Moves the body at once, through anything. It keeps its velocity, and by default its rotation. */
  teleport(id: Id, position: Vec3, rotation?: Quat): void {
    const m = this.module;
    const pose = this.#moved(id, position, rotation);
    m.check(m.c.body_teleport(this.writable, m.id(id), pose));
  }

  /** Drives a kinematic body so that it arrives after so many frames, pushing what it meets. */
  moveTo(id: Id, frames: number, position: Vec3, rotation?: Quat): void {
    const m = this.module;
    const pose = this.#moved(id, position, rotation);
    m.check(m.c.body_move_to(this.writable, m.id(id), pose, u32(frames, 'frames')));
  }

  #pose(id: Id): Address {
    const m = this.module.begin();
    const pose = m.take(Pose.size);
    m.check(m.c.body_get_pose(this.address, m.id(id), pose));
    return pose;
  }

  #moved(id: Id, position: Vec3, rotation: Quat | undefined): Address {
    const pose = this.#pose(id);
    Vec3.write(this.module, pose + Pose.offsets.position, position, 'position');
    if (rotation !== undefined) {
      Quat.write(this.module, pose + Pose.offsets.rotation, rotation, 'rotation');
    }
    return pose;
  }

  /** Of the centre of mass. */
  getVelocity(id: Id, out?: Vec3): Vec3 {
    const m = this.module.begin();
    const velocity = m.take(Vec3.size);
    m.check(m.c.body_get_velocity(this.address, m.id(id), velocity, 0));
    return m.get(Vec3, velocity, out);
  }

  /** In radians per second. */
  getSpin(id: Id, out?: Vec3): Vec3 {
    const m = this.module.begin();
    const spin = m.take(Vec3.size);
    m.check(m.c.body_get_velocity(this.address, m.id(id), 0, spin));
    return m.get(Vec3, spin, out);
  }

  /** Of the body's material at a point of the world. */
  getVelocityAt(id: Id, point: Vec3, out?: Vec3): Vec3 {
    const m = this.module.begin();
    const velocity = m.take(Vec3.size);
    m.check(m.c.body_get_velocity_at(this.address, m.id(id), m.put(Vec3, point, 'point'), velocity));
    return m.get(Vec3, velocity, out);
  }

  /** By default it keeps its spin. */
  setVelocity(id: Id, velocity: Vec3, spin?: Vec3): void {
    const m = this.module.begin();
    const turning = m.take(Vec3.size);
    if (spin === undefined) {
      m.check(m.c.body_get_velocity(this.address, m.id(id), 0, turning));
    } else {
      Vec3.write(m, turning, spin, 'spin');
    }
    const moving = m.put(Vec3, velocity, 'velocity');
    m.check(m.c.body_set_velocity(this.writable, m.id(id), moving, turning));
  }

  /** How the body moves, at full precision, and whether it sleeps. */
  getState(id: Id, out?: BodyState): BodyState {
    return this.module.get(BodyState, this.#state(id), out);
  }

  setState(id: Id, changes: Patch<BodyState>): void {
    const m = this.module;
    const state = this.#state(id);
    BodyState.write(m, state, changes, 'state');
    m.check(m.c.body_set_state(this.writable, m.id(id), state));
  }

  #state(id: Id): Address {
    const m = this.module.begin();
    const state = m.take(BodyState.size);
    m.check(m.c.body_get_state(this.address, m.id(id), state));
    return state;
  }

  wake(id: Id): void {
    const m = this.module.begin();
    m.check(m.c.body_wake(this.writable, m.id(id)));
  }

  /** Newtons throughout the next step, at a point of the world or else at the centre of mass. */
  addForce(id: Id, force: Vec3, point?: Vec3): void {
    const m = this.module.begin();
    const push = m.put(Wide3, force, 'force');
    m.check(point === undefined
      ? m.c.body_add_force(this.writable, m.id(id), push)
      : m.c.body_add_force_at(this.writable, m.id(id), push, m.put(Vec3, point, 'point')));
  }

  /** Newton seconds at once, likewise. */
  addImpulse(id: Id, impulse: Vec3, point?: Vec3): void {
    const m = this.module.begin();
    const push = m.put(Wide3, impulse, 'impulse');
    m.check(point === undefined
      ? m.c.body_add_impulse(this.writable, m.id(id), push)
      : m.c.body_add_impulse_at(this.writable, m.id(id), push, m.put(Vec3, point, 'point')));
  }

  addTorque(id: Id, torque: Vec3): void {
    const m = this.module.begin();
    m.check(m.c.body_add_torque(this.writable, m.id(id), m.put(Wide3, torque, 'torque')));
  }

  addAngularImpulse(id: Id, impulse: Vec3): void {
    const m = this.module.begin();
    const push = m.put(Wide3, impulse, 'impulse');
    m.check(m.c.body_add_angular_impulse(this.writable, m.id(id), push));
  }
}
