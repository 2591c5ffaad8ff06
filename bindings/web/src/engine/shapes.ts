import type { Module } from '../boundary/module.ts';
import type { Patch } from '../boundary/values.ts';
import type { Address } from '../generated/functions.ts';
import { Geometry, ShapeDef, type Vec3 } from '../generated/structs.ts';

/** A shape's material, filter, tag and pose on its body. */
export type ShapeOptions = Patch<Omit<ShapeDef, 'geometry'>>;

/** A plain description, which any number of bodies and queries can use. */
export interface Shape extends ShapeOptions {
  readonly geometry: Patch<Geometry>;
}

export function sphere(radius: number, options?: ShapeOptions): Shape {
  return { geometry: { kind: 'sphere', radius }, ...options };
}

/** Along y. `halfHeight` is from its centre to that of a cap. */
export function capsule(radius: number, halfHeight: number, options?: ShapeOptions): Shape {
  return { geometry: { kind: 'capsule', radius, halfHeight }, ...options };
}

/** Along y. */
export function cylinder(radius: number, halfHeight: number, options?: ShapeOptions): Shape {
  return { geometry: { kind: 'cylinder', radius, halfHeight }, ...options };
}

export function box(halfExtents: Vec3, options?: ShapeOptions): Shape {
  return { geometry: { kind: 'box', halfExtents }, ...options };
}

/** @internal */
export function putShapes(m: Module, shapes: readonly Shape[]): Address {
  return m.putAll(ShapeDef, shapes, 'shape', (at) => m.c.sphere(0, at));
}

/** @internal */
export function putGeometry(m: Module, shape: Shape): Address {
  return m.put(Geometry, shape.geometry, 'geometry');
}
