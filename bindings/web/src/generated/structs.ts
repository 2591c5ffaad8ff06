// Generated from the public headers by `./dev bindings`. Do not edit.
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { Xyz, Xyzw } from '../boundary/vectors.ts';
import type { Baked } from '../engine/baked.ts';
import * as enums from './enums.ts';

export const Allocator = {
  size: 12,
  offsets: {
    allocate: 0, release: 4, user: 8,
  },
};

export interface Error {
  status: enums.Status;
  /** from 1; 0 where the data has no lines */
  line: number;
  message: string;
}

export const Error = {
  size: 536,
  offsets: {
    status: 0, line: 4, message: 8,
  },
  create: (): Error => ({
    status: enums.Status.first, line: 0, message: '',
  }),
  read(module: Module, at: number, out: Error): Error {
    const { view } = module;
    out.status = enums.Status.name(view.getInt32(at, true));
    out.line = values.readU32(view, at + 4);
    out.message = module.text(at + 8);
    return out;
  },
};

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export const Vec3 = {
  size: 12,
  offsets: {
    x: 0, y: 4, z: 8,
  },
  create: (): Vec3 => new Xyz(0, 0, 0),
  read(module: Module, at: number, out: Vec3): Vec3 {
    const { view } = module;
    out.x = view.getInt32(at, true) / values.FIX_ONE;
    out.y = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.z = view.getInt32(at + 8, true) / values.FIX_ONE;
    return out;
  },
  write(module: Module, at: number, value: values.Patch<Vec3>, name: string): void {
    const { view } = module;
    values.needObject(value, name);
    const x = value.x;
    if (typeof x === 'number' && Number.isInteger(x * values.FIX_ONE) &&
        Math.abs(x) < values.FIX_LIMIT) {
      view.setInt32(at, x * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at, value.x, name, 'x');
    }
    const y = value.y;
    if (typeof y === 'number' && Number.isInteger(y * values.FIX_ONE) &&
        Math.abs(y) < values.FIX_LIMIT) {
      view.setInt32(at + 4, y * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at + 4, value.y, name, 'y');
    }
    const z = value.z;
    if (typeof z === 'number' && Number.isInteger(z * values.FIX_ONE) &&
        Math.abs(z) < values.FIX_LIMIT) {
      view.setInt32(at + 8, z * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at + 8, value.z, name, 'z');
    }
  },
};

export interface Wide3 {
  x: number;
  y: number;
  z: number;
}

export const Wide3 = {
  size: 24,
  offsets: {
    x: 0, y: 8, z: 16,
  },
  create: (): Wide3 => new Xyz(0, 0, 0),
  read(module: Module, at: number, out: Wide3): Wide3 {
    const { view } = module;
    out.x = (view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true)) / values.FIX_ONE;
    out.y = (view.getInt32(at + 8 + 4, true) * 2 ** 32 + view.getUint32(at + 8, true)) / values.FIX_ONE;
    out.z = (view.getInt32(at + 16 + 4, true) * 2 ** 32 + view.getUint32(at + 16, true)) / values.FIX_ONE;
    return out;
  },
  write(module: Module, at: number, value: values.Patch<Wide3>, name: string): void {
    const { view } = module;
    values.needObject(value, name);
    const x = value.x;
    if (typeof x === 'number' && Number.isInteger(x * values.FIX_ONE) &&
        Math.abs(x) < values.FIX_LIMIT) {
      view.setInt32(at, x * values.FIX_ONE, true);
      view.setInt32(at + 4, x < 0 ? -1 : 0, true);
    } else {
      values.writeWide(view, at, value.x, name, 'x');
    }
    const y = value.y;
    if (typeof y === 'number' && Number.isInteger(y * values.FIX_ONE) &&
        Math.abs(y) < values.FIX_LIMIT) {
      view.setInt32(at + 8, y * values.FIX_ONE, true);
      view.setInt32(at + 8 + 4, y < 0 ? -1 : 0, true);
    } else {
      values.writeWide(view, at + 8, value.y, name, 'y');
    }
    const z = value.z;
    if (typeof z === 'number' && Number.isInteger(z * values.FIX_ONE) &&
        Math.abs(z) < values.FIX_LIMIT) {
      view.setInt32(at + 16, z * values.FIX_ONE, true);
      view.setInt32(at + 16 + 4, z < 0 ? -1 : 0, true);
    } else {
      values.writeWide(view, at + 16, value.z, name, 'z');
    }
  },
};

export interface Fine3 {
  x: number;
  y: number;
  z: number;
}

export const Fine3 = {
  size: 24,
  offsets: {
    x: 0, y: 8, z: 16,
  },
  create: (): Fine3 => new Xyz(0, 0, 0),
  read(module: Module, at: number, out: Fine3): Fine3 {
    const { view } = module;
    out.x = values.readFine(view, at);
    out.y = values.readFine(view, at + 8);
    out.z = values.readFine(view, at + 16);
    return out;
  },
  write(module: Module, at: number, value: values.Patch<Fine3>, name: string): void {
    const { view } = module;
    values.needObject(value, name);
    values.writeFine(view, at, value.x, name, 'x');
    values.writeFine(view, at + 8, value.y, name, 'y');
    values.writeFine(view, at + 16, value.z, name, 'z');
  },
};

export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export const Quat = {
  size: 16,
  offsets: {
    x: 0, y: 4, z: 8, w: 12,
  },
  create: (): Quat => new Xyzw(0, 0, 0, 0),
  read(module: Module, at: number, out: Quat): Quat {
    const { view } = module;
    out.x = view.getInt32(at, true) / values.FIX_ONE;
    out.y = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.z = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.w = view.getInt32(at + 12, true) / values.FIX_ONE;
    return out;
  },
  write(module: Module, at: number, value: values.Patch<Quat>, name: string): void {
    const { view } = module;
    values.needObject(value, name);
    const x = value.x;
    if (typeof x === 'number' && Number.isInteger(x * values.FIX_ONE) &&
        Math.abs(x) < values.FIX_LIMIT) {
      view.setInt32(at, x * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at, value.x, name, 'x');
    }
    const y = value.y;
    if (typeof y === 'number' && Number.isInteger(y * values.FIX_ONE) &&
        Math.abs(y) < values.FIX_LIMIT) {
      view.setInt32(at + 4, y * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at + 4, value.y, name, 'y');
    }
    const z = value.z;
    if (typeof z === 'number' && Number.isInteger(z * values.FIX_ONE) &&
        Math.abs(z) < values.FIX_LIMIT) {
      view.setInt32(at + 8, z * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at + 8, value.z, name, 'z');
    }
    const w = value.w;
    if (typeof w === 'number' && Number.isInteger(w * values.FIX_ONE) &&
        Math.abs(w) < values.FIX_LIMIT) {
      view.setInt32(at + 12, w * values.FIX_ONE, true);
    } else {
      values.writeFix(view, at + 12, value.w, name, 'w');
    }
  },
};

export interface FineQuat {
  x: number;
  y: number;
  z: number;
  w: number;
}

export const FineQuat = {
  size: 16,
  offsets: {
    x: 0, y: 4, z: 8, w: 12,
  },
  create: (): FineQuat => new Xyzw(0, 0, 0, 0),
  read(module: Module, at: number, out: FineQuat): FineQuat {
    const { view } = module;
    out.x = values.readFineUnit(view, at);
    out.y = values.readFineUnit(view, at + 4);
    out.z = values.readFineUnit(view, at + 8);
    out.w = values.readFineUnit(view, at + 12);
    return out;
  },
  write(module: Module, at: number, value: values.Patch<FineQuat>, name: string): void {
    const { view } = module;
    values.needObject(value, name);
    values.writeFineUnit(view, at, value.x, name, 'x');
    values.writeFineUnit(view, at + 4, value.y, name, 'y');
    values.writeFineUnit(view, at + 8, value.z, name, 'z');
    values.writeFineUnit(view, at + 12, value.w, name, 'w');
  },
};

export interface Pose {
  position: Vec3;
  rotation: Quat;
}

export const Pose = {
  size: 28,
  offsets: {
    position: 0, rotation: 12,
  },
  create: (): Pose => ({
    position: Vec3.create(), rotation: Quat.create(),
  }),
  read(module: Module, at: number, out: Pose): Pose {
    Vec3.read(module, at, out.position);
    Quat.read(module, at + 12, out.rotation);
    return out;
  },
  keys: [
    'position', 'rotation',
  ],
  write(module: Module, at: number, value: values.Patch<Pose>, name: string): void {
    values.needKeys(value, Pose.keys, name);
    if (value.position !== undefined) { Vec3.write(module, at, value.position, 'position'); }
    if (value.rotation !== undefined) { Quat.write(module, at + 12, value.rotation, 'rotation'); }
  },
};

export interface Tasks {
  /** at most RTK_MAX_THREADS */
  threads: number;
}

export const Tasks = {
  size: 12,
  offsets: {
    run: 0, user: 4, threads: 8,
  },
  create: (): Tasks => ({
    threads: 0,
  }),
  read(module: Module, at: number, out: Tasks): Tasks {
    const { view } = module;
    out.threads = values.readU32(view, at + 8);
    return out;
  },
  keys: [
    'threads',
  ],
  write(module: Module, at: number, value: values.Patch<Tasks>, name: string): void {
    const { view } = module;
    values.needKeys(value, Tasks.keys, name);
    if (value.threads !== undefined) { values.writeU32(view, at + 8, value.threads, name, 'threads'); }
  },
};

export interface WorldSettings {
  /** of the random streams */
  seed: values.Bits;
  /** m/s^2, at most 1,000 on each axis (0, -10, 0) */
  gravity: Vec3;
  /** steps per second, 10 to 240 (60) */
  hz: number;
  /** creation is refused beyond this (RTK_MAX_BODIES) */
  maxBodies: number;
  /** m/s, to 240; an island slower for half a second sleeps (0.05) */
  sleepSpeed: number;
  /** m/s, to 240; the least approach speed of a hit event (1) */
  hitSpeed: number;
  /** islands may sleep (true) */
  sleep: boolean;
  /** fast bodies do not tunnel (true) */
  continuous: boolean;
}

export const WorldSettings = {
  size: 72,
  offsets: {
    seed: 0, gravity: 8, hz: 20, maxBodies: 24, sleepSpeed: 28, hitSpeed: 32, sleep: 36,
    continuous: 37,
  },
  create: (): WorldSettings => ({
    seed: 0, gravity: Vec3.create(), hz: 0, maxBodies: 0, sleepSpeed: 0, hitSpeed: 0, sleep: false,
    continuous: false,
  }),
  read(module: Module, at: number, out: WorldSettings): WorldSettings {
    const { view } = module;
    out.seed = values.readBits(view, at);
    Vec3.read(module, at + 8, out.gravity);
    out.hz = values.readU32(view, at + 20);
    out.maxBodies = values.readU32(view, at + 24);
    out.sleepSpeed = view.getInt32(at + 28, true) / values.FIX_ONE;
    out.hitSpeed = view.getInt32(at + 32, true) / values.FIX_ONE;
    out.sleep = values.readBool(view, at + 36);
    out.continuous = values.readBool(view, at + 37);
    return out;
  },
  keys: [
    'seed', 'gravity', 'hz', 'maxBodies', 'sleepSpeed', 'hitSpeed', 'sleep', 'continuous',
  ],
  write(module: Module, at: number, value: values.Patch<WorldSettings>, name: string): void {
    const { view } = module;
    values.needKeys(value, WorldSettings.keys, name);
    if (value.seed !== undefined) { values.writeBits(view, at, value.seed, name, 'seed'); }
    if (value.gravity !== undefined) { Vec3.write(module, at + 8, value.gravity, 'gravity'); }
    if (value.hz !== undefined) { values.writeU32(view, at + 20, value.hz, name, 'hz'); }
    if (value.maxBodies !== undefined) { values.writeU32(view, at + 24, value.maxBodies, name, 'maxBodies'); }
    if (value.sleepSpeed !== undefined) { values.writeFix(view, at + 28, value.sleepSpeed, name, 'sleepSpeed'); }
    if (value.hitSpeed !== undefined) { values.writeFix(view, at + 32, value.hitSpeed, name, 'hitSpeed'); }
    if (value.sleep !== undefined) { values.writeBool(view, at + 36, value.sleep, name, 'sleep'); }
    if (value.continuous !== undefined) { values.writeBool(view, at + 37, value.continuous, name, 'continuous'); }
  },
};

export interface WorldDef {
  settings: WorldSettings;
  /** (no threads) */
  tasks: Tasks;
  /** (RTK_SIMD_AUTO) */
  simd: enums.Simd;
}

export const WorldDef = {
  size: 136,
  offsets: {
    settings: 0, allocator: 72, tasks: 84, simd: 96,
  },
  create: (): WorldDef => ({
    settings: WorldSettings.create(), tasks: Tasks.create(), simd: enums.Simd.first,
  }),
  read(module: Module, at: number, out: WorldDef): WorldDef {
    const { view } = module;
    WorldSettings.read(module, at, out.settings);
    Tasks.read(module, at + 84, out.tasks);
    out.simd = enums.Simd.name(view.getInt32(at + 96, true));
    return out;
  },
  keys: [
    'settings', 'tasks', 'simd',
  ],
  write(module: Module, at: number, value: values.Patch<WorldDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, WorldDef.keys, name);
    if (value.settings !== undefined) { WorldSettings.write(module, at, value.settings, 'settings'); }
    if (value.tasks !== undefined) { Tasks.write(module, at + 84, value.tasks, 'tasks'); }
    if (value.simd !== undefined) { view.setInt32(at + 96, enums.Simd.code(value.simd, name, 'simd'), true); }
  },
};

export interface StepStats {
  simulatedBodies: number;
  /** taken from the timeline that a rewind left */
  reusedBodies: number;
  /** of the simulated bodies */
  contacts: number;
  /** those of them that were kept without a new collision test */
  recycledContacts: number;
  /** that were simulated */
  islands: number;
}

export const StepStats = {
  size: 48,
  offsets: {
    simulatedBodies: 0, reusedBodies: 4, contacts: 8, recycledContacts: 12, islands: 16,
  },
  create: (): StepStats => ({
    simulatedBodies: 0, reusedBodies: 0, contacts: 0, recycledContacts: 0, islands: 0,
  }),
  read(module: Module, at: number, out: StepStats): StepStats {
    const { view } = module;
    out.simulatedBodies = values.readU32(view, at);
    out.reusedBodies = values.readU32(view, at + 4);
    out.contacts = values.readU32(view, at + 8);
    out.recycledContacts = values.readU32(view, at + 12);
    out.islands = values.readU32(view, at + 16);
    return out;
  },
};

export interface ContentName {
  low: values.Bits;
  high: values.Bits;
}

export const ContentName = {
  size: 16,
  offsets: {
    low: 0, high: 8,
  },
  create: (): ContentName => ({
    low: 0, high: 0,
  }),
  read(module: Module, at: number, out: ContentName): ContentName {
    const { view } = module;
    out.low = values.readBits(view, at);
    out.high = values.readBits(view, at + 8);
    return out;
  },
  keys: [
    'low', 'high',
  ],
  write(module: Module, at: number, value: values.Patch<ContentName>, name: string): void {
    const { view } = module;
    values.needKeys(value, ContentName.keys, name);
    if (value.low !== undefined) { values.writeBits(view, at, value.low, name, 'low'); }
    if (value.high !== undefined) { values.writeBits(view, at + 8, value.high, name, 'high'); }
  },
};

export interface Geometry {
  kind: enums.ShapeKind;
  /** of a sphere, a capsule or a cylinder */
  radius: number;
  /** along y, to the centre of a cap or an end; a capsule's may be 0 */
  halfHeight: number;
  /** of a box. For baked geometry it is the scale along each axis */
  halfExtents: Vec3;
  /** one that a world gives is lent until that world changes */
  baked: Baked | undefined;
}

export const Geometry = {
  size: 40,
  offsets: {
    kind: 0, radius: 4, halfHeight: 8, halfExtents: 12, baked: 24,
  },
  create: (): Geometry => ({
    kind: enums.ShapeKind.first, radius: 0, halfHeight: 0, halfExtents: Vec3.create(),
    baked: undefined,
  }),
  read(module: Module, at: number, out: Geometry): Geometry {
    const { view } = module;
    out.kind = enums.ShapeKind.name(view.getInt32(at, true));
    out.radius = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.halfHeight = view.getInt32(at + 8, true) / values.FIX_ONE;
    Vec3.read(module, at + 12, out.halfExtents);
    out.baked = module.baked(view.getUint32(at + 24, true));
    return out;
  },
  keys: [
    'kind', 'radius', 'halfHeight', 'halfExtents', 'baked',
  ],
  write(module: Module, at: number, value: values.Patch<Geometry>, name: string): void {
    const { view } = module;
    values.needKeys(value, Geometry.keys, name);
    if (value.kind !== undefined) { view.setInt32(at, enums.ShapeKind.code(value.kind, name, 'kind'), true); }
    if (value.radius !== undefined) { values.writeFix(view, at + 4, value.radius, name, 'radius'); }
    if (value.halfHeight !== undefined) { values.writeFix(view, at + 8, value.halfHeight, name, 'halfHeight'); }
    if (value.halfExtents !== undefined) { Vec3.write(module, at + 12, value.halfExtents, 'halfExtents'); }
    if (value.baked !== undefined) { view.setUint32(at + 24, module.addressOf(value.baked, 'baked'), true); }
  },
};

export interface ShapeDef {
  geometry: Geometry;
  /** on the body */
  pose: Pose;
  /** 0 to 4 (0.6); a pair takes the geometric mean */
  friction: number;
  /** 0 to 1 (0); a pair takes the larger */
  restitution: number;
  /** 0 to 1 (0), for shapes that roll; a pair takes the larger */
  rollingResistance: number;
  /** kg/m^3, above 0 (1,000); gives the body's `mass` only if that is 0 */
  density: number;
  /** that the shape is in (1) */
  layers: number;
  /** that it meets (all); both shapes of a pair must agree */
  mask: number;
  /** reports overlaps; has no mass and no collisions */
  sensor: boolean;
  /** the game's */
  tag: values.Bits;
}

