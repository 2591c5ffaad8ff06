import type { Handle } from '../boundary/handle.ts';
import { DRAW_CONTACTS, DRAW_ISLANDS, DRAW_JOINTS, DRAW_SHAPES } from '../generated/constants.ts';
import * as structs from '../generated/structs.ts';

/** What a world describes itself to, for debugging. Colours are 0xRRGGBB. */
export interface Drawer {
  shape?(
    shape: structs.ShapeRef, geometry: structs.Geometry, pose: structs.Pose, color: number,
  ): void;
  line?(from: structs.Vec3, to: structs.Vec3, color: number): void;
  point?(at: structs.Vec3, color: number): void;
}

/** Bits for what to draw. */
export const Draw = {
  shapes: DRAW_SHAPES,
  contacts: DRAW_CONTACTS,
  joints: DRAW_JOINTS,
  islands: DRAW_ISLANDS,
};

/** @internal */
export function draw(world: Handle, drawer: Drawer, flags: number | undefined): void {
  const { Drawer: { offsets }, Geometry, Pose, ShapeRef, Vec3 } = structs;
  const m = world.module.begin();
  const def = m.define(structs.Drawer, m.c.drawer_defaults, { flags }, 'draw');
  const user = m.listen({
    drawerShape: (shape, geometry, pose, color) =>
      drawer.shape?.(m.get(ShapeRef, shape), m.get(Geometry, geometry), m.get(Pose, pose), color),
    drawerLine: (from, to, color) => drawer.line?.(m.get(Vec3, from), m.get(Vec3, to), color),
    drawerPoint: (at, color) => drawer.point?.(m.get(Vec3, at), color),
  });
  m.setWord(def + offsets.user, user);
  m.setHook(def + offsets.shape, 'drawerShape');
  m.setHook(def + offsets.line, 'drawerLine');
  m.setHook(def + offsets.point, 'drawerPoint');
  const { drawing } = m;
  try {
    m.drawing = world.address;
    m.check(m.c.world_draw(world.address, def));
  } finally {
    m.drawing = drawing;
    m.forget(user);
  }
}
