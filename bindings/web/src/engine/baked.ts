import { Handle } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { ShapeKind } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import type { Shape, ShapeOptions } from './shapes.ts';

const TRIANGLE_FLOATS = 9;

// One object stands for each geometry, and holds one reference to it.
const known = new WeakMap<Module, Map<Address, WeakRef<Baked>>>();
const abandoned = /* @__PURE__ */ new FinalizationRegistry<[Module, Address]>(([module, at]) => {
  if (knownIn(module).get(at)?.deref() === undefined) {
    knownIn(module).delete(at);
  }
  module.c.baked_release(at);
});

function knownIn(module: Module): Map<Address, WeakRef<Baked>> {
  const map = known.get(module) ?? new Map<Address, WeakRef<Baked>>();
  known.set(module, map);
  return map;
}

/** @internal An rtk_content_name, as 32 hexadecimal digits. */
export function readName({ view }: Module, at: Address): string {
  const { low, high } = structs.ContentName.offsets;
  return values.readHash(view, at + high) + values.readHash(view, at + low);
}

/**
 * A convex hull, a triangle mesh or a height field, prepared for collision. It never changes, and
 * any shapes may share it. Unlike other objects it need not be destroyed.
 */
export class Baked extends Handle {
  readonly kind: ShapeKind;
  #triangles: Float32Array | undefined;

  /** @internal Takes over a reference. */
  constructor(module: Module, address: Address) {
    super(module, address, 'geometry', module.c.baked_release);
    this.kind = ShapeKind.name(module.c.baked_kind(address));
    knownIn(module).set(address, new WeakRef(this));
    abandoned.register(this, [module, address], this);
    this.afterRelease(() => {
      abandoned.unregister(this);
      knownIn(module).delete(address);
    });
  }

  /** A hash of its content, the same on every platform. */
  get name(): string {
    const m = this.module.begin();
    const name = m.take(structs.ContentName.size);
    m.c.baked_name(this.address, name);
    return readName(m, name);
  }

  /** A shape of it, stretched by `scale` along each axis. */
  shape(options: ShapeOptions & { readonly scale?: structs.Vec3 } = {}): Shape {
    const { scale = { x: 1, y: 1, z: 1 }, ...rest } = options;
    return { geometry: { kind: this.kind, halfExtents: scale, baked: this }, ...rest };
  }

  /** The bytes of a baked file. */
  save(): Uint8Array {
    const m = this.module.begin();
    const size = m.c.baked_size(this.address);
    const buffer = m.take(size);
    m.check(m.c.baked_save(this.address, buffer, size));
    return m.copyOf(buffer, size);
  }

  /** For drawing: nine floats for each triangle, before any scale. It is always the same array. */
  triangles(): Float32Array {
    return (this.#triangles ??= this.#readTriangles());
  }

  #readTriangles(): Float32Array {
    const m = this.module.begin();
    const parts = m.c.baked_triangle_count(this.address);
    const triangle = m.take(structs.Triangle.size);
    const corners = triangle + structs.Triangle.offsets.corners;
    const floats = new Float32Array(parts * TRIANGLE_FLOATS);
    let length = 0;
    for (let part = 0; part < parts; part++) {
      const isHole = m.c.baked_get_triangle(this.address, part, triangle) !== 0;
      for (let i = 0; i < TRIANGLE_FLOATS && !isHole; i++) {
        floats[length++] = values.readFix(m.view, corners + 4 * i);
      }
    }
    return floats.subarray(0, length);
  }
}

/** @internal */
export function lentBaked(module: Module, address: Address): Baked | undefined {
  if (address === 0) {
    return undefined;
  }
  const baked = knownIn(module).get(address)?.deref();
  if (baked !== undefined) {
    return baked;
  }
  module.c.baked_retain(address);
  return new Baked(module, address);
}