export const ShapeDef = {
  size: 120,
  offsets: {
    geometry: 0, pose: 40, friction: 68, restitution: 72, rollingResistance: 76, density: 80,
    layers: 84, mask: 88, sensor: 92, tag: 96,
  },
  create: (): ShapeDef => ({
    geometry: Geometry.create(), pose: Pose.create(), friction: 0, restitution: 0,
    rollingResistance: 0, density: 0, layers: 0, mask: 0, sensor: false, tag: 0,
  }),
  read(module: Module, at: number, out: ShapeDef): ShapeDef {
    const { view } = module;
    Geometry.read(module, at, out.geometry);
    Pose.read(module, at + 40, out.pose);
    out.friction = view.getInt32(at + 68, true) / values.FIX_ONE;
    out.restitution = view.getInt32(at + 72, true) / values.FIX_ONE;
    out.rollingResistance = view.getInt32(at + 76, true) / values.FIX_ONE;
    out.density = view.getInt32(at + 80, true) / values.FIX_ONE;
    out.layers = values.readU32(view, at + 84);
    out.mask = values.readU32(view, at + 88);
    out.sensor = values.readBool(view, at + 92);
    out.tag = values.readBits(view, at + 96);
    return out;
  },
  keys: [
    'geometry', 'pose', 'friction', 'restitution', 'rollingResistance', 'density', 'layers', 'mask',
    'sensor', 'tag',
  ],
  write(module: Module, at: number, value: values.Patch<ShapeDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, ShapeDef.keys, name);
    if (value.geometry !== undefined) { Geometry.write(module, at, value.geometry, 'geometry'); }
    if (value.pose !== undefined) { Pose.write(module, at + 40, value.pose, 'pose'); }
    if (value.friction !== undefined) { values.writeFix(view, at + 68, value.friction, name, 'friction'); }
    if (value.restitution !== undefined) { values.writeFix(view, at + 72, value.restitution, name, 'restitution'); }
    if (value.rollingResistance !== undefined) { values.writeFix(view, at + 76, value.rollingResistance, name, 'rollingResistance'); }
    if (value.density !== undefined) { values.writeFix(view, at + 80, value.density, name, 'density'); }
    if (value.layers !== undefined) { values.writeU32(view, at + 84, value.layers, name, 'layers'); }
    if (value.mask !== undefined) { values.writeU32(view, at + 88, value.mask, name, 'mask'); }
    if (value.sensor !== undefined) { values.writeBool(view, at + 92, value.sensor, name, 'sensor'); }
    if (value.tag !== undefined) { values.writeBits(view, at + 96, value.tag, name, 'tag'); }
  },
};

export interface Inertia {
  /** of mass */
  center: Vec3;
  /** principal */
  axes: Quat;
  /** of gyration about those axes: sqrt(I / m). Raised where need be to 2 mm, and to an eighth of the body's reach from that axis */
  radii: Vec3;
}

export const Inertia = {
  size: 40,
  offsets: {
    center: 0, axes: 12, radii: 28,
  },
  create: (): Inertia => ({
    center: Vec3.create(), axes: Quat.create(), radii: Vec3.create(),
  }),
  read(module: Module, at: number, out: Inertia): Inertia {
    Vec3.read(module, at, out.center);
    Quat.read(module, at + 12, out.axes);
    Vec3.read(module, at + 28, out.radii);
    return out;
  },
  keys: [
    'center', 'axes', 'radii',
  ],
  write(module: Module, at: number, value: values.Patch<Inertia>, name: string): void {
    values.needKeys(value, Inertia.keys, name);
    if (value.center !== undefined) { Vec3.write(module, at, value.center, 'center'); }
    if (value.axes !== undefined) { Quat.write(module, at + 12, value.axes, 'axes'); }
    if (value.radii !== undefined) { Vec3.write(module, at + 28, value.radii, 'radii'); }
  },
};

export interface BodyProperties {
  /** (RTK_BODY_DYNAMIC) */
  type: enums.BodyType;
  /** (RTK_NO_SEAT) */
  owner: number;
  /** the game's */
  tag: values.Bits;
  /** 0.001 to 10^7 kg (1), or 0 to take it from the shapes' densities */
  mass: number;
  /** ignored on input unless `custom_inertia` is set */
  inertia: Inertia;
  /** per second, 0 to 1,000 (0) */
  linearDamping: number;
  /** per second, 0 to 1,000 (0) */
  angularDamping: number;
  /** -100 to 100 (1) */
  gravityScale: number;
  /** RTK_LOCK_ bits */
  locks: number;
  /** false: derived from the shapes */
  customInertia: boolean;
  /** (true) false: keeps its id and state, but is out of play */
  enabled: boolean;
  /** (true) */
  canSleep: boolean;
}

export const BodyProperties = {
  size: 120,
  offsets: {
    type: 0, owner: 4, tag: 8, mass: 16, inertia: 24, linearDamping: 64, angularDamping: 68,
    gravityScale: 72, locks: 76, customInertia: 80, enabled: 81, canSleep: 82,
  },
  create: (): BodyProperties => ({
    type: enums.BodyType.first, owner: 0, tag: 0, mass: 0, inertia: Inertia.create(),
    linearDamping: 0, angularDamping: 0, gravityScale: 0, locks: 0, customInertia: false,
    enabled: false, canSleep: false,
  }),
  read(module: Module, at: number, out: BodyProperties): BodyProperties {
    const { view } = module;
    out.type = enums.BodyType.name(view.getInt32(at, true));
    out.owner = values.readI32(view, at + 4);
    out.tag = values.readBits(view, at + 8);
    out.mass = (view.getInt32(at + 16 + 4, true) * 2 ** 32 + view.getUint32(at + 16, true)) / values.FIX_ONE;
    Inertia.read(module, at + 24, out.inertia);
    out.linearDamping = view.getInt32(at + 64, true) / values.FIX_ONE;
    out.angularDamping = view.getInt32(at + 68, true) / values.FIX_ONE;
    out.gravityScale = view.getInt32(at + 72, true) / values.FIX_ONE;
    out.locks = values.readU32(view, at + 76);
    out.customInertia = values.readBool(view, at + 80);
    out.enabled = values.readBool(view, at + 81);
    out.canSleep = values.readBool(view, at + 82);
    return out;
  },
  keys: [
    'type', 'owner', 'tag', 'mass', 'inertia', 'linearDamping', 'angularDamping', 'gravityScale',
    'locks', 'customInertia', 'enabled', 'canSleep',
  ],
  write(module: Module, at: number, value: values.Patch<BodyProperties>, name: string): void {
    const { view } = module;
    values.needKeys(value, BodyProperties.keys, name);
    if (value.type !== undefined) { view.setInt32(at, enums.BodyType.code(value.type, name, 'type'), true); }
    if (value.owner !== undefined) { values.writeI32(view, at + 4, value.owner, name, 'owner'); }
    if (value.tag !== undefined) { values.writeBits(view, at + 8, value.tag, name, 'tag'); }
    if (value.mass !== undefined) { values.writeWide(view, at + 16, value.mass, name, 'mass'); }
    if (value.inertia !== undefined) { Inertia.write(module, at + 24, value.inertia, 'inertia'); }
    if (value.linearDamping !== undefined) { values.writeFix(view, at + 64, value.linearDamping, name, 'linearDamping'); }
    if (value.angularDamping !== undefined) { values.writeFix(view, at + 68, value.angularDamping, name, 'angularDamping'); }
    if (value.gravityScale !== undefined) { values.writeFix(view, at + 72, value.gravityScale, name, 'gravityScale'); }
    if (value.locks !== undefined) { values.writeU32(view, at + 76, value.locks, name, 'locks'); }
    if (value.customInertia !== undefined) { values.writeBool(view, at + 80, value.customInertia, name, 'customInertia'); }
    if (value.enabled !== undefined) { values.writeBool(view, at + 81, value.enabled, name, 'enabled'); }
    if (value.canSleep !== undefined) { values.writeBool(view, at + 82, value.canSleep, name, 'canSleep'); }
  },
};

export interface BodyDef {
  /** 0 takes the next id of the owner */
  id: values.Id;
  properties: BodyProperties;
  /** (at the origin, not turned) */
  pose: Pose;
  /** of the centre of mass */
  velocity: Vec3;
  /** radians per second */
  spin: Vec3;
  asleep: boolean;
}

export const BodyDef = {
  size: 200,
  offsets: {
    id: 0, properties: 8, pose: 128, velocity: 156, spin: 168, asleep: 180,
  },
  create: (): BodyDef => ({
    id: 0, properties: BodyProperties.create(), pose: Pose.create(), velocity: Vec3.create(),
    spin: Vec3.create(), asleep: false,
  }),
  read(module: Module, at: number, out: BodyDef): BodyDef {
    const { view } = module;
    out.id = values.readId(view, at);
    BodyProperties.read(module, at + 8, out.properties);
    Pose.read(module, at + 128, out.pose);
    Vec3.read(module, at + 156, out.velocity);
    Vec3.read(module, at + 168, out.spin);
    out.asleep = values.readBool(view, at + 180);
    return out;
  },
  keys: [
    'id', 'properties', 'pose', 'velocity', 'spin', 'asleep',
  ],
  write(module: Module, at: number, value: values.Patch<BodyDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, BodyDef.keys, name);
    if (value.id !== undefined) { values.writeId(view, at, value.id, name, 'id'); }
    if (value.properties !== undefined) { BodyProperties.write(module, at + 8, value.properties, 'properties'); }
    if (value.pose !== undefined) { Pose.write(module, at + 128, value.pose, 'pose'); }
    if (value.velocity !== undefined) { Vec3.write(module, at + 156, value.velocity, 'velocity'); }
    if (value.spin !== undefined) { Vec3.write(module, at + 168, value.spin, 'spin'); }
    if (value.asleep !== undefined) { values.writeBool(view, at + 180, value.asleep, name, 'asleep'); }
  },
};

export interface BodyState {
  center: Fine3;
  rotation: FineQuat;
  velocity: Fine3;
  spin: Fine3;
  /** how long it has been slow enough to sleep */
  stillSubsteps: number;
  /** counts rtk_body_teleport() calls, so that a view can snap */
  teleports: number;
  /** also true of a static body, and of a kinematic one at rest */
  asleep: boolean;
}

export const BodyState = {
  size: 120,
  offsets: {
    center: 0, rotation: 24, velocity: 40, spin: 64, stillSubsteps: 88, teleports: 92, asleep: 96,
  },
  create: (): BodyState => ({
    center: Fine3.create(), rotation: FineQuat.create(), velocity: Fine3.create(),
    spin: Fine3.create(), stillSubsteps: 0, teleports: 0, asleep: false,
  }),
  read(module: Module, at: number, out: BodyState): BodyState {
    const { view } = module;
    Fine3.read(module, at, out.center);
    FineQuat.read(module, at + 24, out.rotation);
    Fine3.read(module, at + 40, out.velocity);
    Fine3.read(module, at + 64, out.spin);
    out.stillSubsteps = values.readU32(view, at + 88);
    out.teleports = values.readU32(view, at + 92);
    out.asleep = values.readBool(view, at + 96);
    return out;
  },
  keys: [
    'center', 'rotation', 'velocity', 'spin', 'stillSubsteps', 'teleports', 'asleep',
  ],
  write(module: Module, at: number, value: values.Patch<BodyState>, name: string): void {
    const { view } = module;
    values.needKeys(value, BodyState.keys, name);
    if (value.center !== undefined) { Fine3.write(module, at, value.center, 'center'); }
    if (value.rotation !== undefined) { FineQuat.write(module, at + 24, value.rotation, 'rotation'); }
    if (value.velocity !== undefined) { Fine3.write(module, at + 40, value.velocity, 'velocity'); }
    if (value.spin !== undefined) { Fine3.write(module, at + 64, value.spin, 'spin'); }
    if (value.stillSubsteps !== undefined) { values.writeU32(view, at + 88, value.stillSubsteps, name, 'stillSubsteps'); }
    if (value.teleports !== undefined) { values.writeU32(view, at + 92, value.teleports, name, 'teleports'); }
    if (value.asleep !== undefined) { values.writeBool(view, at + 96, value.asleep, name, 'asleep'); }
  },
};

export interface ShapeRef {
  body: values.Id;
  bodyTag: values.Bits;
  shapeTag: values.Bits;
  /** its index on the body */
  shape: number;
  /** the triangle of a mesh or a height field; otherwise 0 */
  part: number;
}

export const ShapeRef = {
  size: 32,
  offsets: {
    body: 0, bodyTag: 8, shapeTag: 16, shape: 24, part: 28,
  },
  create: (): ShapeRef => ({
    body: 0, bodyTag: 0, shapeTag: 0, shape: 0, part: 0,
  }),
  read(module: Module, at: number, out: ShapeRef): ShapeRef {
    const { view } = module;
    out.body = values.readId(view, at);
    out.bodyTag = values.readBits(view, at + 8);
    out.shapeTag = values.readBits(view, at + 16);
    out.shape = values.readU32(view, at + 24);
    out.part = values.readU32(view, at + 28);
    return out;
  },
  keys: [
    'body', 'bodyTag', 'shapeTag', 'shape', 'part',
  ],
  write(module: Module, at: number, value: values.Patch<ShapeRef>, name: string): void {
    const { view } = module;
    values.needKeys(value, ShapeRef.keys, name);
    if (value.body !== undefined) { values.writeId(view, at, value.body, name, 'body'); }
    if (value.bodyTag !== undefined) { values.writeBits(view, at + 8, value.bodyTag, name, 'bodyTag'); }
    if (value.shapeTag !== undefined) { values.writeBits(view, at + 16, value.shapeTag, name, 'shapeTag'); }
    if (value.shape !== undefined) { values.writeU32(view, at + 24, value.shape, name, 'shape'); }
    if (value.part !== undefined) { values.writeU32(view, at + 28, value.part, name, 'part'); }
  },
};

export interface CharacterSettings {
  /** that it walks up; radians, to RTK_DEGREES(80) (45 degrees) */
  maxSlope: number;
  /** that it climbs, and follows downward; 0 to 10 m (0.35) */
  stepHeight: number;
  /** on the ground, 0 to 1,000 m/s^2 (40); times its mass, its push */
  acceleration: number;
  /** off the ground, 0 to 1,000 m/s^2 (8) */
  airAcceleration: number;
  /** on ground of less friction than this, its acceleration is less in proportion; 0 to 4 (0: all ground grips) */
  fullGrip: number;
}

