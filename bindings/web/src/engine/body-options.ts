import type { Module } from '../boundary/module.ts';
import type { Patch } from '../boundary/values.ts';
import * as constants from '../generated/constants.ts';
import type { Address } from '../generated/functions.ts';
import { BodyDef, type BodyProperties, type Pose } from '../generated/structs.ts';

/** Bits for a body's `locks`: the world axes along or about which it cannot move. */
export const Lock = {
  x: constants.LOCK_X,
  y: constants.LOCK_Y,
  z: constants.LOCK_Z,
  spinX: constants.LOCK_SPIN_X,
  spinY: constants.LOCK_SPIN_Y,
  spinZ: constants.LOCK_SPIN_Z,
  spin: constants.LOCK_SPIN,
  all: constants.LOCK_ALL,
};

/** What a body starts with. By default it is dynamic, weighs 1 kg and rests at the origin. */
export type BodyOptions = Patch<Omit<BodyDef, 'properties' | 'pose'> & Pose & BodyProperties>;

/** @internal An inertia that is given is meant to be used. */
export function withInertia(properties: Patch<BodyProperties>): Patch<BodyProperties> {
  return properties.inertia === undefined ? properties : { customInertia: true, ...properties };
}

/** @internal Changes an rtk_body_def that holds its defaults. */
export function writeBody(m: Module, def: Address, options: BodyOptions): void {
  const { id, position, rotation, velocity, spin, asleep, ...rest } = options;
  const properties = withInertia(rest);
  const pose = { position, rotation };
  BodyDef.write(m, def, { id, properties, pose, velocity, spin, asleep }, 'body');
}

/** @internal */
export function putBody(m: Module, options: BodyOptions): Address {
  const def = m.take(BodyDef.size);
  m.c.body_defaults(def);
  writeBody(m, def, options);
  return def;
}
