// Checks numbers on their way into the module, and reads them on their way out. WebAssembly would
// turn a wrong number into some other number without a word.
//
// A fixed-point value is a JavaScript number in its own units, such as 1.5 for a metre and a half,
// that is a whole number of its format's steps. A double holds it exactly, so nothing is rounded.

import { ID_COUNTER_BITS, MAX_SEATS } from '../generated/constants.ts';

/** Names a body or a joint, and may be kept in the game's state. 0 is none. */
export type Id = number;

/** Any 64 bits, such as a tag or a seed. They read as a number if that is exact. */
export type Bits = number | bigint;

type Whole = { x: number; y: number; z: number } | { destroy(): void } | ArrayLike<unknown>;

/** Some of the members of T. The others keep their defaults, or the values that they have. */
export type Patch<T> = T extends Whole
  ? T
  : T extends object
    ? { readonly [Key in keyof T]?: Patch<T[Key]> }
    : T;

export const FIX_ONE = 2 ** 16;
export const FIX_LIMIT = 2 ** 15;
const FINE_ONE = 2 ** 28;
const FINE_UNIT_ONE = 2 ** 30;
const WORD = 2 ** 32;

// An id has 16 bits for its creator and 48 for a counter. A number has room for 37 of those.
const ID_COUNTERS = 2 ** 37;
const ID_CREATOR_SHIFT = ID_COUNTER_BITS - 32;
const ID_COUNTER_HIGH_MASK = (1 << ID_CREATOR_SHIFT) - 1;

export function label(owner: string, member?: string): string {
  return member === undefined ? owner : `${owner}.${member}`;
}

export function show(value: unknown): string {
  if (typeof value === 'string') {
    return `'${value}'`;
  }
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function wrongType(value: unknown, wanted: string, owner: string, member?: string): TypeError {
  return new TypeError(`${label(owner, member)} must be ${wanted}, not ${show(value)}`);
}

export function needObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null) {
    throw wrongType(value, 'an object', name);
  }
}

export function needText(value: unknown, name: string): string {
  if (typeof value !== 'string') {
    throw wrongType(value, 'text', name);
  }
  return value;
}

