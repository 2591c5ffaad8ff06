import { Listing } from '../boundary/lists.ts';
import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, readId, u32, writeFix } from '../boundary/values.ts';
import type { Address } from '../generated/functions.ts';
import {
  Blast, CastHit, Contact, Filter, Material, Pose, Quat, Ray, ShapeRef, Vec3,
} from '../generated/structs.ts';
import { quat } from '../maths/rotation.ts';
import { Bodies } from './bodies.ts';
import { type Shape, putGeometry } from './shapes.ts';

/** A ray that a shape's centre follows. */
export interface ShapeCast extends Ray {
  rotation?: Quat;
}

/** Where a shape is tested. */
export interface Placement {
  position: Vec3;
  rotation?: Quat;
}

const UNTURNED = /* @__PURE__ */ quat();

function putFilter(m: Module, filter: Patch<Filter> | undefined): Address {
  return filter === undefined ? 0 : m.define(Filter, m.c.filter_defaults, filter, 'filter');
}

// A cast has one member more than a ray, so that is not refused. All the others must be there.
function putRay(m: Module, ray: Ray): Address {
  const at = m.take(Ray.size);
  Vec3.write(m, at + Ray.offsets.origin, ray.origin, 'origin');
  Vec3.write(m, at + Ray.offsets.direction, ray.direction, 'direction');
  writeFix(m.view, at + Ray.offsets.length, ray.length, 'length');
  return at;
}

function putRotation(m: Module, { rotation = UNTURNED }: { rotation?: Quat }): Address {
  return m.put(Quat, rotation, 'rotation');
}

function hitAt(m: Module, hit: Address, out: CastHit | undefined): CastHit | undefined {
  const body = readId(m.view, hit + CastHit.offsets.shape + ShapeRef.offsets.body);
  return body === 0 ? undefined : m.get(CastHit, hit, out);
}

/** The calls that ask a world what is where, as in retick/query.h. */
export class Queries extends Bodies {
  readonly #hits = new Listing(this.module, CastHit);
  readonly #shapes = new Listing(this.module, ShapeRef);
  readonly #contacts = new Listing(this.module, Contact);

  /** The first shape along a ray, if there is one. */
  castRay(ray: Ray, filter?: Patch<Filter>, out?: CastHit): CastHit | undefined {
    const m = this.module.begin();
    const hit = m.take(CastHit.size);
    m.check(m.c.world_cast_ray(this.address, putRay(m, ray), putFilter(m, filter), hit));
    return hitAt(m, hit, out);
  }

  /** Every shape along it, nearest first. */
  castRayAll(ray: Ray, filter?: Patch<Filter>, out?: CastHit[]): CastHit[] {
    const m = this.module.begin();
    const list = this.#hits.start();
    do {
      m.check(m.c.world_cast_ray_all(
        this.address, putRay(m, ray), putFilter(m, filter), list.items, list.capacity, list.count));
    } while (list.outgrown());
    return list.read(out);
  }

  castShape(
    shape: Shape, cast: ShapeCast, filter?: Patch<Filter>, out?: CastHit,
  ): CastHit | undefined {
    const m = this.module.begin();
    const hit = m.take(CastHit.size);
    m.check(m.c.world_cast_shape(this.address, putGeometry(m, shape), putRotation(m, cast),
      putRay(m, cast), putFilter(m, filter), hit));
    return hitAt(m, hit, out);
  }

  castShapeAll(shape: Shape, cast: ShapeCast, filter?: Patch<Filter>, out?: CastHit[]): CastHit[] {
    const m = this.module.begin();
    const list = this.#hits.start();
    do {
      m.check(m.c.world_cast_shape_all(this.address, putGeometry(m, shape), putRotation(m, cast),
        putRay(m, cast), putFilter(m, filter), list.items, list.capacity, list.count));
    } while (list.outgrown());
    return list.read(out);
  }

  /** The shapes that one would overlap if it were there. */
  overlap(shape: Shape, where: Placement, filter?: Patch<Filter>, out?: ShapeRef[]): ShapeRef[] {
    const m = this.module.begin();
    const pose = m.define(Pose, m.c.pose_identity, where, 'pose');
    const list = this.#shapes.start();
    do {
      m.check(m.c.world_overlap(this.address, putGeometry(m, shape), pose, putFilter(m, filter),
        list.items, list.capacity, list.count));
    } while (list.outgrown());
    return list.read(out);
  }

  /** The shapes that the last step left inside a sensor, which is a shape of the body. */
  visitors(id: Id, sensor = 0, out?: ShapeRef[]): ShapeRef[] {
    const m = this.module.begin();
    const list = this.#shapes.start();
    do {
      m.check(m.c.sensor_visitors(
        this.address, m.id(id), u32(sensor, 'sensor'), list.items, list.capacity, list.count));
    } while (list.outgrown());
    return list.read(out);
  }

  /** What the last step left touching a body. */
  contacts(id: Id, out?: Contact[]): Contact[] {
    const m = this.module.begin();
    const list = this.#contacts.start();
    do {
      m.check(m.c.body_contacts(this.address, m.id(id), list.items, list.capacity, list.count));
    } while (list.outgrown());
    return list.read(out);
  }

  /** The material of what a hit or an event names. */
  getMaterial(shape: ShapeRef, out?: Material): Material {
    const m = this.module.begin();
    const material = m.take(Material.size);
    m.check(m.c.world_get_material(this.address, m.put(ShapeRef, shape, 'shape'), material));
    return m.get(Material, material, out);
  }

  /** Pushes each dynamic body that the filter sees away from a centre, once. */
  blast(blast: Patch<Blast>, filter?: Patch<Filter>): void {
    const m = this.module.begin();
    m.check(m.c.world_blast(this.writable, m.put(Blast, blast, 'blast'), putFilter(m, filter)));
  }
}