export const CharacterSettings = {
  size: 48,
  offsets: {
    maxSlope: 0, stepHeight: 4, acceleration: 8, airAcceleration: 12, fullGrip: 16,
  },
  create: (): CharacterSettings => ({
    maxSlope: 0, stepHeight: 0, acceleration: 0, airAcceleration: 0, fullGrip: 0,
  }),
  read(module: Module, at: number, out: CharacterSettings): CharacterSettings {
    const { view } = module;
    out.maxSlope = view.getInt32(at, true) / values.FIX_ONE;
    out.stepHeight = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.acceleration = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.airAcceleration = view.getInt32(at + 12, true) / values.FIX_ONE;
    out.fullGrip = view.getInt32(at + 16, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'maxSlope', 'stepHeight', 'acceleration', 'airAcceleration', 'fullGrip',
  ],
  write(module: Module, at: number, value: values.Patch<CharacterSettings>, name: string): void {
    const { view } = module;
    values.needKeys(value, CharacterSettings.keys, name);
    if (value.maxSlope !== undefined) { values.writeFix(view, at, value.maxSlope, name, 'maxSlope'); }
    if (value.stepHeight !== undefined) { values.writeFix(view, at + 4, value.stepHeight, name, 'stepHeight'); }
    if (value.acceleration !== undefined) { values.writeFix(view, at + 8, value.acceleration, name, 'acceleration'); }
    if (value.airAcceleration !== undefined) { values.writeFix(view, at + 12, value.airAcceleration, name, 'airAcceleration'); }
    if (value.fullGrip !== undefined) { values.writeFix(view, at + 16, value.fullGrip, name, 'fullGrip'); }
  },
};

export interface CharacterDef {
  /** Dynamic, with RTK_LOCK_SPIN, and turned only about y (80 kg). Its origin is its middle. */
  body: BodyDef;
  /** A solid, centred capsule without friction, which becomes shape 0 (radius 0.3, 1.8 m tall). */
  shape: ShapeDef;
  settings: CharacterSettings;
}

export const CharacterDef = {
  size: 384,
  offsets: {
    body: 0, shape: 200, settings: 320,
  },
  create: (): CharacterDef => ({
    body: BodyDef.create(), shape: ShapeDef.create(), settings: CharacterSettings.create(),
  }),
  read(module: Module, at: number, out: CharacterDef): CharacterDef {
    BodyDef.read(module, at, out.body);
    ShapeDef.read(module, at + 200, out.shape);
    CharacterSettings.read(module, at + 320, out.settings);
    return out;
  },
  keys: [
    'body', 'shape', 'settings',
  ],
  write(module: Module, at: number, value: values.Patch<CharacterDef>, name: string): void {
    values.needKeys(value, CharacterDef.keys, name);
    if (value.body !== undefined) { BodyDef.write(module, at, value.body, 'body'); }
    if (value.shape !== undefined) { ShapeDef.write(module, at + 200, value.shape, 'shape'); }
    if (value.settings !== undefined) { CharacterSettings.write(module, at + 320, value.settings, 'settings'); }
  },
};

export interface CharacterState {
  footing: enums.Footing;
  groundShape: number;
  ground: values.Id;
  groundNormal: Vec3;
  /** under its feet */
  groundVelocity: Vec3;
  /** about its up: add it to a heading that should turn with the ground */
  groundSpin: number;
  /** as last set */
  walk: Vec3;
  up: Vec3;
  /** until it has control again */
  knockedFrames: number;
}

export const CharacterState = {
  size: 88,
  offsets: {
    footing: 0, groundShape: 4, ground: 8, groundNormal: 16, groundVelocity: 28, groundSpin: 40,
    walk: 44, up: 56, knockedFrames: 68,
  },
  create: (): CharacterState => ({
    footing: enums.Footing.first, groundShape: 0, ground: 0, groundNormal: Vec3.create(),
    groundVelocity: Vec3.create(), groundSpin: 0, walk: Vec3.create(), up: Vec3.create(),
    knockedFrames: 0,
  }),
  read(module: Module, at: number, out: CharacterState): CharacterState {
    const { view } = module;
    out.footing = enums.Footing.name(view.getInt32(at, true));
    out.groundShape = values.readU32(view, at + 4);
    out.ground = values.readId(view, at + 8);
    Vec3.read(module, at + 16, out.groundNormal);
    Vec3.read(module, at + 28, out.groundVelocity);
    out.groundSpin = view.getInt32(at + 40, true) / values.FIX_ONE;
    Vec3.read(module, at + 44, out.walk);
    Vec3.read(module, at + 56, out.up);
    out.knockedFrames = values.readU32(view, at + 68);
    return out;
  },
};

export interface Surface {
  /** friction acts as if the surface slid at this, as a conveyor's does */
  velocity: Vec3;
  /** of a one-way shape: it stops only what comes from this direction */
  solidSide: Vec3;
  /** false: `solid_side` is ignored */
  oneWay: boolean;
  /** its number, by which pairs name it */
  material: number;
}

export const Surface = {
  size: 64,
  offsets: {
    velocity: 0, solidSide: 12, oneWay: 24, material: 28,
  },
  create: (): Surface => ({
    velocity: Vec3.create(), solidSide: Vec3.create(), oneWay: false, material: 0,
  }),
  read(module: Module, at: number, out: Surface): Surface {
    const { view } = module;
    Vec3.read(module, at, out.velocity);
    Vec3.read(module, at + 12, out.solidSide);
    out.oneWay = values.readBool(view, at + 24);
    out.material = values.readU32(view, at + 28);
    return out;
  },
  keys: [
    'velocity', 'solidSide', 'oneWay', 'material',
  ],
  write(module: Module, at: number, value: values.Patch<Surface>, name: string): void {
    const { view } = module;
    values.needKeys(value, Surface.keys, name);
    if (value.velocity !== undefined) { Vec3.write(module, at, value.velocity, 'velocity'); }
    if (value.solidSide !== undefined) { Vec3.write(module, at + 12, value.solidSide, 'solidSide'); }
    if (value.oneWay !== undefined) { values.writeBool(view, at + 24, value.oneWay, name, 'oneWay'); }
    if (value.material !== undefined) { values.writeU32(view, at + 28, value.material, name, 'material'); }
  },
};

export interface MaterialPair {
  /** their order does not matter */
  a: number;
  b: number;
  /** 0 to 4 */
  friction: number;
  /** 0 to 1 */
  restitution: number;
}

export const MaterialPair = {
  size: 32,
  offsets: {
    a: 0, b: 4, friction: 8, restitution: 12,
  },
  create: (): MaterialPair => ({
    a: 0, b: 0, friction: 0, restitution: 0,
  }),
  read(module: Module, at: number, out: MaterialPair): MaterialPair {
    const { view } = module;
    out.a = values.readU32(view, at);
    out.b = values.readU32(view, at + 4);
    out.friction = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.restitution = view.getInt32(at + 12, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'a', 'b', 'friction', 'restitution',
  ],
  write(module: Module, at: number, value: values.Patch<MaterialPair>, name: string): void {
    const { view } = module;
    values.needKeys(value, MaterialPair.keys, name);
    if (value.a !== undefined) { values.writeU32(view, at, value.a, name, 'a'); }
    if (value.b !== undefined) { values.writeU32(view, at + 4, value.b, name, 'b'); }
    if (value.friction !== undefined) { values.writeFix(view, at + 8, value.friction, name, 'friction'); }
    if (value.restitution !== undefined) { values.writeFix(view, at + 12, value.restitution, name, 'restitution'); }
  },
};

export interface Drawer {
  /** RTK_DRAW_ bits (all) */
  flags: number;
}

export const Drawer = {
  size: 56,
  offsets: {
    shape: 0, line: 4, point: 8, user: 12, flags: 16,
  },
  create: (): Drawer => ({
    flags: 0,
  }),
  read(module: Module, at: number, out: Drawer): Drawer {
    const { view } = module;
    out.flags = values.readU32(view, at + 16);
    return out;
  },
  keys: [
    'flags',
  ],
  write(module: Module, at: number, value: values.Patch<Drawer>, name: string): void {
    const { view } = module;
    values.needKeys(value, Drawer.keys, name);
    if (value.flags !== undefined) { values.writeU32(view, at + 16, value.flags, name, 'flags'); }
  },
};

export interface Event {
  a: ShapeRef;
  b: ShapeRef;
  joint: values.Id;
  jointTag: values.Bits;
  /** N s along the normal, over the step */
  impulse: number;
  point: Vec3;
  /** from a to b */
  normal: Vec3;
  /** of approach */
  speed: number;
  kind: enums.EventKind;
}

export const Event = {
  size: 136,
  offsets: {
    a: 0, b: 32, joint: 64, jointTag: 72, impulse: 80, point: 88, normal: 100, speed: 112,
    kind: 116,
  },
  create: (): Event => ({
    a: ShapeRef.create(), b: ShapeRef.create(), joint: 0, jointTag: 0, impulse: 0,
    point: Vec3.create(), normal: Vec3.create(), speed: 0, kind: enums.EventKind.first,
  }),
  read(module: Module, at: number, out: Event): Event {
    const { view } = module;
    ShapeRef.read(module, at, out.a);
    ShapeRef.read(module, at + 32, out.b);
    out.joint = values.readId(view, at + 64);
    out.jointTag = values.readBits(view, at + 72);
    out.impulse = (view.getInt32(at + 80 + 4, true) * 2 ** 32 + view.getUint32(at + 80, true)) / values.FIX_ONE;
    Vec3.read(module, at + 88, out.point);
    Vec3.read(module, at + 100, out.normal);
    out.speed = view.getInt32(at + 112, true) / values.FIX_ONE;
    out.kind = enums.EventKind.name(view.getInt32(at + 116, true));
    return out;
  },
};

export interface Contact {
  other: ShapeRef;
  /** newtons along the normal, at the end of the step */
  force: number;
  point: Vec3;
  /** towards the body that was asked about: up, when it stands on the ground */
  normal: Vec3;
  /** on that body */
  shape: number;
}

export const Contact = {
  size: 88,
  offsets: {
    other: 0, force: 32, point: 40, normal: 52, shape: 64,
  },
  create: (): Contact => ({
    other: ShapeRef.create(), force: 0, point: Vec3.create(), normal: Vec3.create(), shape: 0,
  }),
  read(module: Module, at: number, out: Contact): Contact {
    const { view } = module;
    ShapeRef.read(module, at, out.other);
    out.force = (view.getInt32(at + 32 + 4, true) * 2 ** 32 + view.getUint32(at + 32, true)) / values.FIX_ONE;
    Vec3.read(module, at + 40, out.point);
    Vec3.read(module, at + 52, out.normal);
    out.shape = values.readU32(view, at + 64);
    return out;
  },
};

export interface Field {
  kind: enums.FieldKind;
  offset: number;
  /** of the member, or of one element if it is an array */
  size: number;
  /** of the array; 0 if the member is not one */
  length: number;
  /** with which reports show the numbers, to 30; 0 for the kind's own */
  fractionBits: number;
}

export const Field = {
  size: 32,
  offsets: {
    name: 0, nested: 4, kind: 8, offset: 12, size: 16, length: 20, fractionBits: 24,
  },
  create: (): Field => ({
    kind: enums.FieldKind.first, offset: 0, size: 0, length: 0, fractionBits: 0,
  }),
  read(module: Module, at: number, out: Field): Field {
    const { view } = module;
    out.kind = enums.FieldKind.name(view.getInt32(at + 8, true));
    out.offset = values.readU32(view, at + 12);
    out.size = values.readU32(view, at + 16);
    out.length = values.readU32(view, at + 20);
    out.fractionBits = values.readU32(view, at + 24);
    return out;
  },
  keys: [
    'kind', 'offset', 'size', 'length', 'fractionBits',
  ],
  write(module: Module, at: number, value: values.Patch<Field>, name: string): void {
    const { view } = module;
    values.needKeys(value, Field.keys, name);
    if (value.kind !== undefined) { view.setInt32(at + 8, enums.FieldKind.code(value.kind, name, 'kind'), true); }
    if (value.offset !== undefined) { values.writeU32(view, at + 12, value.offset, name, 'offset'); }
    if (value.size !== undefined) { values.writeU32(view, at + 16, value.size, name, 'size'); }
    if (value.length !== undefined) { values.writeU32(view, at + 20, value.length, name, 'length'); }
    if (value.fractionBits !== undefined) { values.writeU32(view, at + 24, value.fractionBits, name, 'fractionBits'); }
  },
};

export interface Fields {
  count: number;
  /** of the struct */
  size: number;
}

export const Fields = {
  size: 12,
  offsets: {
    items: 0, count: 4, size: 8,
  },
  create: (): Fields => ({
    count: 0, size: 0,
  }),
  read(module: Module, at: number, out: Fields): Fields {
    const { view } = module;
    out.count = values.readU32(view, at + 4);
    out.size = values.readU32(view, at + 8);
    return out;
  },
  keys: [
    'count', 'size',
  ],
  write(module: Module, at: number, value: values.Patch<Fields>, name: string): void {
    const { view } = module;
    values.needKeys(value, Fields.keys, name);
    if (value.count !== undefined) { values.writeU32(view, at + 4, value.count, name, 'count'); }
    if (value.size !== undefined) { values.writeU32(view, at + 8, value.size, name, 'size'); }
  },
};

export interface FieldDifference {
  /** such as "players[2].score" or "ball.y" */
  path: string;
  /** the two values, exactly */
  a: string;
  b: string;
}

export const FieldDifference = {
  size: 192,
  offsets: {
    path: 0, a: 128, b: 160,
  },
  create: (): FieldDifference => ({
    path: '', a: '', b: '',
  }),
  read(module: Module, at: number, out: FieldDifference): FieldDifference {
    out.path = module.text(at);
    out.a = module.text(at + 128);
    out.b = module.text(at + 160);
    return out;
  },
};

export interface Random {
  state: values.Bits;
}

export const Random = {
  size: 8,
  offsets: {
    state: 0,
  },
  create: (): Random => ({
    state: 0,
  }),
  read(module: Module, at: number, out: Random): Random {
    const { view } = module;
    out.state = values.readBits(view, at);
    return out;
  },
};

export interface HullDef {
  pointCount: number;
  /** 4 to RTK_MAX_HULL_VERTICES (that many) */
  maxVertices: number;
}

export const HullDef = {
  size: 32,
  offsets: {
    points: 0, pointCount: 4, maxVertices: 8,
  },
  create: (): HullDef => ({
    pointCount: 0, maxVertices: 0,
  }),
  read(module: Module, at: number, out: HullDef): HullDef {
    const { view } = module;
    out.pointCount = values.readU32(view, at + 4);
    out.maxVertices = values.readU32(view, at + 8);
    return out;
  },
  keys: [
    'pointCount', 'maxVertices',
  ],
  write(module: Module, at: number, value: values.Patch<HullDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, HullDef.keys, name);
    if (value.pointCount !== undefined) { values.writeU32(view, at + 4, value.pointCount, name, 'pointCount'); }
    if (value.maxVertices !== undefined) { values.writeU32(view, at + 8, value.maxVertices, name, 'maxVertices'); }
  },
};

export interface HullReport {
  vertexCount: number;
  /** How far the furthest point lies in front of a face. It is 0 unless the hull was reduced. */
  shortfall: number;
}

export const HullReport = {
  size: 24,
  offsets: {
    vertexCount: 0, shortfall: 4,
  },
  create: (): HullReport => ({
    vertexCount: 0, shortfall: 0,
  }),
  read(module: Module, at: number, out: HullReport): HullReport {
    const { view } = module;
    out.vertexCount = values.readU32(view, at);
    out.shortfall = view.getInt32(at + 4, true) / values.FIX_ONE;
    return out;
  },
};

export interface JointLimit {
  lower: number;
  upper: number;
  enabled: boolean;
}

export const JointLimit = {
  size: 12,
  offsets: {
    lower: 0, upper: 4, enabled: 8,
  },
  create: (): JointLimit => ({
    lower: 0, upper: 0, enabled: false,
  }),
  read(module: Module, at: number, out: JointLimit): JointLimit {
    const { view } = module;
    out.lower = view.getInt32(at, true) / values.FIX_ONE;
    out.upper = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.enabled = values.readBool(view, at + 8);
    return out;
  },
  keys: [
    'lower', 'upper', 'enabled',
  ],
  write(module: Module, at: number, value: values.Patch<JointLimit>, name: string): void {
    const { view } = module;
    values.needKeys(value, JointLimit.keys, name);
    if (value.lower !== undefined) { values.writeFix(view, at, value.lower, name, 'lower'); }
    if (value.upper !== undefined) { values.writeFix(view, at + 4, value.upper, name, 'upper'); }
    if (value.enabled !== undefined) { values.writeBool(view, at + 8, value.enabled, name, 'enabled'); }
  },
};

export interface JointMotor {
  /** a torque if the position is an angle; 0 is no motor */
  maxForce: number;
  /** per second, at most RTK_MAX_SPEED either way */
  speed: number;
}

export const JointMotor = {
  size: 16,
  offsets: {
    maxForce: 0, speed: 8,
  },
  create: (): JointMotor => ({
    maxForce: 0, speed: 0,
  }),
  read(module: Module, at: number, out: JointMotor): JointMotor {
    const { view } = module;
    out.maxForce = (view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true)) / values.FIX_ONE;
    out.speed = view.getInt32(at + 8, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'maxForce', 'speed',
  ],
  write(module: Module, at: number, value: values.Patch<JointMotor>, name: string): void {
    const { view } = module;
    values.needKeys(value, JointMotor.keys, name);
    if (value.maxForce !== undefined) { values.writeWide(view, at, value.maxForce, name, 'maxForce'); }
    if (value.speed !== undefined) { values.writeFix(view, at + 8, value.speed, name, 'speed'); }
  },
};

export interface JointSpring {
  /** 0.05 to 120, or 0 for no spring */
  hertz: number;
  /** 0 to 100; 1 is critical */
  dampingRatio: number;
  /** the position that it draws towards, in the range of a limit */
  rest: number;
}

export const JointSpring = {
  size: 12,
  offsets: {
    hertz: 0, dampingRatio: 4, rest: 8,
  },
  create: (): JointSpring => ({
    hertz: 0, dampingRatio: 0, rest: 0,
  }),
  read(module: Module, at: number, out: JointSpring): JointSpring {
    const { view } = module;
    out.hertz = view.getInt32(at, true) / values.FIX_ONE;
    out.dampingRatio = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.rest = view.getInt32(at + 8, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'hertz', 'dampingRatio', 'rest',
  ],
  write(module: Module, at: number, value: values.Patch<JointSpring>, name: string): void {
    const { view } = module;
    values.needKeys(value, JointSpring.keys, name);
    if (value.hertz !== undefined) { values.writeFix(view, at, value.hertz, name, 'hertz'); }
    if (value.dampingRatio !== undefined) { values.writeFix(view, at + 4, value.dampingRatio, name, 'dampingRatio'); }
    if (value.rest !== undefined) { values.writeFix(view, at + 8, value.rest, name, 'rest'); }
  },
};

export interface JointDef {
  /** 0 takes the next id of the owner */
  id: values.Id;
  bodyA: values.Id;
  bodyB: values.Id;
  /** the game's */
  tag: values.Bits;
  kind: enums.JointKind;
  /** (RTK_NO_SEAT) */
  owner: number;
  /** on body A; within 64 m of its origin on each axis, unless it is static */
  frameA: Pose;
  /** likewise on body B */
  frameB: Pose;
  limit: JointLimit;
  motor: JointMotor;
  spring: JointSpring;
  /** how far a ball or general joint's axes may swing apart, up to pi; 0 is free */
  cone: number;
  /** a greater reaction removes the joint, with an event; 0 is never */
  breakForce: number;
  /** likewise */
  breakTorque: number;
  /** the two bodies still collide with each other */
  collide: boolean;
  /** The most that the spring gives: a torque, about each axis, if the position is an angle. 0 is no bound. */
  maxSpringForce: number;
  /** Unless it is all zero, a ball joint's spring draws B's frame to this rotation in A's frame. `spring.rest` is then not used. Limits stay where they are. */
  target: Quat;
  /** Of a gear: from 1/64 to 64 either way. Two wheels that mesh, with their axes pointing the same way, have a negative ratio. */
  ratio: number;
  /** A hinge's position goes on past half a turn. Its limits and its spring's rest may then be up to 32,000 radians either way. */
  countTurns: boolean;
}

export const JointDef = {
  size: 200,
  offsets: {
    id: 0, bodyA: 8, bodyB: 16, tag: 24, kind: 32, owner: 36, frameA: 40, frameB: 68, limit: 96,
    motor: 112, spring: 128, cone: 140, breakForce: 144, breakTorque: 152, collide: 160,
    maxSpringForce: 168, target: 176, ratio: 192, countTurns: 196,
  },
  create: (): JointDef => ({
    id: 0, bodyA: 0, bodyB: 0, tag: 0, kind: enums.JointKind.first, owner: 0, frameA: Pose.create(),
    frameB: Pose.create(), limit: JointLimit.create(), motor: JointMotor.create(),
    spring: JointSpring.create(), cone: 0, breakForce: 0, breakTorque: 0, collide: false,
    maxSpringForce: 0, target: Quat.create(), ratio: 0, countTurns: false,
  }),
  read(module: Module, at: number, out: JointDef): JointDef {
    const { view } = module;
    out.id = values.readId(view, at);
    out.bodyA = values.readId(view, at + 8);
    out.bodyB = values.readId(view, at + 16);
    out.tag = values.readBits(view, at + 24);
    out.kind = enums.JointKind.name(view.getInt32(at + 32, true));
    out.owner = values.readI32(view, at + 36);
    Pose.read(module, at + 40, out.frameA);
    Pose.read(module, at + 68, out.frameB);
    JointLimit.read(module, at + 96, out.limit);
    JointMotor.read(module, at + 112, out.motor);
    JointSpring.read(module, at + 128, out.spring);
    out.cone = view.getInt32(at + 140, true) / values.FIX_ONE;
    out.breakForce = (view.getInt32(at + 144 + 4, true) * 2 ** 32 + view.getUint32(at + 144, true)) / values.FIX_ONE;
    out.breakTorque = (view.getInt32(at + 152 + 4, true) * 2 ** 32 + view.getUint32(at + 152, true)) / values.FIX_ONE;
    out.collide = values.readBool(view, at + 160);
    out.maxSpringForce = (view.getInt32(at + 168 + 4, true) * 2 ** 32 + view.getUint32(at + 168, true)) / values.FIX_ONE;
    Quat.read(module, at + 176, out.target);
    out.ratio = view.getInt32(at + 192, true) / values.FIX_ONE;
    out.countTurns = values.readBool(view, at + 196);
    return out;
  },
  keys: [
    'id', 'bodyA', 'bodyB', 'tag', 'kind', 'owner', 'frameA', 'frameB', 'limit', 'motor', 'spring',
    'cone', 'breakForce', 'breakTorque', 'collide', 'maxSpringForce', 'target', 'ratio',
    'countTurns',
  ],
  write(module: Module, at: number, value: values.Patch<JointDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, JointDef.keys, name);
    if (value.id !== undefined) { values.writeId(view, at, value.id, name, 'id'); }
    if (value.bodyA !== undefined) { values.writeId(view, at + 8, value.bodyA, name, 'bodyA'); }
    if (value.bodyB !== undefined) { values.writeId(view, at + 16, value.bodyB, name, 'bodyB'); }
    if (value.tag !== undefined) { values.writeBits(view, at + 24, value.tag, name, 'tag'); }
    if (value.kind !== undefined) { view.setInt32(at + 32, enums.JointKind.code(value.kind, name, 'kind'), true); }
    if (value.owner !== undefined) { values.writeI32(view, at + 36, value.owner, name, 'owner'); }
    if (value.frameA !== undefined) { Pose.write(module, at + 40, value.frameA, 'frameA'); }
    if (value.frameB !== undefined) { Pose.write(module, at + 68, value.frameB, 'frameB'); }
    if (value.limit !== undefined) { JointLimit.write(module, at + 96, value.limit, 'limit'); }
    if (value.motor !== undefined) { JointMotor.write(module, at + 112, value.motor, 'motor'); }
    if (value.spring !== undefined) { JointSpring.write(module, at + 128, value.spring, 'spring'); }
    if (value.cone !== undefined) { values.writeFix(view, at + 140, value.cone, name, 'cone'); }
    if (value.breakForce !== undefined) { values.writeWide(view, at + 144, value.breakForce, name, 'breakForce'); }
    if (value.breakTorque !== undefined) { values.writeWide(view, at + 152, value.breakTorque, name, 'breakTorque'); }
    if (value.collide !== undefined) { values.writeBool(view, at + 160, value.collide, name, 'collide'); }
    if (value.maxSpringForce !== undefined) { values.writeWide(view, at + 168, value.maxSpringForce, name, 'maxSpringForce'); }
    if (value.target !== undefined) { Quat.write(module, at + 176, value.target, 'target'); }
    if (value.ratio !== undefined) { values.writeFix(view, at + 192, value.ratio, name, 'ratio'); }
    if (value.countTurns !== undefined) { values.writeBool(view, at + 196, value.countTurns, name, 'countTurns'); }
  },
};

export interface JointAxis {
  limit: JointLimit;
  motor: JointMotor;
  spring: JointSpring;
  /** a torque on an angle; 0 is no bound */
  maxSpringForce: number;
}

export const JointAxis = {
  size: 72,
  offsets: {
    limit: 0, motor: 16, spring: 32, maxSpringForce: 48,
  },
  create: (): JointAxis => ({
    limit: JointLimit.create(), motor: JointMotor.create(), spring: JointSpring.create(),
    maxSpringForce: 0,
  }),
  read(module: Module, at: number, out: JointAxis): JointAxis {
    const { view } = module;
    JointLimit.read(module, at, out.limit);
    JointMotor.read(module, at + 16, out.motor);
    JointSpring.read(module, at + 32, out.spring);
    out.maxSpringForce = (view.getInt32(at + 48 + 4, true) * 2 ** 32 + view.getUint32(at + 48, true)) / values.FIX_ONE;
    return out;
  },
  keys: [
    'limit', 'motor', 'spring', 'maxSpringForce',
  ],
  write(module: Module, at: number, value: values.Patch<JointAxis>, name: string): void {
    const { view } = module;
    values.needKeys(value, JointAxis.keys, name);
    if (value.limit !== undefined) { JointLimit.write(module, at, value.limit, 'limit'); }
    if (value.motor !== undefined) { JointMotor.write(module, at + 16, value.motor, 'motor'); }
    if (value.spring !== undefined) { JointSpring.write(module, at + 32, value.spring, 'spring'); }
    if (value.maxSpringForce !== undefined) { values.writeWide(view, at + 48, value.maxSpringForce, name, 'maxSpringForce'); }
  },
};

export interface JointState {
  /** in world axes, at B's anchor */
  force: Wide3;
  /** in world axes, about B's anchor */
  torque: Wide3;
  /** in the world */
  anchorA: Vec3;
  anchorB: Vec3;
  /** an angle is from -pi to pi, unless it counts turns; it saturates */
  position: number;
  /** of the position, per second */
  speed: number;
  /** the angle between the two axes */
  swing: number;
  /** of a hinge that counts them, to the nearest whole one */
  turns: number;
}

export const JointState = {
  size: 104,
  offsets: {
    force: 0, torque: 24, anchorA: 48, anchorB: 60, position: 72, speed: 76, swing: 80, turns: 88,
  },
  create: (): JointState => ({
    force: Wide3.create(), torque: Wide3.create(), anchorA: Vec3.create(), anchorB: Vec3.create(),
    position: 0, speed: 0, swing: 0, turns: 0,
  }),
  read(module: Module, at: number, out: JointState): JointState {
    const { view } = module;
    Wide3.read(module, at, out.force);
    Wide3.read(module, at + 24, out.torque);
    Vec3.read(module, at + 48, out.anchorA);
    Vec3.read(module, at + 60, out.anchorB);
    out.position = view.getInt32(at + 72, true) / values.FIX_ONE;
    out.speed = view.getInt32(at + 76, true) / values.FIX_ONE;
    out.swing = view.getInt32(at + 80, true) / values.FIX_ONE;
    out.turns = values.readSigned(view, at + 88);
    return out;
  },
};

export interface Material {
  /** 0 to 4, or RTK_FROM_SHAPE */
  friction: number;
  /** 0 to 1, or RTK_FROM_SHAPE */
  restitution: number;
  /** below RTK_MAX_MATERIALS; see <retick/contact_rules.h> */
  number: number;
}

export const Material = {
  size: 24,
  offsets: {
    friction: 0, restitution: 4, number: 8,
  },
  create: (): Material => ({
    friction: 0, restitution: 0, number: 0,
  }),
  read(module: Module, at: number, out: Material): Material {
    const { view } = module;
    out.friction = view.getInt32(at, true) / values.FIX_ONE;
    out.restitution = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.number = values.readU32(view, at + 8);
    return out;
  },
  keys: [
    'friction', 'restitution', 'number',
  ],
  write(module: Module, at: number, value: values.Patch<Material>, name: string): void {
    const { view } = module;
    values.needKeys(value, Material.keys, name);
    if (value.friction !== undefined) { values.writeFix(view, at, value.friction, name, 'friction'); }
    if (value.restitution !== undefined) { values.writeFix(view, at + 4, value.restitution, name, 'restitution'); }
    if (value.number !== undefined) { values.writeU32(view, at + 8, value.number, name, 'number'); }
  },
};

export interface MeshDef {
  vertexCount: number;
  triangleCount: number;
  materialCount: number;
  /** 0 to 1 m (0.25 mm): vertices this close on each axis become one */
  weldDistance: number;
}

export const MeshDef = {
  size: 64,
  offsets: {
    vertices: 0, indices: 4, materialIndices: 8, materials: 12, vertexCount: 16, triangleCount: 20,
    materialCount: 24, weldDistance: 28,
  },
  create: (): MeshDef => ({
    vertexCount: 0, triangleCount: 0, materialCount: 0, weldDistance: 0,
  }),
  read(module: Module, at: number, out: MeshDef): MeshDef {
    const { view } = module;
    out.vertexCount = values.readU32(view, at + 16);
    out.triangleCount = values.readU32(view, at + 20);
    out.materialCount = values.readU32(view, at + 24);
    out.weldDistance = view.getInt32(at + 28, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'vertexCount', 'triangleCount', 'materialCount', 'weldDistance',
  ],
  write(module: Module, at: number, value: values.Patch<MeshDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, MeshDef.keys, name);
    if (value.vertexCount !== undefined) { values.writeU32(view, at + 16, value.vertexCount, name, 'vertexCount'); }
    if (value.triangleCount !== undefined) { values.writeU32(view, at + 20, value.triangleCount, name, 'triangleCount'); }
    if (value.materialCount !== undefined) { values.writeU32(view, at + 24, value.materialCount, name, 'materialCount'); }
    if (value.weldDistance !== undefined) { values.writeFix(view, at + 28, value.weldDistance, name, 'weldDistance'); }
  },
};

export interface MeshReport {
  /** kept */
  vertexCount: number;
  /** kept */
  triangleCount: number;
  /** merged into others */
  weldedVertices: number;
  /** dropped, since they have no area */
  degenerateTriangles: number;
  /** dropped, since an earlier one has their corners and side */
  duplicateTriangles: number;
  /** kept for rays, but too thin for bodies to meet */
  slivers: number;
  /** that have one triangle */
  openEdges: number;
  /** that have more than two, or two that face opposite ways */
  nonManifoldEdges: number;
}

export const MeshReport = {
  size: 48,
  offsets: {
    vertexCount: 0, triangleCount: 4, weldedVertices: 8, degenerateTriangles: 12,
    duplicateTriangles: 16, slivers: 20, openEdges: 24, nonManifoldEdges: 28,
  },
  create: (): MeshReport => ({
    vertexCount: 0, triangleCount: 0, weldedVertices: 0, degenerateTriangles: 0,
    duplicateTriangles: 0, slivers: 0, openEdges: 0, nonManifoldEdges: 0,
  }),
  read(module: Module, at: number, out: MeshReport): MeshReport {
    const { view } = module;
    out.vertexCount = values.readU32(view, at);
    out.triangleCount = values.readU32(view, at + 4);
    out.weldedVertices = values.readU32(view, at + 8);
    out.degenerateTriangles = values.readU32(view, at + 12);
    out.duplicateTriangles = values.readU32(view, at + 16);
    out.slivers = values.readU32(view, at + 20);
    out.openEdges = values.readU32(view, at + 24);
    out.nonManifoldEdges = values.readU32(view, at + 28);
    return out;
  },
};

export interface HeightFieldDef {
  /** of samples, 2 to RTK_MAX_HEIGHT_FIELD_SIDE */
  columns: number;
  rows: number;
  materialCount: number;
  /** at least 5 mm (1 m) */
  spacingX: number;
  spacingZ: number;
}

export const HeightFieldDef = {
  size: 72,
  offsets: {
    heights: 0, materialIndices: 4, materials: 8, columns: 12, rows: 16, materialCount: 20,
    spacingX: 24, spacingZ: 28,
  },
  create: (): HeightFieldDef => ({
    columns: 0, rows: 0, materialCount: 0, spacingX: 0, spacingZ: 0,
  }),
  read(module: Module, at: number, out: HeightFieldDef): HeightFieldDef {
    const { view } = module;
    out.columns = values.readU32(view, at + 12);
    out.rows = values.readU32(view, at + 16);
    out.materialCount = values.readU32(view, at + 20);
    out.spacingX = view.getInt32(at + 24, true) / values.FIX_ONE;
    out.spacingZ = view.getInt32(at + 28, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'columns', 'rows', 'materialCount', 'spacingX', 'spacingZ',
  ],
  write(module: Module, at: number, value: values.Patch<HeightFieldDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, HeightFieldDef.keys, name);
    if (value.columns !== undefined) { values.writeU32(view, at + 12, value.columns, name, 'columns'); }
    if (value.rows !== undefined) { values.writeU32(view, at + 16, value.rows, name, 'rows'); }
    if (value.materialCount !== undefined) { values.writeU32(view, at + 20, value.materialCount, name, 'materialCount'); }
    if (value.spacingX !== undefined) { values.writeFix(view, at + 24, value.spacingX, name, 'spacingX'); }
    if (value.spacingZ !== undefined) { values.writeFix(view, at + 28, value.spacingZ, name, 'spacingZ'); }
  },
};

export interface Triangle {
  /** the index of the def's triangle, or of its cell, that this came from */
  source: number;
  material: Material;
}

export const Triangle = {
  size: 96,
  offsets: {
    corners: 0, vertices: 36, source: 48, material: 56,
  },
  create: (): Triangle => ({
    source: 0, material: Material.create(),
  }),
  read(module: Module, at: number, out: Triangle): Triangle {
    const { view } = module;
    out.source = values.readU32(view, at + 48);
    Material.read(module, at + 56, out.material);
    return out;
  },
};

export interface Filter {
  /** a body to pass through (none) */
  ignore: values.Id;
  /** that the query is in (all) */
  layers: number;
  /** that it meets (all) */
  mask: number;
  /** it sees ordinary shapes (true) */
  solids: boolean;
  /** it sees sensors (false) */
  sensors: boolean;
}

export const Filter = {
  size: 40,
  offsets: {
    ignore: 0, layers: 8, mask: 12, solids: 16, sensors: 17,
  },
  create: (): Filter => ({
    ignore: 0, layers: 0, mask: 0, solids: false, sensors: false,
  }),
  read(module: Module, at: number, out: Filter): Filter {
    const { view } = module;
    out.ignore = values.readId(view, at);
    out.layers = values.readU32(view, at + 8);
    out.mask = values.readU32(view, at + 12);
    out.solids = values.readBool(view, at + 16);
    out.sensors = values.readBool(view, at + 17);
    return out;
  },
  keys: [
    'ignore', 'layers', 'mask', 'solids', 'sensors',
  ],
  write(module: Module, at: number, value: values.Patch<Filter>, name: string): void {
    const { view } = module;
    values.needKeys(value, Filter.keys, name);
    if (value.ignore !== undefined) { values.writeId(view, at, value.ignore, name, 'ignore'); }
    if (value.layers !== undefined) { values.writeU32(view, at + 8, value.layers, name, 'layers'); }
    if (value.mask !== undefined) { values.writeU32(view, at + 12, value.mask, name, 'mask'); }
    if (value.solids !== undefined) { values.writeBool(view, at + 16, value.solids, name, 'solids'); }
    if (value.sensors !== undefined) { values.writeBool(view, at + 17, value.sensors, name, 'sensors'); }
  },
};

export interface Ray {
  origin: Vec3;
  /** of any length but zero */
  direction: Vec3;
  /** how far to look, in metres */
  length: number;
}

export const Ray = {
  size: 28,
  offsets: {
    origin: 0, direction: 12, length: 24,
  },
  create: (): Ray => ({
    origin: Vec3.create(), direction: Vec3.create(), length: 0,
  }),
  read(module: Module, at: number, out: Ray): Ray {
    const { view } = module;
    Vec3.read(module, at, out.origin);
    Vec3.read(module, at + 12, out.direction);
    out.length = view.getInt32(at + 24, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'origin', 'direction', 'length',
  ],
  write(module: Module, at: number, value: values.Patch<Ray>, name: string): void {
    const { view } = module;
    values.needKeys(value, Ray.keys, name);
    if (value.origin !== undefined) { Vec3.write(module, at, value.origin, 'origin'); }
    if (value.direction !== undefined) { Vec3.write(module, at + 12, value.direction, 'direction'); }
    if (value.length !== undefined) { values.writeFix(view, at + 24, value.length, name, 'length'); }
  },
};

export interface CastHit {
  /** `shape.body` is 0 if nothing was hit */
  shape: ShapeRef;
  /** on the shape that was hit */
  point: Vec3;
  /** out of it */
  normal: Vec3;
  /** travelled from the origin */
  distance: number;
  /** the cast started inside it */
  inside: boolean;
  /** by which a cast shape started in it, inside or not; along `normal` */
  depth: number;
}

export const CastHit = {
  size: 80,
  offsets: {
    shape: 0, point: 32, normal: 44, distance: 56, inside: 60, depth: 64,
  },
  create: (): CastHit => ({
    shape: ShapeRef.create(), point: Vec3.create(), normal: Vec3.create(), distance: 0,
    inside: false, depth: 0,
  }),
  read(module: Module, at: number, out: CastHit): CastHit {
    const { view } = module;
    ShapeRef.read(module, at, out.shape);
    Vec3.read(module, at + 32, out.point);
    Vec3.read(module, at + 44, out.normal);
    out.distance = view.getInt32(at + 56, true) / values.FIX_ONE;
    out.inside = values.readBool(view, at + 60);
    out.depth = view.getInt32(at + 64, true) / values.FIX_ONE;
    return out;
  },
};

export interface Bone {
  /** convex; its `pose` is on the bone; it has no size at first */
  shape: ShapeDef;
  /** 0 takes it from the shape's density */
  mass: number;
  /** at rest, in the ragdoll's own frame */
  pose: Pose;
  /** the index of an earlier bone */
  parent: number;
  /** a ball joint (the default), a hinge or a weld */
  joint: enums.JointKind;
  /** of the hinge, or of a ball joint's twist, on the bone (x) */
  axis: Vec3;
  /** the middle of a ball joint's cone, on the bone at rest; 0 is `axis` */
  coneAxis: Vec3;
  /** how far `axis` may swing from there; 0 is free */
  cone: number;
  /** of the angle about `axis`, which is 0 at rest */
  limit: JointLimit;
  /** the torque that it takes to turn the joint, in N m */
  friction: number;
  /** as for any joint; 0 is never */
  breakForce: number;
}

export const Bone = {
  size: 256,
  offsets: {
    shape: 0, mass: 120, pose: 128, parent: 156, joint: 160, axis: 164, coneAxis: 176, cone: 188,
    limit: 192, friction: 208, breakForce: 216,
  },
  create: (): Bone => ({
    shape: ShapeDef.create(), mass: 0, pose: Pose.create(), parent: 0, joint: enums.JointKind.first,
    axis: Vec3.create(), coneAxis: Vec3.create(), cone: 0, limit: JointLimit.create(), friction: 0,
    breakForce: 0,
  }),
  read(module: Module, at: number, out: Bone): Bone {
    const { view } = module;
    ShapeDef.read(module, at, out.shape);
    out.mass = (view.getInt32(at + 120 + 4, true) * 2 ** 32 + view.getUint32(at + 120, true)) / values.FIX_ONE;
    Pose.read(module, at + 128, out.pose);
    out.parent = values.readU32(view, at + 156);
    out.joint = enums.JointKind.name(view.getInt32(at + 160, true));
    Vec3.read(module, at + 164, out.axis);
    Vec3.read(module, at + 176, out.coneAxis);
    out.cone = view.getInt32(at + 188, true) / values.FIX_ONE;
    JointLimit.read(module, at + 192, out.limit);
    out.friction = (view.getInt32(at + 208 + 4, true) * 2 ** 32 + view.getUint32(at + 208, true)) / values.FIX_ONE;
    out.breakForce = (view.getInt32(at + 216 + 4, true) * 2 ** 32 + view.getUint32(at + 216, true)) / values.FIX_ONE;
    return out;
  },
  keys: [
    'shape', 'mass', 'pose', 'parent', 'joint', 'axis', 'coneAxis', 'cone', 'limit', 'friction',
    'breakForce',
  ],
  write(module: Module, at: number, value: values.Patch<Bone>, name: string): void {
    const { view } = module;
    values.needKeys(value, Bone.keys, name);
    if (value.shape !== undefined) { ShapeDef.write(module, at, value.shape, 'shape'); }
    if (value.mass !== undefined) { values.writeWide(view, at + 120, value.mass, name, 'mass'); }
    if (value.pose !== undefined) { Pose.write(module, at + 128, value.pose, 'pose'); }
    if (value.parent !== undefined) { values.writeU32(view, at + 156, value.parent, name, 'parent'); }
    if (value.joint !== undefined) { view.setInt32(at + 160, enums.JointKind.code(value.joint, name, 'joint'), true); }
    if (value.axis !== undefined) { Vec3.write(module, at + 164, value.axis, 'axis'); }
    if (value.coneAxis !== undefined) { Vec3.write(module, at + 176, value.coneAxis, 'coneAxis'); }
    if (value.cone !== undefined) { values.writeFix(view, at + 188, value.cone, name, 'cone'); }
    if (value.limit !== undefined) { JointLimit.write(module, at + 192, value.limit, 'limit'); }
    if (value.friction !== undefined) { values.writeWide(view, at + 208, value.friction, name, 'friction'); }
    if (value.breakForce !== undefined) { values.writeWide(view, at + 216, value.breakForce, name, 'breakForce'); }
  },
};

export interface Ragdoll {
  root: values.Id;
  boneCount: number;
}

export const Ragdoll = {
  size: 16,
  offsets: {
    root: 0, boneCount: 8,
  },
  create: (): Ragdoll => ({
    root: 0, boneCount: 0,
  }),
  read(module: Module, at: number, out: Ragdoll): Ragdoll {
    const { view } = module;
    out.root = values.readId(view, at);
    out.boneCount = values.readU32(view, at + 8);
    return out;
  },
  keys: [
    'root', 'boneCount',
  ],
  write(module: Module, at: number, value: values.Patch<Ragdoll>, name: string): void {
    const { view } = module;
    values.needKeys(value, Ragdoll.keys, name);
    if (value.root !== undefined) { values.writeId(view, at, value.root, name, 'root'); }
    if (value.boneCount !== undefined) { values.writeU32(view, at + 8, value.boneCount, name, 'boneCount'); }
  },
};

export interface Muscle {
  /** about how fast each whole limb springs back, 0.05 to 120 (5) */
  hertz: number;
  /** 0 to 100; 1 is critical (1) */
  dampingRatio: number;
  /** of any one joint about each axis; 0 is no bound */
  maxTorque: number;
}

export const Muscle = {
  size: 48,
  offsets: {
    hertz: 0, dampingRatio: 4, maxTorque: 8,
  },
  create: (): Muscle => ({
    hertz: 0, dampingRatio: 0, maxTorque: 0,
  }),
  read(module: Module, at: number, out: Muscle): Muscle {
    const { view } = module;
    out.hertz = view.getInt32(at, true) / values.FIX_ONE;
    out.dampingRatio = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.maxTorque = (view.getInt32(at + 8 + 4, true) * 2 ** 32 + view.getUint32(at + 8, true)) / values.FIX_ONE;
    return out;
  },
  keys: [
    'hertz', 'dampingRatio', 'maxTorque',
  ],
  write(module: Module, at: number, value: values.Patch<Muscle>, name: string): void {
    const { view } = module;
    values.needKeys(value, Muscle.keys, name);
    if (value.hertz !== undefined) { values.writeFix(view, at, value.hertz, name, 'hertz'); }
    if (value.dampingRatio !== undefined) { values.writeFix(view, at + 4, value.dampingRatio, name, 'dampingRatio'); }
    if (value.maxTorque !== undefined) { values.writeWide(view, at + 8, value.maxTorque, name, 'maxTorque'); }
  },
};

export const SceneProperty = {
  size: 8,
  offsets: {
    key: 0, value: 4,
  },
};

export interface SceneItem {
  /** in a new world: bodies count from 1, then joints, then ragdolls */
  id: values.Id;
  /** a player's force, in newtons */
  drive: number;
  /** of a body or a marker in the world, or of a shape on its body */
  pose: Pose;
  /** the seat that steers this body, or RTK_NO_SEAT */
  player: number;
  kind: enums.SceneKind;
  /** a shape's index on its body */
  shape: number;
  line: number;
  propertyCount: number;
}

export const SceneItem = {
  size: 104,
  offsets: {
    name: 0, properties: 4, id: 8, drive: 16, pose: 24, player: 52, kind: 56, shape: 60, line: 64,
    propertyCount: 68,
  },
  create: (): SceneItem => ({
    id: 0, drive: 0, pose: Pose.create(), player: 0, kind: enums.SceneKind.first, shape: 0, line: 0,
    propertyCount: 0,
  }),
  read(module: Module, at: number, out: SceneItem): SceneItem {
    const { view } = module;
    out.id = values.readId(view, at + 8);
    out.drive = (view.getInt32(at + 16 + 4, true) * 2 ** 32 + view.getUint32(at + 16, true)) / values.FIX_ONE;
    Pose.read(module, at + 24, out.pose);
    out.player = values.readI32(view, at + 52);
    out.kind = enums.SceneKind.name(view.getInt32(at + 56, true));
    out.shape = values.readU32(view, at + 60);
    out.line = values.readU32(view, at + 64);
    out.propertyCount = values.readU32(view, at + 68);
    return out;
  },
  keys: [
    'id', 'drive', 'pose', 'player', 'kind', 'shape', 'line', 'propertyCount',
  ],
  write(module: Module, at: number, value: values.Patch<SceneItem>, name: string): void {
    const { view } = module;
    values.needKeys(value, SceneItem.keys, name);
    if (value.id !== undefined) { values.writeId(view, at + 8, value.id, name, 'id'); }
    if (value.drive !== undefined) { values.writeWide(view, at + 16, value.drive, name, 'drive'); }
    if (value.pose !== undefined) { Pose.write(module, at + 24, value.pose, 'pose'); }
    if (value.player !== undefined) { values.writeI32(view, at + 52, value.player, name, 'player'); }
    if (value.kind !== undefined) { view.setInt32(at + 56, enums.SceneKind.code(value.kind, name, 'kind'), true); }
    if (value.shape !== undefined) { values.writeU32(view, at + 60, value.shape, name, 'shape'); }
    if (value.line !== undefined) { values.writeU32(view, at + 64, value.line, name, 'line'); }
    if (value.propertyCount !== undefined) { values.writeU32(view, at + 68, value.propertyCount, name, 'propertyCount'); }
  },
};

export const SceneFiles = {
  size: 8,
  offsets: {
    find: 0, user: 4,
  },
};

export interface Blast {
  center: Vec3;
  /** above 0, to 16,000 m */
  radius: number;
  /** that it adds at the centre, falling to 0 at the radius; to 240 m/s */
  speed: number;
  /** N s on one body at the centre, so heavy ones move less; 0: no limit */
  maxImpulse: number;
}

export const Blast = {
  size: 64,
  offsets: {
    center: 0, radius: 12, speed: 16, maxImpulse: 24,
  },
  create: (): Blast => ({
    center: Vec3.create(), radius: 0, speed: 0, maxImpulse: 0,
  }),
  read(module: Module, at: number, out: Blast): Blast {
    const { view } = module;
    Vec3.read(module, at, out.center);
    out.radius = view.getInt32(at + 12, true) / values.FIX_ONE;
    out.speed = view.getInt32(at + 16, true) / values.FIX_ONE;
    out.maxImpulse = (view.getInt32(at + 24 + 4, true) * 2 ** 32 + view.getUint32(at + 24, true)) / values.FIX_ONE;
    return out;
  },
  keys: [
    'center', 'radius', 'speed', 'maxImpulse',
  ],
  write(module: Module, at: number, value: values.Patch<Blast>, name: string): void {
    const { view } = module;
    values.needKeys(value, Blast.keys, name);
    if (value.center !== undefined) { Vec3.write(module, at, value.center, 'center'); }
    if (value.radius !== undefined) { values.writeFix(view, at + 12, value.radius, name, 'radius'); }
    if (value.speed !== undefined) { values.writeFix(view, at + 16, value.speed, name, 'speed'); }
    if (value.maxImpulse !== undefined) { values.writeWide(view, at + 24, value.maxImpulse, name, 'maxImpulse'); }
  },
};

export interface SnapshotInfo {
  format: number;
  /** the writer's RTK_SIMULATION_REVISION */
  revision: number;
  frame: number;
  /** rtk_world_hash() of the world that wrote it */
  hash: string;
}

export const SnapshotInfo = {
  size: 56,
  offsets: {
    format: 0, revision: 4, frame: 8, hash: 16,
  },
  create: (): SnapshotInfo => ({
    format: 0, revision: 0, frame: 0, hash: '',
  }),
  read(module: Module, at: number, out: SnapshotInfo): SnapshotInfo {
    const { view } = module;
    out.format = values.readU32(view, at);
    out.revision = values.readU32(view, at + 4);
    out.frame = values.readCount(view, at + 8);
    out.hash = values.readHash(view, at + 16);
    return out;
  },
};

export interface Difference {
  found: boolean;
  /** of the record, as docs/formats.md numbers them */
  kind: number;
  /** the id of the body or joint, where the record has one */
  key: values.Bits;
  field: FieldDifference;
  /** such as "motion of body 7: center.y is 1.5 versus 1.25" */
  message: string;
}

export const Difference = {
  size: 736,
  offsets: {
    found: 0, kind: 4, key: 8, field: 16, message: 208,
  },
  create: (): Difference => ({
    found: false, kind: 0, key: 0, field: FieldDifference.create(), message: '',
  }),
  read(module: Module, at: number, out: Difference): Difference {
    const { view } = module;
    out.found = values.readBool(view, at);
    out.kind = values.readU32(view, at + 4);
    out.key = values.readBits(view, at + 8);
    FieldDifference.read(module, at + 16, out.field);
    out.message = module.text(at + 208);
    return out;
  },
};

export interface Wheel {
  /** of the hub, when the spring is fully compressed; within 100 m */
  mount: Vec3;
  /** 0.02 to 10 m (0.35) */
  radius: number;
  /** of the hub, down from its mount; 0.01 to 10 m (0.3) */
  travel: number;
  /** of the spring under an equal share of the mass; 0.1 to 20 (1.5) */
  hertz: number;
  /** 0 to 4; 1 is critical (0.5) */
  dampingRatio: number;
  /** 0 to 10 springs (0.5). A bar joins wheels 0 and 1, 2 and 3, and so on, and is as stiff as the lesser says */
  antiRoll: number;
  /** of the tyre, 0 to 4 (1.6); it combines with the ground's */
  friction: number;
  /** see <retick/contact_rules.h> (0) */
  material: number;
  /** how fast the tyre creeps under a pull of 10 m/s^2, as a share of its speed; 0.01 to 1 (0.06) */
  slip: number;
  /** radians to the left at full lock, within 80 degrees either way (0) */
  steering: number;
  /** its weight in sharing out the engine's force, 0 to 1 (1) */
  drive: number;
  /** the handbrake locks it (false) */
  handbrake: boolean;
}

export const Wheel = {
  size: 88,
  offsets: {
    mount: 0, radius: 12, travel: 16, hertz: 20, dampingRatio: 24, antiRoll: 28, friction: 32,
    material: 36, slip: 40, steering: 44, drive: 48, handbrake: 52,
  },
  create: (): Wheel => ({
    mount: Vec3.create(), radius: 0, travel: 0, hertz: 0, dampingRatio: 0, antiRoll: 0, friction: 0,
    material: 0, slip: 0, steering: 0, drive: 0, handbrake: false,
  }),
  read(module: Module, at: number, out: Wheel): Wheel {
    const { view } = module;
    Vec3.read(module, at, out.mount);
    out.radius = view.getInt32(at + 12, true) / values.FIX_ONE;
    out.travel = view.getInt32(at + 16, true) / values.FIX_ONE;
    out.hertz = view.getInt32(at + 20, true) / values.FIX_ONE;
    out.dampingRatio = view.getInt32(at + 24, true) / values.FIX_ONE;
    out.antiRoll = view.getInt32(at + 28, true) / values.FIX_ONE;
    out.friction = view.getInt32(at + 32, true) / values.FIX_ONE;
    out.material = values.readU32(view, at + 36);
    out.slip = view.getInt32(at + 40, true) / values.FIX_ONE;
    out.steering = view.getInt32(at + 44, true) / values.FIX_ONE;
    out.drive = view.getInt32(at + 48, true) / values.FIX_ONE;
    out.handbrake = values.readBool(view, at + 52);
    return out;
  },
  keys: [
    'mount', 'radius', 'travel', 'hertz', 'dampingRatio', 'antiRoll', 'friction', 'material',
    'slip', 'steering', 'drive', 'handbrake',
  ],
  write(module: Module, at: number, value: values.Patch<Wheel>, name: string): void {
    const { view } = module;
    values.needKeys(value, Wheel.keys, name);
    if (value.mount !== undefined) { Vec3.write(module, at, value.mount, 'mount'); }
    if (value.radius !== undefined) { values.writeFix(view, at + 12, value.radius, name, 'radius'); }
    if (value.travel !== undefined) { values.writeFix(view, at + 16, value.travel, name, 'travel'); }
    if (value.hertz !== undefined) { values.writeFix(view, at + 20, value.hertz, name, 'hertz'); }
    if (value.dampingRatio !== undefined) { values.writeFix(view, at + 24, value.dampingRatio, name, 'dampingRatio'); }
    if (value.antiRoll !== undefined) { values.writeFix(view, at + 28, value.antiRoll, name, 'antiRoll'); }
    if (value.friction !== undefined) { values.writeFix(view, at + 32, value.friction, name, 'friction'); }
    if (value.material !== undefined) { values.writeU32(view, at + 36, value.material, name, 'material'); }
    if (value.slip !== undefined) { values.writeFix(view, at + 40, value.slip, name, 'slip'); }
    if (value.steering !== undefined) { values.writeFix(view, at + 44, value.steering, name, 'steering'); }
    if (value.drive !== undefined) { values.writeFix(view, at + 48, value.drive, name, 'drive'); }
    if (value.handbrake !== undefined) { values.writeBool(view, at + 52, value.handbrake, name, 'handbrake'); }
  },
};

export interface VehicleSettings {
  /** at full throttle, if the tyres grip; 0 to 1,000 m/s^2 (7) */
  acceleration: number;
  /** likewise (30) */
  braking: number;
  /** that the engine turns the wheels at; 0 to 240 m/s (50) */
  topSpeed: number;
  /** the same backward (12) */
  reverseSpeed: number;
  /** full locks per second, 0.1 to 1,000 (5) */
  steeringRate: number;
  /** of a wheel that is not driven, as a ratio to its load (0.02) */
  rollingResistance: number;
  /** wheels neither lock nor spin, and steering cannot spin the vehicle (true) */
  assisted: boolean;
}

export const VehicleSettings = {
  size: 64,
  offsets: {
    acceleration: 0, braking: 4, topSpeed: 8, reverseSpeed: 12, steeringRate: 16,
    rollingResistance: 20, assisted: 24,
  },
  create: (): VehicleSettings => ({
    acceleration: 0, braking: 0, topSpeed: 0, reverseSpeed: 0, steeringRate: 0,
    rollingResistance: 0, assisted: false,
  }),
  read(module: Module, at: number, out: VehicleSettings): VehicleSettings {
    const { view } = module;
    out.acceleration = view.getInt32(at, true) / values.FIX_ONE;
    out.braking = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.topSpeed = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.reverseSpeed = view.getInt32(at + 12, true) / values.FIX_ONE;
    out.steeringRate = view.getInt32(at + 16, true) / values.FIX_ONE;
    out.rollingResistance = view.getInt32(at + 20, true) / values.FIX_ONE;
    out.assisted = values.readBool(view, at + 24);
    return out;
  },
  keys: [
    'acceleration', 'braking', 'topSpeed', 'reverseSpeed', 'steeringRate', 'rollingResistance',
    'assisted',
  ],
  write(module: Module, at: number, value: values.Patch<VehicleSettings>, name: string): void {
    const { view } = module;
    values.needKeys(value, VehicleSettings.keys, name);
    if (value.acceleration !== undefined) { values.writeFix(view, at, value.acceleration, name, 'acceleration'); }
    if (value.braking !== undefined) { values.writeFix(view, at + 4, value.braking, name, 'braking'); }
    if (value.topSpeed !== undefined) { values.writeFix(view, at + 8, value.topSpeed, name, 'topSpeed'); }
    if (value.reverseSpeed !== undefined) { values.writeFix(view, at + 12, value.reverseSpeed, name, 'reverseSpeed'); }
    if (value.steeringRate !== undefined) { values.writeFix(view, at + 16, value.steeringRate, name, 'steeringRate'); }
    if (value.rollingResistance !== undefined) { values.writeFix(view, at + 20, value.rollingResistance, name, 'rollingResistance'); }
    if (value.assisted !== undefined) { values.writeBool(view, at + 24, value.assisted, name, 'assisted'); }
  },
};

export interface VehicleControls {
  /** -1 to 1; backward below 0 */
  throttle: number;
  /** -1 to 1; to the left above 0 */
  steering: number;
  /** 0 to 1; any at all cuts the throttle */
  brake: number;
  handbrake: boolean;
}

export const VehicleControls = {
  size: 32,
  offsets: {
    throttle: 0, steering: 4, brake: 8, handbrake: 12,
  },
  create: (): VehicleControls => ({
    throttle: 0, steering: 0, brake: 0, handbrake: false,
  }),
  read(module: Module, at: number, out: VehicleControls): VehicleControls {
    const { view } = module;
    out.throttle = view.getInt32(at, true) / values.FIX_ONE;
    out.steering = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.brake = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.handbrake = values.readBool(view, at + 12);
    return out;
  },
  keys: [
    'throttle', 'steering', 'brake', 'handbrake',
  ],
  write(module: Module, at: number, value: values.Patch<VehicleControls>, name: string): void {
    const { view } = module;
    values.needKeys(value, VehicleControls.keys, name);
    if (value.throttle !== undefined) { values.writeFix(view, at, value.throttle, name, 'throttle'); }
    if (value.steering !== undefined) { values.writeFix(view, at + 4, value.steering, name, 'steering'); }
    if (value.brake !== undefined) { values.writeFix(view, at + 8, value.brake, name, 'brake'); }
    if (value.handbrake !== undefined) { values.writeBool(view, at + 12, value.handbrake, name, 'handbrake'); }
  },
};

export interface WheelState {
  /** on the body. The axle lies along its x */
  pose: Pose;
  /** of the suspension, from 0 to its travel */
  length: number;
  /** of the tread about the hub, in m/s ahead */
  speed: number;
  ground: ShapeRef;
  /** where it stood when the step began */
  point: Vec3;
  normal: Vec3;
  /** newtons along that normal */
  load: number;
  /** how fast the tread slides over the ground, in m/s */
  skid: number;
}

export const WheelState = {
  size: 144,
  offsets: {
    pose: 0, length: 28, speed: 32, ground: 40, point: 72, normal: 84, load: 96, skid: 104,
  },
  create: (): WheelState => ({
    pose: Pose.create(), length: 0, speed: 0, ground: ShapeRef.create(), point: Vec3.create(),
    normal: Vec3.create(), load: 0, skid: 0,
  }),
  read(module: Module, at: number, out: WheelState): WheelState {
    const { view } = module;
    Pose.read(module, at, out.pose);
    out.length = view.getInt32(at + 28, true) / values.FIX_ONE;
    out.speed = view.getInt32(at + 32, true) / values.FIX_ONE;
    ShapeRef.read(module, at + 40, out.ground);
    Vec3.read(module, at + 72, out.point);
    Vec3.read(module, at + 84, out.normal);
    out.load = (view.getInt32(at + 96 + 4, true) * 2 ** 32 + view.getUint32(at + 96, true)) / values.FIX_ONE;
    out.skid = view.getInt32(at + 104, true) / values.FIX_ONE;
    return out;
  },
};

export interface Game {
  /** any number that tells this game and its version from others */
  id: values.Bits;
  /** 0 to RTK_MAX_SEATS */
  seats: number;
}

export const Game = {
  size: 72,
  offsets: {
    id: 0, tick: 8, afterStep: 12, predict: 16, state: 20, input: 24, seats: 28, user: 32,
  },
  create: (): Game => ({
    id: 0, seats: 0,
  }),
  read(module: Module, at: number, out: Game): Game {
    const { view } = module;
    out.id = values.readBits(view, at);
    out.seats = values.readU32(view, at + 28);
    return out;
  },
  keys: [
    'id', 'seats',
  ],
  write(module: Module, at: number, value: values.Patch<Game>, name: string): void {
    const { view } = module;
    values.needKeys(value, Game.keys, name);
    if (value.id !== undefined) { values.writeBits(view, at, value.id, name, 'id'); }
    if (value.seats !== undefined) { values.writeU32(view, at + 28, value.seats, name, 'seats'); }
  },
};

export interface Command {
  /** RTK_NO_SEAT if it is from the host */
  seat: number;
  size: number;
  bytes: Uint8Array;
}

export const Command = {
  size: 280,
  offsets: {
    seat: 0, size: 4, bytes: 8,
  },
  create: (): Command => ({
    seat: 0, size: 0, bytes: new Uint8Array(256),
  }),
  read(module: Module, at: number, out: Command): Command {
    const { view } = module;
    out.seat = values.readI32(view, at);
    out.size = values.readU32(view, at + 4);
    values.readBytes(view, at + 8, out.bytes);
    return out;
  },
};

export interface GameEvent {
  key: values.Bits;
  body: values.Id;
  value: number;
  point: Vec3;
  kind: number;
}

export const GameEvent = {
  size: 56,
  offsets: {
    key: 0, body: 8, value: 16, point: 24, kind: 36,
  },
  create: (): GameEvent => ({
    key: 0, body: 0, value: 0, point: Vec3.create(), kind: 0,
  }),
  read(module: Module, at: number, out: GameEvent): GameEvent {
    const { view } = module;
    out.key = values.readBits(view, at);
    out.body = values.readId(view, at + 8);
    out.value = values.readSigned(view, at + 16);
    Vec3.read(module, at + 24, out.point);
    out.kind = values.readU32(view, at + 36);
    return out;
  },
  keys: [
    'key', 'body', 'value', 'point', 'kind',
  ],
  write(module: Module, at: number, value: values.Patch<GameEvent>, name: string): void {
    const { view } = module;
    values.needKeys(value, GameEvent.keys, name);
    if (value.key !== undefined) { values.writeBits(view, at, value.key, name, 'key'); }
    if (value.body !== undefined) { values.writeId(view, at + 8, value.body, name, 'body'); }
    if (value.value !== undefined) { values.writeSigned(view, at + 16, value.value, name, 'value'); }
    if (value.point !== undefined) { Vec3.write(module, at + 24, value.point, 'point'); }
    if (value.kind !== undefined) { values.writeU32(view, at + 36, value.kind, name, 'kind'); }
  },
};

export interface TimelineDef {
  game: Game;
  /** to start at (0) */
  frame: number;
  /** How far `present` may run ahead of `confirmed` (32). With 0, each frame is confirmed as it runs, which is all that offline play needs. This and `past` are at most RTK_MAX_DEPTH. */
  depth: number;
  /** confirmed frames to keep for look-ups (0) */
  past: number;
  /** of the history (256 MiB). At it the past goes, then prediction stalls */
  byteLimit: number;
}

export const TimelineDef = {
  size: 144,
  offsets: {
    game: 0, world: 72, state: 76, frame: 80, depth: 88, past: 92, byteLimit: 96, edit: 100,
    editUser: 104,
  },
  create: (): TimelineDef => ({
    game: Game.create(), frame: 0, depth: 0, past: 0, byteLimit: 0,
  }),
  read(module: Module, at: number, out: TimelineDef): TimelineDef {
    const { view } = module;
    Game.read(module, at, out.game);
    out.frame = values.readCount(view, at + 80);
    out.depth = values.readU32(view, at + 88);
    out.past = values.readU32(view, at + 92);
    out.byteLimit = values.readU32(view, at + 96);
    return out;
  },
  keys: [
    'game', 'frame', 'depth', 'past', 'byteLimit',
  ],
  write(module: Module, at: number, value: values.Patch<TimelineDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, TimelineDef.keys, name);
    if (value.game !== undefined) { Game.write(module, at, value.game, 'game'); }
    if (value.frame !== undefined) { values.writeCount(view, at + 80, value.frame, name, 'frame'); }
    if (value.depth !== undefined) { values.writeU32(view, at + 88, value.depth, name, 'depth'); }
    if (value.past !== undefined) { values.writeU32(view, at + 92, value.past, name, 'past'); }
    if (value.byteLimit !== undefined) { values.writeU32(view, at + 96, value.byteLimit, name, 'byteLimit'); }
  },
};

export interface TimelineFrames {
  oldest: number;
  confirmed: number;
  settled: number;
  present: number;
}

export const TimelineFrames = {
  size: 32,
  offsets: {
    oldest: 0, confirmed: 8, settled: 16, present: 24,
  },
  create: (): TimelineFrames => ({
    oldest: 0, confirmed: 0, settled: 0, present: 0,
  }),
  read(module: Module, at: number, out: TimelineFrames): TimelineFrames {
    const { view } = module;
    out.oldest = values.readCount(view, at);
    out.confirmed = values.readCount(view, at + 8);
    out.settled = values.readCount(view, at + 16);
    out.present = values.readCount(view, at + 24);
    return out;
  },
};

export interface TimelineStats {
  rollbacks: number;
  resimulatedFrames: number;
  /** summed over the resimulated frames */
  simulatedBodies: number;
  /** likewise */
  reusedBodies: number;
  /** that the world's and the state's history hold now */
  historyBytes: number;
  /** how far the latest one went back from the present */
  lastRollback: number;
  maxRollback: number;
}

export const TimelineStats = {
  size: 80,
  offsets: {
    rollbacks: 0, resimulatedFrames: 8, simulatedBodies: 16, reusedBodies: 24, historyBytes: 32,
    lastRollback: 36, maxRollback: 40,
  },
  create: (): TimelineStats => ({
    rollbacks: 0, resimulatedFrames: 0, simulatedBodies: 0, reusedBodies: 0, historyBytes: 0,
    lastRollback: 0, maxRollback: 0,
  }),
  read(module: Module, at: number, out: TimelineStats): TimelineStats {
    const { view } = module;
    out.rollbacks = values.readCount(view, at);
    out.resimulatedFrames = values.readCount(view, at + 8);
    out.simulatedBodies = values.readCount(view, at + 16);
    out.reusedBodies = values.readCount(view, at + 24);
    out.historyBytes = values.readU32(view, at + 32);
    out.lastRollback = values.readU32(view, at + 36);
    out.maxRollback = values.readU32(view, at + 40);
    return out;
  },
};

export interface TransportEvent {
  kind: enums.TransportEventKind;
  connection: number;
  /** of a disconnection; RTK_OK if there is nothing to tell */
  reason: enums.Status;
  /** of a received message */
  channel: enums.Channel;
  size: number;
  /** A connection could not be made, and the transport is trying again. A client then waits out its `connect_timeout_us`. */
  retrying: boolean;
}

export const TransportEvent = {
  size: 40,
  offsets: {
    kind: 0, connection: 4, reason: 8, channel: 12, data: 16, size: 20, retrying: 24,
  },
  create: (): TransportEvent => ({
    kind: enums.TransportEventKind.first, connection: 0, reason: enums.Status.first,
    channel: enums.Channel.first, size: 0, retrying: false,
  }),
  read(module: Module, at: number, out: TransportEvent): TransportEvent {
    const { view } = module;
    out.kind = enums.TransportEventKind.name(view.getInt32(at, true));
    out.connection = values.readU32(view, at + 4);
    out.reason = enums.Status.name(view.getInt32(at + 8, true));
    out.channel = enums.Channel.name(view.getInt32(at + 12, true));
    out.size = values.readU32(view, at + 20);
    out.retrying = values.readBool(view, at + 24);
    return out;
  },
};

export interface HostContact {
  size: number;
  bytes: Uint8Array;
}

export const HostContact = {
  size: 516,
  offsets: {
    size: 0, bytes: 4,
  },
  create: (): HostContact => ({
    size: 0, bytes: new Uint8Array(512),
  }),
  read(module: Module, at: number, out: HostContact): HostContact {
    const { view } = module;
    out.size = values.readU32(view, at);
    values.readBytes(view, at + 4, out.bytes);
    return out;
  },
};

export const Redialler = {
  size: 56,
  offsets: {
    self: 0, redial: 4, standBy: 8, endorse: 12, takeOver: 16, stepDown: 20,
  },
};

export const Transport = {
  size: 64,
  offsets: {
    self: 0, poll: 4, send: 8, disconnect: 12, flush: 16, random: 20, destroy: 24, redialler: 32,
  },
};

export interface Sharing {
  /** any number that sums up options on which both sides must agree */
  configuration: values.Bits;
  /** clients get the seed and the random streams, so can foretell the draws */
  shareSeed: boolean;
}

export const Sharing = {
  size: 56,
  offsets: {
    configuration: 0, kept: 8, shared: 12, body: 16, findBody: 20, shareSeed: 24,
  },
  create: (): Sharing => ({
    configuration: 0, shareSeed: false,
  }),
  read(module: Module, at: number, out: Sharing): Sharing {
    const { view } = module;
    out.configuration = values.readBits(view, at);
    out.shareSeed = values.readBool(view, at + 24);
    return out;
  },
  keys: [
    'configuration', 'shareSeed',
  ],
  write(module: Module, at: number, value: values.Patch<Sharing>, name: string): void {
    const { view } = module;
    values.needKeys(value, Sharing.keys, name);
    if (value.configuration !== undefined) { values.writeBits(view, at, value.configuration, name, 'configuration'); }
    if (value.shareSeed !== undefined) { values.writeBool(view, at + 24, value.shareSeed, name, 'shareSeed'); }
  },
};

export interface NetEvent {
  kind: enums.NetEventKind;
  peer: number;
  seats: number[];
  frame: number;
  body: values.Id;
  reason: enums.Status;
  size: number;
  /** how many seats it asks for; 0 for a spectator */
  players: number;
  /** it was made by rtk_host_join() */
  local: boolean;
}

export const NetEvent = {
  size: 64,
  offsets: {
    kind: 0, peer: 4, seats: 8, frame: 16, body: 24, reason: 32, size: 36, bytes: 40, players: 44,
    local: 48,
  },
  create: (): NetEvent => ({
    kind: enums.NetEventKind.first, peer: 0, seats: [], frame: 0, body: 0,
    reason: enums.Status.first, size: 0, players: 0, local: false,
  }),
  read(module: Module, at: number, out: NetEvent): NetEvent {
    const { view } = module;
    out.kind = enums.NetEventKind.name(view.getInt32(at, true));
    out.peer = values.readU32(view, at + 4);
    values.readSeats(view, at + 8, out.seats);
    out.frame = values.readCount(view, at + 16);
    out.body = values.readId(view, at + 24);
    out.reason = enums.Status.name(view.getInt32(at + 32, true));
    out.size = values.readU32(view, at + 36);
    out.players = values.readU32(view, at + 44);
    out.local = values.readBool(view, at + 48);
    return out;
  },
};

export interface NetStats {
  roundTripUs: number;
  /** the mean deviation of the round trip */
  jitterUs: number;
  /** of recent packets coming this way, in parts per million */
  loss: number;
  /** by how much inputs beat their deadline */
  leadUs: number;
  /** frames, of the client's latest correction */
  rollback: number;
  maxRollback: number;
  sentBytes: number;
  receivedBytes: number;
  sentPackets: number;
  receivedPackets: number;
  /** garbage, repeats, and whatever else was refused */
  droppedPackets: number;
  /** frames played, summed over the client's seats */
  inputs: number;
  /** those that the host confirmed without the input */
  lateInputs: number;
  /** that the client could not run when due; known only to itself */
  stalledTicks: number;
  desyncs: number;
  /** after a desync, or after falling too far behind */
  repairs: number;
  /** to the same host */
  reconnections: number;
  /** changes of host */
  migrations: number;
  /** the longest wait for a new confirmed frame in one of those */
  migrationPauseUs: number;
}

export const NetStats = {
  size: 128,
  offsets: {
    roundTripUs: 0, jitterUs: 4, loss: 8, leadUs: 12, rollback: 16, maxRollback: 20, sentBytes: 24,
    receivedBytes: 32, sentPackets: 40, receivedPackets: 48, droppedPackets: 56, inputs: 64,
    lateInputs: 72, stalledTicks: 80, desyncs: 88, repairs: 92, reconnections: 96, migrations: 100,
    migrationPauseUs: 104,
  },
  create: (): NetStats => ({
    roundTripUs: 0, jitterUs: 0, loss: 0, leadUs: 0, rollback: 0, maxRollback: 0, sentBytes: 0,
    receivedBytes: 0, sentPackets: 0, receivedPackets: 0, droppedPackets: 0, inputs: 0,
    lateInputs: 0, stalledTicks: 0, desyncs: 0, repairs: 0, reconnections: 0, migrations: 0,
    migrationPauseUs: 0,
  }),
  read(module: Module, at: number, out: NetStats): NetStats {
    const { view } = module;
    out.roundTripUs = values.readU32(view, at);
    out.jitterUs = values.readU32(view, at + 4);
    out.loss = values.readU32(view, at + 8);
    out.leadUs = values.readI32(view, at + 12);
    out.rollback = values.readU32(view, at + 16);
    out.maxRollback = values.readU32(view, at + 20);
    out.sentBytes = values.readCount(view, at + 24);
    out.receivedBytes = values.readCount(view, at + 32);
    out.sentPackets = values.readCount(view, at + 40);
    out.receivedPackets = values.readCount(view, at + 48);
    out.droppedPackets = values.readCount(view, at + 56);
    out.inputs = values.readCount(view, at + 64);
    out.lateInputs = values.readCount(view, at + 72);
    out.stalledTicks = values.readCount(view, at + 80);
    out.desyncs = values.readU32(view, at + 88);
    out.repairs = values.readU32(view, at + 92);
    out.reconnections = values.readU32(view, at + 96);
    out.migrations = values.readU32(view, at + 100);
    out.migrationPauseUs = values.readU32(view, at + 104);
    return out;
  },
};

export interface CheckedFrame {
  frame: number;
  hash: string;
}

export const CheckedFrame = {
  size: 16,
  offsets: {
    frame: 0, hash: 8,
  },
  create: (): CheckedFrame => ({
    frame: 0, hash: '',
  }),
  read(module: Module, at: number, out: CheckedFrame): CheckedFrame {
    const { view } = module;
    out.frame = values.readCount(view, at);
    out.hash = values.readHash(view, at + 8);
    return out;
  },
};

export interface Ticket {
  bytes: Uint8Array;
}

export const Ticket = {
  size: 16,
  offsets: {
    bytes: 0,
  },
  create: (): Ticket => ({
    bytes: new Uint8Array(16),
  }),
  read(module: Module, at: number, out: Ticket): Ticket {
    const { view } = module;
    values.readBytes(view, at, out.bytes);
    return out;
  },
  keys: [
    'bytes',
  ],
  write(module: Module, at: number, value: values.Patch<Ticket>, name: string): void {
    const { view } = module;
    values.needKeys(value, Ticket.keys, name);
    if (value.bytes !== undefined) { values.writeBytes(view, at, 16, value.bytes, name, 'bytes'); }
  },
};

export interface Tolerance {
  /** (0.01 m) */
  distance: number;
  /** (0.02 rad) */
  angle: number;
  /** (0.02 m/s) */
  speed: number;
  /** (0.05 rad/s) */
  spin: number;
}

export const Tolerance = {
  size: 16,
  offsets: {
    distance: 0, angle: 4, speed: 8, spin: 12,
  },
  create: (): Tolerance => ({
    distance: 0, angle: 0, speed: 0, spin: 0,
  }),
  read(module: Module, at: number, out: Tolerance): Tolerance {
    const { view } = module;
    out.distance = view.getInt32(at, true) / values.FIX_ONE;
    out.angle = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.speed = view.getInt32(at + 8, true) / values.FIX_ONE;
    out.spin = view.getInt32(at + 12, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'distance', 'angle', 'speed', 'spin',
  ],
  write(module: Module, at: number, value: values.Patch<Tolerance>, name: string): void {
    const { view } = module;
    values.needKeys(value, Tolerance.keys, name);
    if (value.distance !== undefined) { values.writeFix(view, at, value.distance, name, 'distance'); }
    if (value.angle !== undefined) { values.writeFix(view, at + 4, value.angle, name, 'angle'); }
    if (value.speed !== undefined) { values.writeFix(view, at + 8, value.speed, name, 'speed'); }
    if (value.spin !== undefined) { values.writeFix(view, at + 12, value.spin, name, 'spin'); }
  },
};

export interface ClientDef {
  game: Game;
  sharing: Sharing;
  /** for its allocator, threads and instruction set */
  world: WorldDef;
  /** local ones; 0 for a spectator (1) */
  players: number;
  /** from an earlier client with as many players, or all zero */
  ticket: Ticket;
  /** 0 to RTK_MAX_INPUT_DELAY frames, or an RTK_DELAY_ value (0) */
  inputDelay: number;
  /** frames, up to RTK_MAX_PREDICTION (0: 32, more above 60 Hz) */
  maxPrediction: number;
  /** in one update, rollback included; not 1 (0: 48, likewise) */
  maxSteps: number;
  /** confirmed frames to keep for look-ups (0) */
  past: number;
  /** until RTK_UNREACHABLE (4.5 s) */
  connectTimeoutUs: number;
  /** of silence, until RTK_HOST_LOST (10 s) */
  timeoutUs: number;
  /** to download, of a world or of its geometry (256 MiB) */
  maxSnapshotBytes: number;
  /** State mode. `is_close` replaces `tolerance`. A dynamic body for which `predicts` gives false is only interpolated between confirmed states. Either may be null. */
  tolerance: Tolerance;
}

export const ClientDef = {
  size: 440,
  offsets: {
    game: 0, sharing: 72, world: 128, transport: 264, players: 328, ticket: 332, inputDelay: 348,
    maxPrediction: 352, maxSteps: 356, past: 360, connectTimeoutUs: 364, timeoutUs: 368,
    maxSnapshotBytes: 372, readInput: 376, tolerance: 380, isClose: 396, predicts: 400, user: 404,
    findBaked: 408,
  },
  create: (): ClientDef => ({
    game: Game.create(), sharing: Sharing.create(), world: WorldDef.create(), players: 0,
    ticket: Ticket.create(), inputDelay: 0, maxPrediction: 0, maxSteps: 0, past: 0,
    connectTimeoutUs: 0, timeoutUs: 0, maxSnapshotBytes: 0, tolerance: Tolerance.create(),
  }),
  read(module: Module, at: number, out: ClientDef): ClientDef {
    const { view } = module;
    Game.read(module, at, out.game);
    Sharing.read(module, at + 72, out.sharing);
    WorldDef.read(module, at + 128, out.world);
    out.players = values.readU32(view, at + 328);
    Ticket.read(module, at + 332, out.ticket);
    out.inputDelay = values.readI32(view, at + 348);
    out.maxPrediction = values.readU32(view, at + 352);
    out.maxSteps = values.readU32(view, at + 356);
    out.past = values.readU32(view, at + 360);
    out.connectTimeoutUs = values.readU32(view, at + 364);
    out.timeoutUs = values.readU32(view, at + 368);
    out.maxSnapshotBytes = values.readU32(view, at + 372);
    Tolerance.read(module, at + 380, out.tolerance);
    return out;
  },
  keys: [
    'game', 'sharing', 'world', 'players', 'ticket', 'inputDelay', 'maxPrediction', 'maxSteps',
    'past', 'connectTimeoutUs', 'timeoutUs', 'maxSnapshotBytes', 'tolerance',
  ],
  write(module: Module, at: number, value: values.Patch<ClientDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, ClientDef.keys, name);
    if (value.game !== undefined) { Game.write(module, at, value.game, 'game'); }
    if (value.sharing !== undefined) { Sharing.write(module, at + 72, value.sharing, 'sharing'); }
    if (value.world !== undefined) { WorldDef.write(module, at + 128, value.world, 'world'); }
    if (value.players !== undefined) { values.writeU32(view, at + 328, value.players, name, 'players'); }
    if (value.ticket !== undefined) { Ticket.write(module, at + 332, value.ticket, 'ticket'); }
    if (value.inputDelay !== undefined) { values.writeI32(view, at + 348, value.inputDelay, name, 'inputDelay'); }
    if (value.maxPrediction !== undefined) { values.writeU32(view, at + 352, value.maxPrediction, name, 'maxPrediction'); }
    if (value.maxSteps !== undefined) { values.writeU32(view, at + 356, value.maxSteps, name, 'maxSteps'); }
    if (value.past !== undefined) { values.writeU32(view, at + 360, value.past, name, 'past'); }
    if (value.connectTimeoutUs !== undefined) { values.writeU32(view, at + 364, value.connectTimeoutUs, name, 'connectTimeoutUs'); }
    if (value.timeoutUs !== undefined) { values.writeU32(view, at + 368, value.timeoutUs, name, 'timeoutUs'); }
    if (value.maxSnapshotBytes !== undefined) { values.writeU32(view, at + 372, value.maxSnapshotBytes, name, 'maxSnapshotBytes'); }
    if (value.tolerance !== undefined) { Tolerance.write(module, at + 380, value.tolerance, 'tolerance'); }
  },
};

export interface ClientInfo {
  phase: enums.Phase;
  /** why it is closed; RTK_OK if it left */
  reason: enums.Status;
  /** it may still be after the end, for messages */
  connected: boolean;
  role: enums.Role;
  mode: enums.NetMode;
  peer: number;
  /** of the local players, in order */
  seats: number[];
  /** by anyone */
  taken: number[];
  ticket: Ticket;
  hz: number;
  /** of a world or geometry on its way; else zero */
  loadedBytes: number;
  /** of a world or geometry on its way; else zero */
  totalBytes: number;
  countdownUs: number;
  /** for rtk_view_update() */
  fraction: number;
  /** in frames */
  inputDelay: number;
  /** that the last update ran */
  steps: number;
  /** input mode only */
  checked: CheckedFrame;
  /** in force, once it is admitted */
  maxPrediction: number;
  /** in force, once it is admitted */
  maxSteps: number;
  /** that the host has confirmed, and it has yet to run */
  framesBehind: number;
  /** the host's game has yet to answer */
  awaitingApproval: boolean;
  /** who is first in line to take over from the host; 0 for nobody */
  successor: number;
  /** its transport's name for the one to the host; 0 for none */
  connection: number;
  /** it has lost touch with the host, and is looking for it or a successor */
  reconnecting: boolean;
}

export const ClientInfo = {
  size: 136,
  offsets: {
    phase: 0, reason: 4, connected: 8, role: 12, mode: 16, peer: 20, seats: 24, taken: 32,
    ticket: 40, hz: 56, loadedBytes: 60, totalBytes: 64, countdownUs: 68, fraction: 72,
    inputDelay: 76, steps: 80, checked: 88, maxPrediction: 104, maxSteps: 108, framesBehind: 112,
    awaitingApproval: 116, successor: 120, connection: 124, reconnecting: 128,
  },
  create: (): ClientInfo => ({
    phase: enums.Phase.first, reason: enums.Status.first, connected: false, role: enums.Role.first,
    mode: enums.NetMode.first, peer: 0, seats: [], taken: [], ticket: Ticket.create(), hz: 0,
    loadedBytes: 0, totalBytes: 0, countdownUs: 0, fraction: 0, inputDelay: 0, steps: 0,
    checked: CheckedFrame.create(), maxPrediction: 0, maxSteps: 0, framesBehind: 0,
    awaitingApproval: false, successor: 0, connection: 0, reconnecting: false,
  }),
  read(module: Module, at: number, out: ClientInfo): ClientInfo {
    const { view } = module;
    out.phase = enums.Phase.name(view.getInt32(at, true));
    out.reason = enums.Status.name(view.getInt32(at + 4, true));
    out.connected = values.readBool(view, at + 8);
    out.role = enums.Role.name(view.getInt32(at + 12, true));
    out.mode = enums.NetMode.name(view.getInt32(at + 16, true));
    out.peer = values.readU32(view, at + 20);
    values.readSeats(view, at + 24, out.seats);
    values.readSeats(view, at + 32, out.taken);
    Ticket.read(module, at + 40, out.ticket);
    out.hz = values.readU32(view, at + 56);
    out.loadedBytes = values.readU32(view, at + 60);
    out.totalBytes = values.readU32(view, at + 64);
    out.countdownUs = values.readU32(view, at + 68);
    out.fraction = view.getInt32(at + 72, true) / values.FIX_ONE;
    out.inputDelay = view.getInt32(at + 76, true) / values.FIX_ONE;
    out.steps = values.readU32(view, at + 80);
    CheckedFrame.read(module, at + 88, out.checked);
    out.maxPrediction = values.readU32(view, at + 104);
    out.maxSteps = values.readU32(view, at + 108);
    out.framesBehind = values.readU32(view, at + 112);
    out.awaitingApproval = values.readBool(view, at + 116);
    out.successor = values.readU32(view, at + 120);
    out.connection = values.readU32(view, at + 124);
    out.reconnecting = values.readBool(view, at + 128);
    return out;
  },
};

export interface Desync {
  frame: number;
  ownSize: number;
  hostSize: number;
}

export const Desync = {
  size: 40,
  offsets: {
    frame: 0, own: 8, ownSize: 12, host: 16, hostSize: 20,
  },
  create: (): Desync => ({
    frame: 0, ownSize: 0, hostSize: 0,
  }),
  read(module: Module, at: number, out: Desync): Desync {
    const { view } = module;
    out.frame = values.readCount(view, at);
    out.ownSize = values.readU32(view, at + 12);
    out.hostSize = values.readU32(view, at + 20);
    return out;
  },
};

export interface Interest {
  /** from a seat's viewpoint to a body's bounds (25 m) */
  radius: number;
  /** how much farther a body must go to leave again (2 m) */
  hysteresis: number;
  /** bytes per second, inputs included (30,000) */
  budget: number;
  /** updates per second; above the tick rate means every tick (30) */
  sendRate: number;
  /** With bit k set, physics events of rtk_event_kind k are not sent, so a client only ever predicts and cancels them. It saves traffic on the kinds that the game has no use for (0). */
  mutedKinds: number;
}

export const Interest = {
  size: 56,
  offsets: {
    radius: 0, hysteresis: 4, budget: 8, sendRate: 12, isRelevant: 16, user: 20, mutedKinds: 24,
  },
  create: (): Interest => ({
    radius: 0, hysteresis: 0, budget: 0, sendRate: 0, mutedKinds: 0,
  }),
  read(module: Module, at: number, out: Interest): Interest {
    const { view } = module;
    out.radius = view.getInt32(at, true) / values.FIX_ONE;
    out.hysteresis = view.getInt32(at + 4, true) / values.FIX_ONE;
    out.budget = values.readU32(view, at + 8);
    out.sendRate = values.readU32(view, at + 12);
    out.mutedKinds = values.readU32(view, at + 24);
    return out;
  },
  keys: [
    'radius', 'hysteresis', 'budget', 'sendRate', 'mutedKinds',
  ],
  write(module: Module, at: number, value: values.Patch<Interest>, name: string): void {
    const { view } = module;
    values.needKeys(value, Interest.keys, name);
    if (value.radius !== undefined) { values.writeFix(view, at, value.radius, name, 'radius'); }
    if (value.hysteresis !== undefined) { values.writeFix(view, at + 4, value.hysteresis, name, 'hysteresis'); }
    if (value.budget !== undefined) { values.writeU32(view, at + 8, value.budget, name, 'budget'); }
    if (value.sendRate !== undefined) { values.writeU32(view, at + 12, value.sendRate, name, 'sendRate'); }
    if (value.mutedKinds !== undefined) { values.writeU32(view, at + 24, value.mutedKinds, name, 'mutedKinds'); }
  },
};

export interface HostDef {
  /** with at least one seat */
  game: Game;
  sharing: Sharing;
  /** (0) */
  firstFrame: number;
  /** at which the match ends; 0 for never */
  lastFrame: number;
  /** (RTK_POLICY_DEADLINE) */
  policy: enums.Policy;
  /** (RTK_MODE_INPUTS) */
  mode: enums.NetMode;
  interest: Interest;
  /** how many of the game's seats can be taken; 0 for all */
  openSeats: number;
  /** start once so many are ready; 0 waits for rtk_host_start() (0) */
  startPlayers: number;
  /** up to 1,024 (8) */
  maxSpectators: number;
  /** in which the clients set their clocks (1 s) */
  countdownUs: number;
  /** of silence, until a client counts as lost (15 s) */
  timeoutUs: number;
  /** for which a lost client's seats wait for its ticket (60 s) */
  seatHoldUs: number;
  /** bytes per second to each client (500,000) */
  snapshotRate: number;
  /** frames between checks, 1 to 1,024 (8) */
  hashInterval: number;
  /** in one update (0: 16, and more above 60 Hz) */
  maxSteps: number;
  /** frames to keep for look-ups (0) */
  past: number;
  /** pass each client's messages on to the others (true) */
  relayMessages: boolean;
  /** until it is refused with RTK_NOT_ANSWERED (30 s) */
  approvalTimeoutUs: number;
  /** that may wait at once; more get RTK_MATCH_FULL (1,024) */
  maxRequests: number;
  /** (false) */
  approveJoins: boolean;
  /** of the host's silence, until it counts as lost (0: 1.25 s) */
  takeoverUs: number;
  /** (false) */
  migrate: boolean;
}

export const HostDef = {
  size: 360,
  offsets: {
    game: 0, sharing: 72, world: 128, state: 132, transport: 136, firstFrame: 200, lastFrame: 208,
    policy: 216, mode: 220, interest: 224, openSeats: 280, startPlayers: 284, maxSpectators: 288,
    countdownUs: 292, timeoutUs: 296, seatHoldUs: 300, snapshotRate: 304, hashInterval: 308,
    maxSteps: 312, past: 316, relayMessages: 320, approvalTimeoutUs: 328, maxRequests: 336,
    approveJoins: 340, takeoverUs: 344, migrate: 348,
  },
  create: (): HostDef => ({
    game: Game.create(), sharing: Sharing.create(), firstFrame: 0, lastFrame: 0,
    policy: enums.Policy.first, mode: enums.NetMode.first, interest: Interest.create(),
    openSeats: 0, startPlayers: 0, maxSpectators: 0, countdownUs: 0, timeoutUs: 0, seatHoldUs: 0,
    snapshotRate: 0, hashInterval: 0, maxSteps: 0, past: 0, relayMessages: false,
    approvalTimeoutUs: 0, maxRequests: 0, approveJoins: false, takeoverUs: 0, migrate: false,
  }),
  read(module: Module, at: number, out: HostDef): HostDef {
    const { view } = module;
    Game.read(module, at, out.game);
    Sharing.read(module, at + 72, out.sharing);
    out.firstFrame = values.readCount(view, at + 200);
    out.lastFrame = values.readCount(view, at + 208);
    out.policy = enums.Policy.name(view.getInt32(at + 216, true));
    out.mode = enums.NetMode.name(view.getInt32(at + 220, true));
    Interest.read(module, at + 224, out.interest);
    out.openSeats = values.readU32(view, at + 280);
    out.startPlayers = values.readU32(view, at + 284);
    out.maxSpectators = values.readU32(view, at + 288);
    out.countdownUs = values.readU32(view, at + 292);
    out.timeoutUs = values.readU32(view, at + 296);
    out.seatHoldUs = values.readU32(view, at + 300);
    out.snapshotRate = values.readU32(view, at + 304);
    out.hashInterval = values.readU32(view, at + 308);
    out.maxSteps = values.readU32(view, at + 312);
    out.past = values.readU32(view, at + 316);
    out.relayMessages = values.readBool(view, at + 320);
    out.approvalTimeoutUs = values.readCount(view, at + 328);
    out.maxRequests = values.readU32(view, at + 336);
    out.approveJoins = values.readBool(view, at + 340);
    out.takeoverUs = values.readU32(view, at + 344);
    out.migrate = values.readBool(view, at + 348);
    return out;
  },
  keys: [
    'game', 'sharing', 'firstFrame', 'lastFrame', 'policy', 'mode', 'interest', 'openSeats',
    'startPlayers', 'maxSpectators', 'countdownUs', 'timeoutUs', 'seatHoldUs', 'snapshotRate',
    'hashInterval', 'maxSteps', 'past', 'relayMessages', 'approvalTimeoutUs', 'maxRequests',
    'approveJoins', 'takeoverUs', 'migrate',
  ],
  write(module: Module, at: number, value: values.Patch<HostDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, HostDef.keys, name);
    if (value.game !== undefined) { Game.write(module, at, value.game, 'game'); }
    if (value.sharing !== undefined) { Sharing.write(module, at + 72, value.sharing, 'sharing'); }
    if (value.firstFrame !== undefined) { values.writeCount(view, at + 200, value.firstFrame, name, 'firstFrame'); }
    if (value.lastFrame !== undefined) { values.writeCount(view, at + 208, value.lastFrame, name, 'lastFrame'); }
    if (value.policy !== undefined) { view.setInt32(at + 216, enums.Policy.code(value.policy, name, 'policy'), true); }
    if (value.mode !== undefined) { view.setInt32(at + 220, enums.NetMode.code(value.mode, name, 'mode'), true); }
    if (value.interest !== undefined) { Interest.write(module, at + 224, value.interest, 'interest'); }
    if (value.openSeats !== undefined) { values.writeU32(view, at + 280, value.openSeats, name, 'openSeats'); }
    if (value.startPlayers !== undefined) { values.writeU32(view, at + 284, value.startPlayers, name, 'startPlayers'); }
    if (value.maxSpectators !== undefined) { values.writeU32(view, at + 288, value.maxSpectators, name, 'maxSpectators'); }
    if (value.countdownUs !== undefined) { values.writeU32(view, at + 292, value.countdownUs, name, 'countdownUs'); }
    if (value.timeoutUs !== undefined) { values.writeU32(view, at + 296, value.timeoutUs, name, 'timeoutUs'); }
    if (value.seatHoldUs !== undefined) { values.writeU32(view, at + 300, value.seatHoldUs, name, 'seatHoldUs'); }
    if (value.snapshotRate !== undefined) { values.writeU32(view, at + 304, value.snapshotRate, name, 'snapshotRate'); }
    if (value.hashInterval !== undefined) { values.writeU32(view, at + 308, value.hashInterval, name, 'hashInterval'); }
    if (value.maxSteps !== undefined) { values.writeU32(view, at + 312, value.maxSteps, name, 'maxSteps'); }
    if (value.past !== undefined) { values.writeU32(view, at + 316, value.past, name, 'past'); }
    if (value.relayMessages !== undefined) { values.writeBool(view, at + 320, value.relayMessages, name, 'relayMessages'); }
    if (value.approvalTimeoutUs !== undefined) { values.writeCount(view, at + 328, value.approvalTimeoutUs, name, 'approvalTimeoutUs'); }
    if (value.maxRequests !== undefined) { values.writeU32(view, at + 336, value.maxRequests, name, 'maxRequests'); }
    if (value.approveJoins !== undefined) { values.writeBool(view, at + 340, value.approveJoins, name, 'approveJoins'); }
    if (value.takeoverUs !== undefined) { values.writeU32(view, at + 344, value.takeoverUs, name, 'takeoverUs'); }
    if (value.migrate !== undefined) { values.writeBool(view, at + 348, value.migrate, name, 'migrate'); }
  },
};