/** A misspelt member would otherwise leave its default in force. */
export function needKeys(value: object, keys: readonly string[], name: string): void {
  needObject(value, name);
  for (const key in value) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name} has no member '${key}'. It has ${keys.join(', ')}`);
    }
  }
}

export function integer(
  value: number, least: number, most: number, owner: string, member?: string,
): number {
  if (Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  throw new RangeError(
    `${label(owner, member)} must be an integer from ${least} to ${most}, not ${show(value)}`);
}

export function u32(value: number, owner: string, member?: string): number {
  return integer(value, 0, WORD - 1, owner, member) | 0;
}

export function i32(value: number, owner: string, member?: string): number {
  return integer(value, -WORD / 2, WORD / 2 - 1, owner, member);
}

export function flag(value: boolean, owner: string, member?: string): number {
  if (typeof value !== 'boolean') {
    throw wrongType(value, 'true or false', owner, member);
  }
  return value ? 1 : 0;
}

function notFixed(value: number, one: number, most: number, owner: string, member?: string): Error {
  if (typeof value !== 'number') {
    return wrongType(value, 'a number', owner, member);
  }
  const name = label(owner, member);
  if (!(Math.abs(value) < most)) {
    return new RangeError(`${name} must lie between -${most} and ${most}, not ${value}`);
  }
  return new RangeError(
    `${name} is ${value}, which is not a multiple of 1/${one}. ` +
    'Round a constant with fx(), and multiply and divide with fx.mul() and fx.div()');
}

/** The bits of a fix16_t. */
export function fix(value: number, owner: string, member?: string): number {
  if (typeof value === 'number' && ((value * FIX_ONE) | 0) === value * FIX_ONE) {
    return (value * FIX_ONE) | 0;
  }
  throw notFixed(value, FIX_ONE, FIX_LIMIT, owner, member);
}

// What follows reads and writes memory. A writer names the value as `owner.member` in its errors.

type Writer<T> = (view: DataView, at: number, value: T, owner: string, member?: string) => void;

export const readBool = (view: DataView, at: number): boolean => view.getUint8(at) !== 0;
export const readU8 = (view: DataView, at: number): number => view.getUint8(at);
export const readI8 = (view: DataView, at: number): number => view.getInt8(at);
export const readU16 = (view: DataView, at: number): number => view.getUint16(at, true);
export const readI16 = (view: DataView, at: number): number => view.getInt16(at, true);
export const readU32 = (view: DataView, at: number): number => view.getUint32(at, true);
export const readI32 = (view: DataView, at: number): number => view.getInt32(at, true);
export const readU64 = (view: DataView, at: number): bigint => view.getBigUint64(at, true);
export const readI64 = (view: DataView, at: number): bigint => view.getBigInt64(at, true);
export const readFix = (view: DataView, at: number): number => view.getInt32(at, true) / FIX_ONE;
export const readWide = (view: DataView, at: number): number => readSigned(view, at) / FIX_ONE;
export const readFine = (view: DataView, at: number): number => readSigned(view, at) / FINE_ONE;

export function readFineUnit(view: DataView, at: number): number {
  return view.getInt32(at, true) / FINE_UNIT_ONE;
}

export function readSigned(view: DataView, at: number): number {
  return view.getInt32(at + 4, true) * WORD + view.getUint32(at, true);
}

// A small result takes the path on which it stays an integer, which an engine need not box.
function isSmall(view: DataView, at: number): boolean {
  return view.getInt32(at + 4, true) === 0 && view.getInt32(at, true) >= 0;
}

export function readCount(view: DataView, at: number): number {
  return isSmall(view, at) ? view.getInt32(at, true) : Number(readU64(view, at));
}

export function readBits(view: DataView, at: number): Bits {
  if (isSmall(view, at)) {
    return view.getInt32(at, true);
  }
  const value = view.getUint32(at + 4, true) * WORD + view.getUint32(at, true);
  return Number.isSafeInteger(value) ? value : readU64(view, at);
}

/** 16 hexadecimal digits, as the retick command prints them. */
export function readHash(view: DataView, at: number): string {
  return readU64(view, at).toString(16).padStart(16, '0');
}

export function readId(view: DataView, at: number): Id {
  if (isSmall(view, at)) {
    return view.getInt32(at, true);
  }
  const high = view.getUint32(at + 4, true);
  const counter = (high & ID_COUNTER_HIGH_MASK) * WORD + view.getUint32(at, true);
  if (counter >= ID_COUNTERS) {
    throw new RangeError(`the id ${readU64(view, at)} has a counter beyond 2^37`);
  }
  return (high >>> ID_CREATOR_SHIFT) * ID_COUNTERS + counter;
}

/** The id that a creator gives its `counter`th body or joint. The match is 0, and seat s is 1 + s. */
export function makeId(creator: number, counter: number): Id {
  const first = integer(creator, 0, 0xffff, 'creator') * ID_COUNTERS;
  return first + integer(counter, 1, ID_COUNTERS - 1, 'counter');
}

export function readSeats(view: DataView, at: number, out: number[]): number[] {
  let count = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    if ((view.getUint8(at + (seat >> 3)) >> (seat & 7)) & 1) {
      out[count++] = seat;
    }
  }
  if (out.length > count) {
    out.length = count;
  }
  return out;
}

export function readBytes(view: DataView, at: number, out: Uint8Array): Uint8Array {
  for (let i = 0; i < out.length; i++) {
    out[i] = view.getUint8(at + i);
  }
  return out;
}

export const writeBool: Writer<boolean> = (view, at, value, owner, member) =>
  view.setUint8(at, flag(value, owner, member));

export const writeU8: Writer<number> = (view, at, value, owner, member) =>
  view.setUint8(at, integer(value, 0, 0xff, owner, member));

export const writeI8: Writer<number> = (view, at, value, owner, member) =>
  view.setInt8(at, integer(value, -0x80, 0x7f, owner, member));

export const writeU16: Writer<number> = (view, at, value, owner, member) =>
  view.setUint16(at, integer(value, 0, 0xffff, owner, member), true);

export const writeI16: Writer<number> = (view, at, value, owner, member) =>
  view.setInt16(at, integer(value, -0x8000, 0x7fff, owner, member), true);

export const writeU32: Writer<number> = (view, at, value, owner, member) =>
  view.setUint32(at, u32(value, owner, member), true);

export const writeI32: Writer<number> = (view, at, value, owner, member) =>
  view.setInt32(at, i32(value, owner, member), true);

export const writeFix: Writer<number> = (view, at, value, owner, member) =>
  view.setInt32(at, fix(value, owner, member), true);

function writeWords(view: DataView, at: number, value: number): void {
  view.setInt32(at, value | 0, true);
  view.setInt32(at + 4, Math.floor(value / WORD), true);
}

export const writeWide: Writer<number> = (view, at, value, owner, member) => {
  if (typeof value !== 'number' || !Number.isSafeInteger(value * FIX_ONE)) {
    throw notFixed(value, FIX_ONE, 2 ** 53 / FIX_ONE, owner, member);
  }
  writeWords(view, at, value * FIX_ONE);
};

export const writeFine: Writer<number> = (view, at, value, owner, member) => {
  if (typeof value !== 'number' || !Number.isSafeInteger(value * FINE_ONE)) {
    throw notFixed(value, FINE_ONE, 2 ** 53 / FINE_ONE, owner, member);
  }
  writeWords(view, at, value * FINE_ONE);
};

export const writeFineUnit: Writer<number> = (view, at, value, owner, member) => {
  if (typeof value !== 'number' || ((value * FINE_UNIT_ONE) | 0) !== value * FINE_UNIT_ONE) {
    throw notFixed(value, FINE_UNIT_ONE, 2, owner, member);
  }
  view.setInt32(at, value * FINE_UNIT_ONE, true);
};

export const writeCount: Writer<number> = (view, at, value, owner, member) =>
  writeWords(view, at, integer(value, 0, Number.MAX_SAFE_INTEGER, owner, member));

export const writeSigned: Writer<number> = (view, at, value, owner, member) =>
  writeWords(view, at, integer(value, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, owner, member));

export const writeBits: Writer<Bits> = (view, at, value, owner, member) => {
  if (typeof value !== 'bigint') {
    writeCount(view, at, value, owner, member);
  } else if (BigInt.asUintN(64, value) === value) {
    view.setBigUint64(at, value, true);
  } else {
    throw new RangeError(`${label(owner, member)} must be from 0 to 2^64 - 1, not ${value}`);
  }
};

export const writeI64: Writer<bigint> = (view, at, value, owner, member) => {
  if (typeof value !== 'bigint' || BigInt.asIntN(64, value) !== value) {
    throw wrongType(value, 'a bigint of 64 bits', owner, member);
  }
  view.setBigInt64(at, value, true);
};

export const writeId: Writer<Id> = (view, at, value, owner, member) => {
  if (!Number.isSafeInteger(value) || value < 0) {
    throw wrongType(value, 'an id', owner, member);
  }
  const creator = Math.floor(value / ID_COUNTERS);
  const counterHigh = Math.floor((value - creator * ID_COUNTERS) / WORD);
  view.setInt32(at, value | 0, true);
  view.setInt32(at + 4, (creator << ID_CREATOR_SHIFT) | counterHigh, true);
};

export const writeSeats: Writer<readonly number[]> = (view, at, value, owner, member) => {
  const bitOf = (seat: number) => 1n << BigInt(integer(seat, 0, MAX_SEATS - 1, owner, member));
  view.setBigUint64(at, value.reduce((bits, seat) => bits | bitOf(seat), 0n), true);
};

/** Writes a clock's milliseconds as microseconds. A clock never reaches the simulation. */
export function writeInstant(view: DataView, at: number, now: number): void {
  if (typeof now !== 'number' || !(now >= 0 && now * 1000 <= Number.MAX_SAFE_INTEGER)) {
    throw wrongType(now, 'a time in milliseconds', 'now');
  }
  writeWords(view, at, Math.round(now * 1000));
}

export function writeBytes(
  view: DataView, at: number, length: number, value: Uint8Array, owner: string, member?: string,
): void {
  if (!(value instanceof Uint8Array) || value.length !== length) {
    throw wrongType(value, `a Uint8Array of ${length} bytes`, owner, member);
  }
  value.forEach((byte, i) => view.setUint8(at + i, byte));
}

export type Bytes = Uint8Array | ArrayBuffer;

export function toBytes(data: Bytes, name: string): Uint8Array {
  if (data instanceof Uint8Array) {
    return data;
  }
  if (data instanceof ArrayBuffer) {
    return new Uint8Array(data);
  }
  throw new TypeError(`${name} must be a Uint8Array or an ArrayBuffer`);
}

export function textOrBytes(data: Bytes | string, name: string): Uint8Array {
  return typeof data === 'string' ? new TextEncoder().encode(data) : toBytes(data, name);
}
