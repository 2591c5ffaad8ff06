import { FIX_ONE, fix } from '../boundary/values.ts';
import { Xyzw } from '../boundary/vectors.ts';
import { Pose, Quat, Vec3 } from '../generated/structs.ts';
import { calculator } from './calculator.ts';
import { vec3 } from './vector.ts';

const rotationMaths = {
  /** A turn about an axis of any length, anticlockwise when the axis points at you. */
  fromAxisAngle(axis: Vec3, angle: number, out?: Quat): Quat {
    const m = calculator();
    const result = m.take(Quat.size);
    m.c.quat_from_axis_angle(m.put(Vec3, axis, 'axis'), fix(angle, 'angle'), result);
    return m.get(Quat, result, out);
  },

  /** From 0 to pi. */
  angle(q: Quat): number {
    const m = calculator();
    return m.c.quat_angle(m.put(Quat, q, 'q')) / FIX_ONE;
  },

  axis(q: Quat, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.quat_axis(m.put(Quat, q, 'q'), result);
    return m.get(Vec3, result, out);
  },

  normalize(q: Quat, out?: Quat): Quat {
    const m = calculator();
    const result = m.take(Quat.size);
    m.c.quat_normalize(m.put(Quat, q, 'q'), result);
    return m.get(Quat, result, out);
  },

  inverse(q: Quat, out?: Quat): Quat {
    const m = calculator();
    const result = m.take(Quat.size);
    m.c.quat_inverse(m.put(Quat, q, 'q'), result);
    return m.get(Quat, result, out);
  },

  /** The rotation b followed by the rotation a. */
  mul(a: Quat, b: Quat, out?: Quat): Quat {
    const m = calculator();
    const result = m.take(Quat.size);
    m.c.quat_mul(m.put(Quat, a, 'a'), m.put(Quat, b, 'b'), result);
    return m.get(Quat, result, out);
  },

  /** A blend along the shorter arc. */
  nlerp(from: Quat, to: Quat, t: number, out?: Quat): Quat {
    const m = calculator();
    const result = m.take(Quat.size);
    m.c.quat_nlerp(m.put(Quat, from, 'from'), m.put(Quat, to, 'to'), fix(t, 't'), result);
    return m.get(Quat, result, out);
  },

  rotate(q: Quat, v: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.quat_rotate(m.put(Quat, q, 'q'), m.put(Vec3, v, 'v'), result);
    return m.get(Vec3, result, out);
  },

  unrotate(q: Quat, v: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.quat_unrotate(m.put(Quat, q, 'q'), m.put(Vec3, v, 'v'), result);
    return m.get(Vec3, result, out);
  },
};

/** Makes a quaternion, by default that of no rotation. */
export const quat = /* @__PURE__ */ Object.assign(
  (x = 0, y = 0, z = 0, w = 1): Quat => new Xyzw(x, y, z, w), rotationMaths);

const poseMaths = {
  /** A point of the pose's own frame, in the world's. */
  toWorld(frame: Pose, point: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.pose_to_world(m.put(Pose, frame, 'pose'), m.put(Vec3, point, 'point'), result);
    return m.get(Vec3, result, out);
  },

  toLocal(frame: Pose, point: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.pose_to_local(m.put(Pose, frame, 'pose'), m.put(Vec3, point, 'point'), result);
    return m.get(Vec3, result, out);
  },

  /** A child's pose b within its parent's pose a. */
  mul(a: Pose, b: Pose, out?: Pose): Pose {
    const m = calculator();
    const result = m.take(Pose.size);
    m.c.pose_mul(m.put(Pose, a, 'a'), m.put(Pose, b, 'b'), result);
    return m.get(Pose, result, out);
  },

  inverse(frame: Pose, out?: Pose): Pose {
    const m = calculator();
    const result = m.take(Pose.size);
    m.c.pose_inverse(m.put(Pose, frame, 'pose'), result);
    return m.get(Pose, result, out);
  },

  lerp(from: Pose, to: Pose, t: number, out?: Pose): Pose {
    const m = calculator();
    const result = m.take(Pose.size);
    m.c.pose_lerp(m.put(Pose, from, 'from'), m.put(Pose, to, 'to'), fix(t, 't'), result);
    return m.get(Pose, result, out);
  },
};

/** Makes a pose: a rotation, and then a move. */
export const pose = /* @__PURE__ */ Object.assign(
  (position: Vec3 = vec3(), rotation: Quat = quat()): Pose => ({ position, rotation }), poseMaths);
