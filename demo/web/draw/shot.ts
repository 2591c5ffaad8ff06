// A shot is a camera's view of some solids, which are listed anew for every rendered frame.
import { MathUtils, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';

import { isOpaque, type Rgba } from './color.ts';
import { Batch, MeshKind, Pattern, Solid } from './solids.ts';

const FIELD_OF_VIEW = 0.6; // radians, from top to bottom
const NARROWEST = 1.2; // the aspect below which the camera backs off
const PITCH = { wide: 0.8, tall: 1.05 }; // radians downwards; a tall screen has room for a steep view
const NEAR_PLANE = 0.03; // of the camera's distance
const FAR_PLANE = 40;
const SHADOW_REACH = 2; // camera radii from its target
const COARSE_BELOW = 0.012; // a sphere's radius over its distance

export const TO_SUN = new Vector3(-0.42, 1, 0.3).normalize();

export class Shot {
  readonly camera = new PerspectiveCamera(MathUtils.radToDeg(FIELD_OF_VIEW));
  readonly sun = new OrthographicCamera();
  readonly opaque = Object.values(MeshKind).map((kind) => new Batch(kind));
  readonly clear = Object.values(MeshKind).map((kind) => new Batch(kind));
  readonly #batches = [...this.opaque, ...this.clear];
  readonly #box = new Solid();

  /** Empties it, and looks at `target` from far enough to take in `radius` around that. */
  begin(target: Vector3, radius: number): void {
    this.#aimCamera(target, radius);
    this.#aimSun(target, SHADOW_REACH * radius);
    for (const batch of this.#batches) {
      batch.clear();
    }
  }

  add(solid: Solid): void {
    (isOpaque(solid.color) ? this.opaque : this.clear)[this.#meshFor(solid)].add(solid);
  }

  /** An upright box with a square top. */
  addSlab(center: Vector3, halfWidth: number, halfHeight: number, color: Rgba): void {
    this.#box.position.copy(center);
    this.#box.size.set(halfWidth, halfHeight, halfWidth);
    this.#box.color = color;
    this.#box.pattern = Pattern.plain;
    this.add(this.#box);
  }

  #meshFor(solid: Solid): number {
    if (solid.size.z > 0) {
      return MeshKind.box;
    }
    const isSmall = solid.size.x < COARSE_BELOW * this.camera.position.distanceTo(solid.position);
    return isSmall ? MeshKind.coarseRound : MeshKind.round;
  }

  #aimCamera(target: Vector3, radius: number): void {
    const { camera } = this;
    const distance = (radius / Math.tan(FIELD_OF_VIEW / 2)) * Math.max(1, NARROWEST / camera.aspect);
    const pitch = camera.aspect < 1 ? PITCH.tall : PITCH.wide;
    camera.position.set(0, Math.sin(pitch), Math.cos(pitch)).multiplyScalar(distance).add(target);
    camera.near = distance * NEAR_PLANE;
    camera.far = distance * FAR_PLANE;
    camera.lookAt(target);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  #aimSun(target: Vector3, reach: number): void {
    const { sun } = this;
    sun.left = sun.bottom = -reach;
    sun.right = sun.top = reach;
    sun.near = -2 * reach;
    sun.far = 2 * reach;
    sun.position.addVectors(target, TO_SUN);
    sun.up.set(0, 0, -1);
    sun.lookAt(target);
    sun.updateProjectionMatrix();
    sun.updateMatrixWorld();
  }
}