export interface HostInfo {
  phase: enums.Phase;
  /** by a client that is connected */
  taken: number[];
  /** by one that has the world */
  ready: number[];
  /** confirmed */
  frame: number;
  /** from anyone */
  droppedPackets: number;
  checked: CheckedFrame;
  /** a new world is on its way to the clients */
  replacing: boolean;
  /** for the ticket of a client that was lost */
  held: number[];
  /** who is first in line to take over; 0 for nobody */
  successor: number;
}

export const HostInfo = {
  size: 96,
  offsets: {
    phase: 0, taken: 8, ready: 16, frame: 24, droppedPackets: 32, checked: 40, replacing: 56,
    held: 64, successor: 72,
  },
  create: (): HostInfo => ({
    phase: enums.Phase.first, taken: [], ready: [], frame: 0, droppedPackets: 0,
    checked: CheckedFrame.create(), replacing: false, held: [], successor: 0,
  }),
  read(module: Module, at: number, out: HostInfo): HostInfo {
    const { view } = module;
    out.phase = enums.Phase.name(view.getInt32(at, true));
    values.readSeats(view, at + 8, out.taken);
    values.readSeats(view, at + 16, out.ready);
    out.frame = values.readCount(view, at + 24);
    out.droppedPackets = values.readCount(view, at + 32);
    CheckedFrame.read(module, at + 40, out.checked);
    out.replacing = values.readBool(view, at + 56);
    values.readSeats(view, at + 64, out.held);
    out.successor = values.readU32(view, at + 72);
    return out;
  },
};

