import type { Module } from '../boundary/module.ts';
import { fix, readWide } from '../boundary/values.ts';
import { Xyz } from '../boundary/vectors.ts';
import type { Address } from '../generated/functions.ts';
import { Vec3, Wide3 } from '../generated/structs.ts';
import { calculator } from './calculator.ts';

type Unary = (v: Address, result: Address) => void;
type Binary = (a: Address, b: Address, result: Address) => void;

function unary(m: Module, operation: Unary, v: Vec3): Address {
  const result = m.take(Vec3.size);
  operation(m.put(Vec3, v, 'v'), result);
  return result;
}

function binary(m: Module, operation: Binary, a: Vec3, b: Vec3): Address {
  const result = m.take(Vec3.size);
  operation(m.put(Vec3, a, 'a'), m.put(Vec3, b, 'b'), result);
  return result;
}

const vectorMaths = {
  add(a: Vec3, b: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, binary(m, m.c.vec3_add, a, b), out);
  },

  sub(a: Vec3, b: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, binary(m, m.c.vec3_sub, a, b), out);
  },

  negate(v: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, unary(m, m.c.vec3_negate, v), out);
  },

  scale(v: Vec3, factor: number, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.vec3_scale(m.put(Vec3, v, 'v'), fix(factor, 'factor'), result);
    return m.get(Vec3, result, out);
  },

  /** The same for a force or an impulse, which may exceed 32,768. */
  scaleWide(v: Vec3, factor: number, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Wide3.size);
    m.c.vec3_scale_wide(m.put(Vec3, v, 'v'), m.wide(factor, 'factor'), result);
    return m.get(Wide3, result, out);
  },

  lerp(from: Vec3, to: Vec3, t: number, out?: Vec3): Vec3 {
    const m = calculator();
    const result = m.take(Vec3.size);
    m.c.vec3_lerp(m.put(Vec3, from, 'from'), m.put(Vec3, to, 'to'), fix(t, 't'), result);
    return m.get(Vec3, result, out);
  },

  dot(a: Vec3, b: Vec3): number {
    const m = calculator();
    return readWide(m.view, binary(m, m.c.vec3_dot, a, b));
  },

  cross(a: Vec3, b: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, binary(m, m.c.vec3_cross, a, b), out);
  },

  /** The length. */
  magnitude(v: Vec3): number {
    const m = calculator();
    return readWide(m.view, unary(m, m.c.vec3_length, v));
  },

  distance(a: Vec3, b: Vec3): number {
    const m = calculator();
    return readWide(m.view, binary(m, m.c.vec3_distance, a, b));
  },

  magnitudeSquared(v: Vec3): number {
    const m = calculator();
    return readWide(m.view, unary(m, m.c.vec3_length_squared, v));
  },

  distanceSquared(a: Vec3, b: Vec3): number {
    const m = calculator();
    return readWide(m.view, binary(m, m.c.vec3_distance_squared, a, b));
  },

  /** The unit vector along v, or zero if v is zero. */
  normalize(v: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, unary(m, m.c.vec3_normalize, v), out);
  },

  /** The unit vector that points from one point to another. */
  direction(from: Vec3, to: Vec3, out?: Vec3): Vec3 {
    const m = calculator();
    return m.get(Vec3, binary(m, m.c.vec3_direction, from, to), out);
  },
};

/**
 * Makes a vector. Any object with x, y and z is one too. Each function gives a new vector, or
 * fills in `out`, which may be one of its arguments.
 */
export const vec3 = /* @__PURE__ */ Object.assign(
  (x = 0, y = 0, z = 0): Vec3 => new Xyz(x, y, z), vectorMaths);
