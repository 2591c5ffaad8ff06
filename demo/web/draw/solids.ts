// Everything on screen is a box or a round solid, and all solids of one mesh are drawn in one call.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Quaternion,
  Vector3,
} from 'three';

import type { Rgba } from './color.ts';

/** As in the demo's solid.frag. */
export const Pattern = { plain: 0, ball: 1, crate: 2, tiles: 3, stripes: 4, glow: 5 } as const;

/** As in the demo's common.glsl. */
export const MeshKind = { box: 0, round: 1, coarseRound: 2 } as const;

const CAPACITY = 1024; // of a batch
const FINE_SLICES = 28;
const COARSE_SLICES = 12;

/** One that is not opaque casts no shadow. */
export class Solid {
  readonly rotation = new Quaternion();
  readonly position = new Vector3();
  /** Half extents; or for a round one its radius, its half height and 0. */
  readonly size = new Vector3();
  color: Rgba = 0xffffffff;
  pattern: number = Pattern.plain;
}

function meshOf(kind: number): BufferGeometry {
  if (kind === MeshKind.box) {
    return new BoxGeometry(2, 2, 2);
  }
  // The shader wants the centre of each vertex's cap, so that one mesh serves every capsule.
  const slices = kind === MeshKind.round ? FINE_SLICES : COARSE_SLICES;
  const capsule = new CapsuleGeometry(1, 2, slices / 4, slices);
  const corners = capsule.getAttribute('position');
  for (let i = 0; i < corners.count; i++) {
    corners.setXYZ(i, 0, Math.sign(corners.getY(i)), 0);
  }
  return capsule;
}

function perInstance(array: Float32Array | Uint32Array): InstancedBufferAttribute {
  return new InstancedBufferAttribute(array, array.length / CAPACITY).setUsage(DynamicDrawUsage);
}

/** The solids of one kind of mesh, under the names by which solid.vert reads them. */
export class Batch {
  readonly kind: number;
  readonly geometry = new InstancedBufferGeometry();
  readonly #instances = {
    rotation: perInstance(new Float32Array(4 * CAPACITY)),
    position: perInstance(new Float32Array(3 * CAPACITY)),
    size: perInstance(new Float32Array(3 * CAPACITY)),
    color: perInstance(new Uint32Array(CAPACITY)),
    pattern: perInstance(new Uint32Array(CAPACITY)),
  };
  readonly #attributes = Object.values(this.#instances);

  constructor(kind: number) {
    const mesh = meshOf(kind);
    const corners = mesh.getAttribute('position');
    this.kind = kind;
    this.geometry
      .setIndex(mesh.index)
      .setAttribute('corner', corners)
      .setAttribute('normal', mesh.getAttribute('normal'))
      .setAttribute('material', new BufferAttribute(new Uint32Array(corners.count), 1));
    for (const [name, attribute] of Object.entries(this.#instances)) {
      this.geometry.setAttribute(name, attribute);
    }
    this.clear();
  }

  clear(): void {
    this.geometry.instanceCount = 0;
    for (const attribute of this.#attributes) {
      attribute.needsUpdate = true;
    }
  }

  add(solid: Solid): void {
    const { rotation, position, size, color, pattern } = this.#instances;
    if (this.geometry.instanceCount < CAPACITY) {
      const index = this.geometry.instanceCount++;
      solid.rotation.toArray(rotation.array, 4 * index);
      solid.position.toArray(position.array, 3 * index);
      solid.size.toArray(size.array, 3 * index);
      color.setX(index, solid.color);
      pattern.setX(index, solid.pattern);
    }
  }
}