export interface PeerInfo {
  peer: number;
  /** none for a spectator */
  seats: number[];
  local: boolean;
  ready: boolean;
  /** that it holds in state mode */
  bodies: number;
  /** what it reported at the last frame */
  checked: CheckedFrame;
  stats: NetStats;
  /** the transport's name for it; 0 if it is local, or away */
  connection: number;
}

export const PeerInfo = {
  size: 200,
  offsets: {
    peer: 0, seats: 8, local: 16, ready: 17, bodies: 20, checked: 24, stats: 40, connection: 168,
  },
  create: (): PeerInfo => ({
    peer: 0, seats: [], local: false, ready: false, bodies: 0, checked: CheckedFrame.create(),
    stats: NetStats.create(), connection: 0,
  }),
  read(module: Module, at: number, out: PeerInfo): PeerInfo {
    const { view } = module;
    out.peer = values.readU32(view, at);
    values.readSeats(view, at + 8, out.seats);
    out.local = values.readBool(view, at + 16);
    out.ready = values.readBool(view, at + 17);
    out.bodies = values.readU32(view, at + 20);
    CheckedFrame.read(module, at + 24, out.checked);
    NetStats.read(module, at + 40, out.stats);
    out.connection = values.readU32(view, at + 168);
    return out;
  },
};

