// A schema names the members of a struct and their types. It is laid out as C would lay it out.

import * as values from '../boundary/values.ts';
import type { FieldKind } from '../generated/enums.ts';
import type { Pose, Quat, Vec3 } from '../generated/structs.ts';
import { RANDOM, type RandomStream } from '../maths/random.ts';
import { ArrayType, type Member, type Scalar, StructType, type Type } from './live.ts';

/** The name of each type in a schema, and how JavaScript sees it. */
export interface FieldValues {
  bool: boolean;
  u8: number;
  u16: number;
  u32: number;
  u64: bigint;
  i8: number;
  i16: number;
  i32: number;
  i64: bigint;
  id: values.Id;
  fix: number;
  wide: number;
  vec3: Vec3;
  wide3: Vec3;
  fine3: Vec3;
  quat: Quat;
  fineQuat: Quat;
  pose: Pose;
  random: RandomStream;
}

export interface Schema {
  readonly [member: string]: keyof FieldValues | Schema | ArrayOf<keyof FieldValues | Schema>;
}

export class ArrayOf<Element> {
  /** @internal */
  readonly kind: 'bytes' | undefined;
  readonly element: Element;
  readonly length: number;

  /** @internal */
  constructor(element: Element, length: number, kind?: 'bytes') {
    this.element = element;
    this.length = values.integer(length, 1, 2 ** 24, 'length');
    this.kind = kind;
  }
}

/** An array of a fixed length, for a schema. */
export function arrayOf<const Element extends keyof FieldValues | Schema>(
  element: Element, length: number,
): ArrayOf<Element> {
  return new ArrayOf(element, length);
}

/** A run of plain bytes, for a schema: the twin of RTK_BYTES_FIELD(). */
export function bytes(length: number): ArrayOf<'u8'> {
  return new ArrayOf('u8', length, 'bytes');
}

/** The type of the values that a schema describes. */
export type ValueOf<T> = T extends keyof FieldValues
  ? FieldValues[T]
  : T extends ArrayOf<infer Element>
    ? ValueOf<Element>[]
    : { -readonly [Key in keyof T]: ValueOf<T[Key]> };

function scalar(kind: FieldKind, size: number, read: Scalar['read'], write: Scalar['write']): Scalar {
  return { kind, size, alignment: size, read, write };
}

const roundUp = (size: number, alignment: number) => Math.ceil(size / alignment) * alignment;

function struct(entries: [string, Type][], kind: FieldKind = 'struct'): StructType {
  const members: Member[] = [];
  let size = 0;
  let alignment = 1;
  for (const [key, type] of entries) {
    const offset = roundUp(size, type.alignment);
    members.push({ key, offset, type });
    size = offset + type.size;
    alignment = Math.max(alignment, type.alignment);
  }
  return new StructType({ kind, size: roundUp(size, alignment), alignment }, members);
}

function vector(kind: FieldKind, axes: string, component: Scalar): StructType {
  return struct(Array.from(axes, (axis) => [axis, component]), kind);
}

const FIX = scalar('fix16', 4, values.readFix, values.writeFix);
const WIDE = scalar('wide', 8, values.readWide, values.writeWide);
const VEC3 = vector('vec3', 'xyz', FIX);
const QUAT = vector('quat', 'xyzw', FIX);

/** @internal */
export const TYPES: Record<keyof FieldValues, Scalar | StructType> = {
  bool: scalar('bool', 1, values.readBool, values.writeBool),
  u8: scalar('u8', 1, values.readU8, values.writeU8),
  u16: scalar('u16', 2, values.readU16, values.writeU16),
  u32: scalar('u32', 4, values.readU32, values.writeU32),
  u64: scalar('u64', 8, values.readU64, values.writeBits),
  i8: scalar('i8', 1, values.readI8, values.writeI8),
  i16: scalar('i16', 2, values.readI16, values.writeI16),
  i32: scalar('i32', 4, values.readI32, values.writeI32),
  i64: scalar('i64', 8, values.readI64, values.writeI64),
  id: scalar('id', 8, values.readId, values.writeId),
  fix: FIX,
  wide: WIDE,
  vec3: VEC3,
  wide3: vector('wide3', 'xyz', WIDE),
  fine3: vector('fine3', 'xyz', scalar('i64', 8, values.readFine, values.writeFine)),
  quat: QUAT,
  fineQuat: vector('fineQuat', 'xyzw', scalar('i32', 4, values.readFineUnit, values.writeFineUnit)),
  pose: struct([['position', VEC3], ['rotation', QUAT]]),
  random: RANDOM,
};

function elementType(field: Schema[string], name: string): Scalar | StructType {
  if (field instanceof ArrayOf) {
    throw new TypeError(`${name} is an array of arrays: put the inner one in a struct`);
  }
  if (typeof field !== 'string') {
    return layOut(field, name);
  }
  if (!Object.hasOwn(TYPES, field)) {
    const choices = Object.keys(TYPES).join(', ');
    throw new TypeError(`${name} has the type '${field}', which is none of ${choices}`);
  }
  return TYPES[field];
}

/** @internal */
export function layOut(schema: Schema, name: string): StructType {
  values.needObject(schema, name);
  return struct(Object.entries(schema).map(([key, field]) => {
    const path = values.label(name, key);
    return [key, field instanceof ArrayOf
      ? new ArrayType(elementType(field.element, path), field.length, field.kind)
      : elementType(field, path)];
  }));
}
