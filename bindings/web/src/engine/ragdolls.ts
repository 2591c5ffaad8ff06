import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, fix, readId, u32 } from '../boundary/values.ts';
import { HUMANOID_BONES } from '../generated/constants.ts';
import { HumanoidBone } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { Bone, Muscle, Pose, Ragdoll, Vec3 } from '../generated/structs.ts';
import { calculator } from '../maths/calculator.ts';
import type { Bodies } from './bodies.ts';
import { type BodyOptions, putBody } from './body-options.ts';
import { withLimit } from './joints.ts';

/** Without `bones`, it is a humanoid of 1.8 m and 75 kg. */
export type RagdollDefinition = BodyOptions & { readonly bones?: readonly Patch<Bone>[] };

/** The bones of a person who stands on the origin and faces +z. */
export function humanoid(height: number, mass: number): Bone[] {
  const m = calculator();
  const bones = m.take(HUMANOID_BONES * Bone.size);
  m.check(m.c.humanoid(fix(height, 'height'), m.wide(mass, 'mass'), bones));
  return m.getAll(Bone, bones, HUMANOID_BONES);
}

const STILL = { x: 0, y: 0, z: 0 };

const putRagdoll = (m: Module, ragdoll: Ragdoll): Address => m.put(Ragdoll, ragdoll, 'ragdoll');

function putPosture(m: Module, ragdoll: Ragdoll, poses: readonly Pose[] | undefined): Address {
  if (poses !== undefined && poses.length !== ragdoll.boneCount) {
    throw new RangeError(`a posture must have ${ragdoll.boneCount} poses, not ${poses.length}`);
  }
  return poses === undefined ? 0 : m.putAll(Pose, poses, 'pose');
}

function indexOf(bone: number | HumanoidBone): number {
  return typeof bone === 'string' ? HumanoidBone.code(bone, 'bone') : u32(bone, 'bone');
}

/**
 * Trees of bodies and joints, as in retick/ragdoll.h. A posture is one pose for each bone, in the
 * world. To keep a ragdoll in the state, give it the schema `{ root: 'id', boneCount: 'u32' }`.
 */
export class Ragdolls {
  readonly #world: Bodies;
  readonly #module: Module;

  /** @internal */
  constructor(world: Bodies) {
    this.#world = world;
    this.#module = world.module;
  }

  create(definition: RagdollDefinition = {}): Ragdoll {
    const { bones, ...body } = definition;
    const m = this.#module.begin();
    const table = bones === undefined
      ? 0
      : m.putAll(Bone, bones.map(withLimit), 'bone', m.c.bone_defaults);
    const ragdoll = m.take(Ragdoll.size);
    const count = bones?.length ?? 0;
    m.check(m.c.ragdoll_create(this.#world.writable, putBody(m, body), table, count, ragdoll));
    return m.get(Ragdoll, ragdoll);
  }

  destroy(ragdoll: Ragdoll): void {
    const m = this.#module.begin();
    m.check(m.c.ragdoll_destroy(this.#world.writable, putRagdoll(m, ragdoll)));
  }

  /** The body of a bone. */
  body(ragdoll: Ragdoll, bone: number | HumanoidBone): Id {
    const m = this.#module.begin();
    const id = m.take(8);
    m.c.ragdoll_body(putRagdoll(m, ragdoll), indexOf(bone), id);
    return readId(m.view, id);
  }

  /** The joint between a bone and its parent. */
  joint(ragdoll: Ragdoll, bone: number | HumanoidBone): Id {
    const m = this.#module.begin();
    const id = m.take(8);
    m.c.ragdoll_joint(putRagdoll(m, ragdoll), indexOf(bone), id);
    return readId(m.view, id);
  }

  getPosture(ragdoll: Ragdoll, out?: Pose[]): Pose[] {
    const m = this.#module.begin();
    const named = putRagdoll(m, ragdoll);
    const poses = m.zeroed(ragdoll.boneCount * Pose.size);
    m.check(m.c.ragdoll_get_posture(this.#world.address, named, poses));
    return m.getAll(Pose, poses, ragdoll.boneCount, out);
  }

  /** Teleports it into a posture. It moves on as if it had come from `previous` in one step. */
  setPosture(ragdoll: Ragdoll, posture: readonly Pose[], previous?: readonly Pose[]): void {
    const m = this.#module.begin();
    m.check(m.c.ragdoll_set_posture(this.#world.writable, putRagdoll(m, ragdoll),
      putPosture(m, ragdoll, posture), putPosture(m, ragdoll, previous)));
  }

  /** Mixes two postures joint by joint. Without `to`, that is the one that it has now. */
  blend(
    ragdoll: Ragdoll, from: readonly Pose[], to: readonly Pose[] | undefined, t: number,
    out?: Pose[],
  ): Pose[] {
    const m = this.#module.begin();
    const poses = putPosture(m, ragdoll, from);
    m.check(m.c.ragdoll_blend(this.#world.address, putRagdoll(m, ragdoll), poses,
      putPosture(m, ragdoll, to), fix(t, 't'), poses));
    return m.getAll(Pose, poses, ragdoll.boneCount, out);
  }

  /** Moves the whole at once, so that its first bone has this pose. */
  teleport(ragdoll: Ragdoll, root: Patch<Pose>): void {
    const m = this.#module.begin();
    const pose = m.define(Pose, m.c.pose_identity, root, 'root');
    m.check(m.c.ragdoll_teleport(this.#world.writable, putRagdoll(m, ragdoll), pose));
  }

  setVelocity(ragdoll: Ragdoll, velocity: Vec3, spin: Vec3 = STILL): void {
    const m = this.#module.begin();
    m.check(m.c.ragdoll_set_velocity(this.#world.writable, putRagdoll(m, ragdoll),
      m.put(Vec3, velocity, 'velocity'), m.put(Vec3, spin, 'spin')));
  }

  /** Powers its joints, whose springs draw the bones to a posture from now on. */
  drive(ragdoll: Ragdoll, posture: readonly Pose[], muscle?: Patch<Muscle>): void {
    const m = this.#module.begin();
    const power = muscle === undefined ? 0 : m.define(Muscle, m.c.muscle_defaults, muscle, 'muscle');
    m.check(m.c.ragdoll_drive(
      this.#world.writable, putRagdoll(m, ragdoll), putPosture(m, ragdoll, posture), power));
  }

  /** Makes it limp again. */
  relax(ragdoll: Ragdoll): void {
    const m = this.#module.begin();
    m.check(m.c.ragdoll_relax(this.#world.writable, putRagdoll(m, ragdoll)));
  }
}