export interface Notice {
  /** the same in both notices of an event; counts from 1 */
  serial: number;
  /** in which it happened, as far as is known now */
  frame: number;
  verdict: enums.Verdict;
  /** which of the next two holds it */
  fromGame: boolean;
  physics: Event;
  game: GameEvent;
}

export const Notice = {
  size: 232,
  offsets: {
    serial: 0, frame: 8, verdict: 16, fromGame: 20, physics: 24, game: 160,
  },
  create: (): Notice => ({
    serial: 0, frame: 0, verdict: enums.Verdict.first, fromGame: false, physics: Event.create(),
    game: GameEvent.create(),
  }),
  read(module: Module, at: number, out: Notice): Notice {
    const { view } = module;
    out.serial = values.readCount(view, at);
    out.frame = values.readCount(view, at + 8);
    out.verdict = enums.Verdict.name(view.getInt32(at + 16, true));
    out.fromGame = values.readBool(view, at + 20);
    Event.read(module, at + 24, out.physics);
    GameEvent.read(module, at + 160, out.game);
    return out;
  },
};

export interface LedgerDef {
  /** bit k asks for the events of rtk_event_kind k (all) */
  physicsKinds: number;
  /** An event that a correction moves by up to this many frames is still the same event, if its kind and its shapes, joint or key are the same (4). Cancelling may wait that long. */
  tolerance: number;
}

