import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import type { Address } from '../generated/functions.ts';
import { HeightFieldDef, HullDef, Material, MeshDef, Vec3 } from '../generated/structs.ts';
import { fx } from '../maths/scalar.ts';
import { Baked } from './baked.ts';

/** Vectors, or a model's x, y and z as floats, which are rounded alike on every platform. */
export type Points = readonly Vec3[] | Float32Array;

interface Materials {
  /** A friction or a restitution that is not given is the shape's. */
  materials?: readonly values.Patch<Material>[];

  /** One for each triangle or cell. In a height field, HOLE leaves a cell out. */
  materialIndices?: ArrayLike<number>;
}

export interface MeshOptions extends Materials {
  vertices: Points;

  /** Three for each triangle, anticlockwise from the front. By default, the vertices in order. */
  indices?: ArrayLike<number>;

  /** Vertices this close on each axis become one (0.25 mm). */
  weldDistance?: number;
}

export interface HeightFieldOptions extends Materials {
  /** Row after row: x grows along a row, and z from one row to the next. Floats are rounded. */
  heights: readonly number[] | Float32Array;
  columns: number;
  spacingX?: number;
  spacingZ?: number;
}

function divideExactly(length: number, by: number, name: string): number {
  if (length % by !== 0) {
    throw new RangeError(`${name} has ${length} numbers, which is not a multiple of ${by}`);
  }
  return length / by;
}

function putPoints(m: Module, points: Points, name: string): [Address, number] {
  if (!(points instanceof Float32Array)) {
    return [m.putAll(Vec3, points, name), points.length];
  }
  const count = divideExactly(points.length, 3, name);
  const first = m.take(count * Vec3.size);
  const report = m.report();
  m.check(m.c.points_from_floats(m.putBytes(points), 0, count, first, report), report);
  return [first, count];
}

function putNumbers(
  m: Module, numbers: ArrayLike<number>, size: number, write: typeof values.writeU8, name: string,
): Address {
  const first = m.take(numbers.length * size);
  for (let i = 0; i < numbers.length; i++) {
    write(m.view, first + i * size, numbers[i], name);
  }
  return first;
}

function writeMaterials(
  m: Module, def: Address, offsets: Record<keyof Materials | 'materialCount', number>,
  { materials = [], materialIndices }: Materials, parts: number,
): void {
  const table = m.putAll(Material, materials, 'material', (at) => m.c.numbered_material(0, at));
  m.setWord(def + offsets.materials, materials.length > 0 ? table : 0);
  m.setWord(def + offsets.materialCount, materials.length);
  if (materialIndices === undefined) {
    return;
  }
  if (materialIndices.length !== parts) {
    throw new RangeError(`materialIndices must have ${parts} items, not ${materialIndices.length}`);
  }
  const indices = putNumbers(m, materialIndices, 1, values.writeU8, 'materialIndices');
  m.setWord(def + offsets.materialIndices, indices);
}

function finish(m: Module, bake: (baked: Address, report: Address) => number): Baked {
  const baked = m.take(4);
  const report = m.report();
  m.check(bake(baked, report), report);
  const address = m.word(baked);
  m.begin(); // frees a large input now
  return new Baked(m, address);
}

export function bakeHull(module: Module, points: Points, maxVertices?: number): Baked {
  const m = module.begin();
  const [first, pointCount] = putPoints(m, points, 'points');
  const def = m.define(HullDef, m.c.hull_defaults, { pointCount, maxVertices }, 'hull');
  m.setWord(def + HullDef.offsets.points, first);
  return finish(m, (baked, report) => m.c.bake_hull(def, 0, baked, 0, report));
}

export function bakeMesh(module: Module, options: MeshOptions): Baked {
  const { vertices, indices, materials, materialIndices, ...rest } = options;
  const m = module.begin();
  const [first, vertexCount] = putPoints(m, vertices, 'vertices');
  const triangleCount = indices === undefined
    ? divideExactly(vertexCount, 3, 'vertices')
    : divideExactly(indices.length, 3, 'indices');
  const def = m.define(MeshDef, m.c.mesh_defaults, { ...rest, vertexCount, triangleCount }, 'mesh');
  m.setWord(def + MeshDef.offsets.vertices, first);
  if (indices !== undefined) {
    m.setWord(def + MeshDef.offsets.indices, putNumbers(m, indices, 4, values.writeU32, 'indices'));
  }
  writeMaterials(m, def, MeshDef.offsets, { materials, materialIndices }, triangleCount);
  return finish(m, (baked, report) => m.c.bake_mesh(def, 0, baked, 0, report));
}

export function bakeHeightField(module: Module, options: HeightFieldOptions): Baked {
  const { heights, materials, materialIndices, ...rest } = options;
  const { offsets } = HeightFieldDef;
  const m = module.begin();
  const columns = values.integer(rest.columns, 2, heights.length, 'columns');
  const rows = divideExactly(heights.length, columns, 'heights');
  const def = m.define(HeightFieldDef, m.c.height_field_defaults, { ...rest, rows }, 'field');
  const exact = heights instanceof Float32Array ? Float64Array.from(heights, (h) => fx(h)) : heights;
  m.setWord(def + offsets.heights, putNumbers(m, exact, 4, values.writeFix, 'heights'));
  writeMaterials(m, def, offsets, { materials, materialIndices }, (columns - 1) * (rows - 1));
  return finish(m, (baked, report) => m.c.bake_height_field(def, 0, baked, report));
}

export function loadBaked(module: Module, file: values.Bytes): Baked {
  const m = module.begin();
  const bytes = values.toBytes(file, 'a baked file');
  const data = m.putBytes(bytes);
  return finish(m, (baked, report) => m.c.baked_load(data, bytes.length, 0, baked, report));
}