export const LedgerDef = {
  size: 40,
  offsets: {
    physicsKinds: 0, tolerance: 4,
  },
  create: (): LedgerDef => ({
    physicsKinds: 0, tolerance: 0,
  }),
  read(module: Module, at: number, out: LedgerDef): LedgerDef {
    const { view } = module;
    out.physicsKinds = values.readU32(view, at);
    out.tolerance = values.readU32(view, at + 4);
    return out;
  },
  keys: [
    'physicsKinds', 'tolerance',
  ],
  write(module: Module, at: number, value: values.Patch<LedgerDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, LedgerDef.keys, name);
    if (value.physicsKinds !== undefined) { values.writeU32(view, at, value.physicsKinds, name, 'physicsKinds'); }
    if (value.tolerance !== undefined) { values.writeU32(view, at + 4, value.tolerance, name, 'tolerance'); }
  },
};

export interface Conditions {
  /** half of it each way; at most 60 s */
  roundTripUs: number;
  /** each way, evenly within plus or minus this; at most 60 s */
  jitterUs: number;
  /** the share of messages lost */
  loss: number;
  /** the mean length of a run of losses; 0 or 1 for independent ones */
  burst: number;
  /** the chance of being held back by up to 50 ms more */
  reorder: number;
  /** the chance of arriving twice */
  duplicate: number;
}

export const Conditions = {
  size: 40,
  offsets: {
    roundTripUs: 0, jitterUs: 4, loss: 8, burst: 12, reorder: 16, duplicate: 20,
  },
  create: (): Conditions => ({
    roundTripUs: 0, jitterUs: 0, loss: 0, burst: 0, reorder: 0, duplicate: 0,
  }),
  read(module: Module, at: number, out: Conditions): Conditions {
    const { view } = module;
    out.roundTripUs = values.readU32(view, at);
    out.jitterUs = values.readU32(view, at + 4);
    out.loss = values.readU32(view, at + 8);
    out.burst = values.readU32(view, at + 12);
    out.reorder = values.readU32(view, at + 16);
    out.duplicate = values.readU32(view, at + 20);
    return out;
  },
  keys: [
    'roundTripUs', 'jitterUs', 'loss', 'burst', 'reorder', 'duplicate',
  ],
  write(module: Module, at: number, value: values.Patch<Conditions>, name: string): void {
    const { view } = module;
    values.needKeys(value, Conditions.keys, name);
    if (value.roundTripUs !== undefined) { values.writeU32(view, at, value.roundTripUs, name, 'roundTripUs'); }
    if (value.jitterUs !== undefined) { values.writeU32(view, at + 4, value.jitterUs, name, 'jitterUs'); }
    if (value.loss !== undefined) { values.writeU32(view, at + 8, value.loss, name, 'loss'); }
    if (value.burst !== undefined) { values.writeU32(view, at + 12, value.burst, name, 'burst'); }
    if (value.reorder !== undefined) { values.writeU32(view, at + 16, value.reorder, name, 'reorder'); }
    if (value.duplicate !== undefined) { values.writeU32(view, at + 20, value.duplicate, name, 'duplicate'); }
  },
};

export interface SimnetDef {
  conditions: Conditions;
  seed: values.Bits;
}

export const SimnetDef = {
  size: 96,
  offsets: {
    conditions: 0, seed: 40, allocator: 48,
  },
  create: (): SimnetDef => ({
    conditions: Conditions.create(), seed: 0,
  }),
  read(module: Module, at: number, out: SimnetDef): SimnetDef {
    const { view } = module;
    Conditions.read(module, at, out.conditions);
    out.seed = values.readBits(view, at + 40);
    return out;
  },
  keys: [
    'conditions', 'seed',
  ],
  write(module: Module, at: number, value: values.Patch<SimnetDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, SimnetDef.keys, name);
    if (value.conditions !== undefined) { Conditions.write(module, at, value.conditions, 'conditions'); }
    if (value.seed !== undefined) { values.writeBits(view, at + 40, value.seed, name, 'seed'); }
  },
};

export interface ViewDef {
  /** over which a correction fades; 0 shows it at once (150,000) */
  smoothingUs: number;
  /** a longer correction is shown at once (4 m) */
  snapDistance: number;
}

export const ViewDef = {
  size: 40,
  offsets: {
    smoothingUs: 0, snapDistance: 4,
  },
  create: (): ViewDef => ({
    smoothingUs: 0, snapDistance: 0,
  }),
  read(module: Module, at: number, out: ViewDef): ViewDef {
    const { view } = module;
    out.smoothingUs = values.readU32(view, at);
    out.snapDistance = view.getInt32(at + 4, true) / values.FIX_ONE;
    return out;
  },
  keys: [
    'smoothingUs', 'snapDistance',
  ],
  write(module: Module, at: number, value: values.Patch<ViewDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, ViewDef.keys, name);
    if (value.smoothingUs !== undefined) { values.writeU32(view, at, value.smoothingUs, name, 'smoothingUs'); }
    if (value.snapDistance !== undefined) { values.writeFix(view, at + 4, value.snapDistance, name, 'snapDistance'); }
  },
};

export interface ViewChange {
  body: values.Id;
  /** RTK_VIEW_ bits */
  flags: number;
}

export const ViewChange = {
  size: 24,
  offsets: {
    body: 0, flags: 8,
  },
  create: (): ViewChange => ({
    body: 0, flags: 0,
  }),
  read(module: Module, at: number, out: ViewChange): ViewChange {
    const { view } = module;
    out.body = values.readId(view, at);
    out.flags = values.readU32(view, at + 8);
    return out;
  },
};

export interface RecorderDef {
  notesSize: number;
  /** frames; 0 for only the first and the last (600) */
  keyframeInterval: number;
  /** frames; at least 1 (1) */
  hashInterval: number;
  /** written at once, and so the most that a crash loses; to 4,096 (60) */
  blockFrames: number;
  /** holds inputs and keyframes (true); without them it is a trace */
  playable: boolean;
  /** each hash comes with a byte for each changed body (false) */
  digests: boolean;
}

export const RecorderDef = {
  size: 72,
  offsets: {
    path: 0, write: 4, user: 8, notes: 12, notesSize: 16, keyframeInterval: 20, hashInterval: 24,
    blockFrames: 28, playable: 32, digests: 33,
  },
  create: (): RecorderDef => ({
    notesSize: 0, keyframeInterval: 0, hashInterval: 0, blockFrames: 0, playable: false,
    digests: false,
  }),
  read(module: Module, at: number, out: RecorderDef): RecorderDef {
    const { view } = module;
    out.notesSize = values.readU32(view, at + 16);
    out.keyframeInterval = values.readU32(view, at + 20);
    out.hashInterval = values.readU32(view, at + 24);
    out.blockFrames = values.readU32(view, at + 28);
    out.playable = values.readBool(view, at + 32);
    out.digests = values.readBool(view, at + 33);
    return out;
  },
  keys: [
    'notesSize', 'keyframeInterval', 'hashInterval', 'blockFrames', 'playable', 'digests',
  ],
  write(module: Module, at: number, value: values.Patch<RecorderDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, RecorderDef.keys, name);
    if (value.notesSize !== undefined) { values.writeU32(view, at + 16, value.notesSize, name, 'notesSize'); }
    if (value.keyframeInterval !== undefined) { values.writeU32(view, at + 20, value.keyframeInterval, name, 'keyframeInterval'); }
    if (value.hashInterval !== undefined) { values.writeU32(view, at + 24, value.hashInterval, name, 'hashInterval'); }
    if (value.blockFrames !== undefined) { values.writeU32(view, at + 28, value.blockFrames, name, 'blockFrames'); }
    if (value.playable !== undefined) { values.writeBool(view, at + 32, value.playable, name, 'playable'); }
    if (value.digests !== undefined) { values.writeBool(view, at + 33, value.digests, name, 'digests'); }
  },
};

export interface RecordingInfo {
  format: number;
  /** the writer's RTK_SIMULATION_REVISION */
  revision: number;
  gameId: values.Bits;
  seats: number;
  keyframes: number;
  firstFrame: number;
  lastFrame: number;
  notesSize: number;
  playable: boolean;
  /** false if it was cut short; it then ends with its last whole block */
  complete: boolean;
}

export const RecordingInfo = {
  size: 88,
  offsets: {
    format: 0, revision: 4, gameId: 8, seats: 16, keyframes: 20, firstFrame: 24, lastFrame: 32,
    notes: 40, notesSize: 44, playable: 48, complete: 49,
  },
  create: (): RecordingInfo => ({
    format: 0, revision: 0, gameId: 0, seats: 0, keyframes: 0, firstFrame: 0, lastFrame: 0,
    notesSize: 0, playable: false, complete: false,
  }),
  read(module: Module, at: number, out: RecordingInfo): RecordingInfo {
    const { view } = module;
    out.format = values.readU32(view, at);
    out.revision = values.readU32(view, at + 4);
    out.gameId = values.readBits(view, at + 8);
    out.seats = values.readU32(view, at + 16);
    out.keyframes = values.readU32(view, at + 20);
    out.firstFrame = values.readCount(view, at + 24);
    out.lastFrame = values.readCount(view, at + 32);
    out.notesSize = values.readU32(view, at + 44);
    out.playable = values.readBool(view, at + 48);
    out.complete = values.readBool(view, at + 49);
    return out;
  },
};

export interface ReplayDef {
  size: number;
  /** for its allocator, threads and instruction set */
  world: WorldDef;
}

export const ReplayDef = {
  size: 184,
  offsets: {
    path: 0, data: 4, size: 8, game: 12, world: 16,
  },
  create: (): ReplayDef => ({
    size: 0, world: WorldDef.create(),
  }),
  read(module: Module, at: number, out: ReplayDef): ReplayDef {
    const { view } = module;
    out.size = values.readU32(view, at + 8);
    WorldDef.read(module, at + 16, out.world);
    return out;
  },
  keys: [
    'size', 'world',
  ],
  write(module: Module, at: number, value: values.Patch<ReplayDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, ReplayDef.keys, name);
    if (value.size !== undefined) { values.writeU32(view, at + 8, value.size, name, 'size'); }
    if (value.world !== undefined) { WorldDef.write(module, at + 16, value.world, 'world'); }
  },
};

export interface ReplayProgress {
  frame: number;
  /** the latest one up to that frame */
  recordedHash: string;
  /** hashes compared so far */
  checked: number;
  /** of those */
  mismatches: number;
  /** its frame, if there was one */
  firstMismatch: number;
  /** no hash is compared, and each keyframe resets: another revision wrote it */
  approximate: boolean;
}

export const ReplayProgress = {
  size: 80,
  offsets: {
    frame: 0, recordedHash: 8, checked: 16, mismatches: 24, firstMismatch: 32, approximate: 40,
  },
  create: (): ReplayProgress => ({
    frame: 0, recordedHash: '', checked: 0, mismatches: 0, firstMismatch: 0, approximate: false,
  }),
  read(module: Module, at: number, out: ReplayProgress): ReplayProgress {
    const { view } = module;
    out.frame = values.readCount(view, at);
    out.recordedHash = values.readHash(view, at + 8);
    out.checked = values.readCount(view, at + 16);
    out.mismatches = values.readCount(view, at + 24);
    out.firstMismatch = values.readCount(view, at + 32);
    out.approximate = values.readBool(view, at + 40);
    return out;
  },
};

export interface Mismatch {
  found: boolean;
  frame: number;
  /** or joint; 0 if the difference is elsewhere, or cannot be placed */
  body: values.Id;
  /** A path such as "motion.center.y", "state.score[1]" or "input[2].x", and both values. Any of them is empty if the data does not tell. */
  field: FieldDifference;
  /** all of that as a sentence */
  message: string;
}

export const Mismatch = {
  size: 744,
  offsets: {
    found: 0, frame: 8, body: 16, field: 24, message: 216,
  },
  create: (): Mismatch => ({
    found: false, frame: 0, body: 0, field: FieldDifference.create(), message: '',
  }),
  read(module: Module, at: number, out: Mismatch): Mismatch {
    const { view } = module;
    out.found = values.readBool(view, at);
    out.frame = values.readCount(view, at + 8);
    out.body = values.readId(view, at + 16);
    FieldDifference.read(module, at + 24, out.field);
    out.message = module.text(at + 216);
    return out;
  },
};

export interface CompareDef {
  aSize: number;
  bSize: number;
}

export const CompareDef = {
  size: 64,
  offsets: {
    a: 0, aSize: 4, b: 8, bSize: 12, game: 16, allocator: 20,
  },
  create: (): CompareDef => ({
    aSize: 0, bSize: 0,
  }),
  read(module: Module, at: number, out: CompareDef): CompareDef {
    const { view } = module;
    out.aSize = values.readU32(view, at + 4);
    out.bSize = values.readU32(view, at + 12);
    return out;
  },
  keys: [
    'aSize', 'bSize',
  ],
  write(module: Module, at: number, value: values.Patch<CompareDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, CompareDef.keys, name);
    if (value.aSize !== undefined) { values.writeU32(view, at + 4, value.aSize, name, 'aSize'); }
    if (value.bSize !== undefined) { values.writeU32(view, at + 12, value.bSize, name, 'bSize'); }
  },
};

export interface SyncTestDef {
  /** of the deepest rollbacks, 1 to 256 (8) */
  depth: number;
}

export const SyncTestDef = {
  size: 48,
  offsets: {
    depth: 0, wrongInput: 4, user: 8,
  },
  create: (): SyncTestDef => ({
    depth: 0,
  }),
  read(module: Module, at: number, out: SyncTestDef): SyncTestDef {
    const { view } = module;
    out.depth = values.readU32(view, at);
    return out;
  },
  keys: [
    'depth',
  ],
  write(module: Module, at: number, value: values.Patch<SyncTestDef>, name: string): void {
    const { view } = module;
    values.needKeys(value, SyncTestDef.keys, name);
    if (value.depth !== undefined) { values.writeU32(view, at, value.depth, name, 'depth'); }
  },
};

export interface SyncTestReport {
  /** checked */
  frames: number;
  mismatches: number;
  /** value `a` is the timeline's, and `b` the one after rollback */
  first: Mismatch;
}

export const SyncTestReport = {
  size: 776,
  offsets: {
    frames: 0, mismatches: 8, first: 16,
  },
  create: (): SyncTestReport => ({
    frames: 0, mismatches: 0, first: Mismatch.create(),
  }),
  read(module: Module, at: number, out: SyncTestReport): SyncTestReport {
    const { view } = module;
    out.frames = values.readCount(view, at);
    out.mismatches = values.readCount(view, at + 8);
    Mismatch.read(module, at + 16, out.first);
    return out;
  },
};
