import type { Baked } from '../engine/baked.ts';
import { RetickError } from '../error.ts';
import { Status } from '../generated/enums.ts';
import { type Address, type Functions, HOOKS, type Hooks } from '../generated/functions.ts';
import { Error as ErrorStruct } from '../generated/structs.ts';
import { Handle } from './handle.ts';
import * as values from './values.ts';

/** What the files in glue/ export besides the library's own functions. */
interface Glue {
  memory: WebAssembly.Memory;
  hook_address: (index: number) => Address;
  allocate: (size: number) => Address;
  release: (memory: Address) => void;
  stack_position: () => Address;
  multiply: (a: number, b: number) => number;
  divide: (a: number, b: number) => number;
  square_root: (value: number) => number;
  instances: (query: Address, instances: Address, capacity: number, count: Address) => number;
  match_create: (scene: Address, world: Address, state: Address, error: Address) => number;
  match_script: (seed: number, seat: number, frame: Address, stick: Address) => void;
}

export type Exports = Functions & Glue;

/** A C struct, as generated/structs.ts describes each. */
export interface Readable<T> {
  readonly size: number;
  create(): T;
  read(module: Module, at: Address, out: T): T;
}

export interface Writable<Given> {
  readonly size: number;
  write(module: Module, at: Address, value: Given, name: string): void;
}

type Hook = (...words: number[]) => number | undefined;

const SCRATCH_BYTES = 64 * 1024;
const MAX_BYTES = 2 ** 31 - 1;
const SERIALS = 2 ** 30;
const OK = 0;

/**
 * One instance of the WebAssembly module: its memory, and the calls both ways.
 *
 * The arguments and results of a call lie in scratch memory. Every call starts with begin(), which
 * takes back what the last one used. A callback gets scratch above that of the call that led to it.
 *
 * An exception must not unwind through C, so one from a callback is kept until check().
 */
export class Module {
  readonly c: Exports;

  /** The serial number of the callback that is running, or 0. */
  callback = 0;

  /** The world whose tick is running, or 0. */
  ticking: Address = 0;

  /** The world that is being drawn, or 0. */
  drawing: Address = 0;

  /** The clock of the update that is running. */
  now: number | undefined;

  /** Gives the object for geometry that the library lends. */
  readonly baked: (address: Address) => Baked | undefined;

  #bytes = new Uint8Array();
  #view: DataView = new DataView(new ArrayBuffer(0));

  #floor: Address;
  #top: Address;
  readonly #ceiling: Address;
  readonly #spilled: Address[] = []; // what did not fit the scratch
  #spilledFloor = 0;

  readonly #listeners = new Map<number, Partial<Hooks>>();
  #lastListener = 0;
  #lastCallback = 0;
  #deferred: { exception: unknown } | undefined;
  #broken = false;

  constructor(c: Exports, baked: (module: Module, address: Address) => Baked | undefined) {
    this.c = c;
    this.baked = (address) => baked(this, address);
    this.#floor = this.#top = this.allocate(SCRATCH_BYTES);
    this.#ceiling = this.#floor + SCRATCH_BYTES;
  }

  // Memory moves when it grows, which empties its views. So keep neither of these across a call.

  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) {
      this.#follow();
    }
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) {
      this.#follow();
    }
    return this.#view;
  }

  #follow(): void {
    this.#bytes = new Uint8Array(this.c.memory.buffer);
    this.#view = new DataView(this.c.memory.buffer);
  }

  /** Zeroed memory, which lasts until c.release(). */
  allocate(size: number): Address {
    const address = size <= MAX_BYTES ? this.c.allocate(size) : 0;
    if (address === 0) {
      throw this.error('noMemory');
    }
    return address;
  }

  begin(): this {
    if (this.#broken) {
      throw new RetickError('badState', 'the stack overflowed inside Retick: load() it again');
    }
    this.#top = this.#floor;
    if (this.#spilled.length > this.#spilledFloor) {
      this.#spilled.splice(this.#spilledFloor).forEach((address) => this.c.release(address));
    }
    return this;
  }

  // Arguments. Each of these returns the address of some scratch.

  take(size: number): Address {
    if (size > this.#ceiling - this.#top) {
      const address = this.allocate(size);
      this.#spilled.push(address);
      return address;
    }
    const address = this.#top;
    this.#top += (size + 7) & ~7;
    return address;
  }

  zeroed(size: number): Address {
    const at = this.take(size);
    const { bytes } = this;
    for (let i = 0; i < size; i++) {
      bytes[at + i] = 0;
    }
    return at;
  }

  /** A struct that has no defaults but zero. */
  put<Given>(struct: Writable<Given>, value: Given, name: string): Address {
    const at = this.zeroed(struct.size);
    struct.write(this, at, value, name);
    return at;
  }

  /** A struct that `defaults` fills in first. */
  define<Given>(
    struct: Writable<Given>, defaults: (result: Address) => void, value: Given, name: string,
  ): Address {
    const at = this.take(struct.size);
    defaults(at);
    struct.write(this, at, value, name);
    return at;
  }

  putAll<Given>(
    struct: Writable<Given>, items: readonly Given[], name: string,
    defaults?: (result: Address) => void,
  ): Address {
    const first = this.zeroed(struct.size * items.length);
    for (let i = 0; i < items.length; i++) {
      defaults?.(first + i * struct.size);
      struct.write(this, first + i * struct.size, items[i], name);
    }
    return first;
  }

  id(id: values.Id, name = 'id'): Address {
    const at = this.take(8);
    values.writeId(this.view, at, id, name);
    return at;
  }

  frame(frame: number): Address {
    const at = this.take(8);
    values.writeCount(this.view, at, frame, 'frame');
    return at;
  }

  bits(value: values.Bits, name: string): Address {
    const at = this.take(8);
    values.writeBits(this.view, at, value, name);
    return at;
  }

  wide(value: number, name: string): Address {
    const at = this.take(8);
    values.writeWide(this.view, at, value, name);
    return at;
  }

  instant(now: number): Address {
    const at = this.take(8);
    values.writeInstant(this.view, at, now);
    return at;
  }

  putBytes(data: ArrayBufferView): Address {
    const at = this.take(data.byteLength);
    this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), at);
    return at;
  }

  putText(text: string, name: string): Address {
    return this.putBytes(new TextEncoder().encode(`${values.needText(text, name)}\0`));
  }

  /** An rtk_error, for check(). */
  report(): Address {
    return this.zeroed(ErrorStruct.size);
  }

  addressOf(object: Handle | undefined, name: string): Address {
    if (object === undefined) {
      return 0;
    }
    if (!(object instanceof Handle) || object.module !== this) {
      throw new TypeError(`${name} must have been made by this Retick`);
    }
    return object.address;
  }

  // Results.

  get<T>(struct: Readable<T>, at: Address, out: T = struct.create()): T {
    return struct.read(this, at, out);
  }

  /** Uses the objects in `out` again. */
  getAll<T>(struct: Readable<T>, first: Address, count: number, out: T[] = []): T[] {
    for (let i = 0; i < count; i++) {
      out[i] = struct.read(this, first + i * struct.size, i < out.length ? out[i] : struct.create());
    }
    if (out.length > count) {
      out.length = count;
    }
    return out;
  }

  /** An unsigned number of 32 bits, or an address. */
  word(at: Address): number {
    return this.view.getUint32(at, true);
  }

  setWord(at: Address, word: number): void {
    this.view.setUint32(at, word, true);
  }

  copyOf(at: Address, size: number): Uint8Array {
    return this.bytes.slice(at, at + size);
  }

  copy(to: Address, from: Address, size: number): void {
    this.bytes.copyWithin(to, from, from + size);
  }

  text(at: Address): string {
    return new TextDecoder().decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  // Failures.

  error(status: Status): RetickError {
    return new RetickError(status, this.text(this.c.status_message(Status.code(status, 'status'))));
  }

  /** Ends a call: throws what a callback threw, or else for a status that is a failure. */
  check(status: number, report: Address = 0): void {
    if (status !== OK || this.#deferred !== undefined) {
      this.#fail(status, report);
    }
  }

  /** The same for a call that may fail in one way as a matter of course. False if it did. */
  checkUnless(expected: Status, status: number, report: Address = 0): boolean {
    const isExpected = status !== OK && Status.name(status) === expected;
    this.check(isExpected ? OK : status, report);
    return !isExpected;
  }

  #fail(code: number, report: Address): never {
    const deferred = this.#deferred;
    this.#deferred = undefined;
    if (deferred !== undefined) {
      throw deferred.exception;
    }
    const status = Status.name(code);
    const details = report === 0 ? undefined : this.get(ErrorStruct, report);
    throw details?.status === status ? new RetickError(status, details.message) : this.error(status);
  }

  /** Keeps the first exception of a callback for check(). */
  defer(exception: unknown): void {
    this.#deferred ??= { exception };
  }

  // Callbacks.

  /** Returns the `user` pointer by which the library's calls reach these functions. */
  listen(hooks: Partial<Hooks>): number {
    this.#listeners.set(++this.#lastListener, hooks);
    return this.#lastListener;
  }

  forget(user: number): void {
    this.#listeners.delete(user);
  }

  /** Points the member of a struct at the function that calls a hook. */
  setHook(at: Address, hook: keyof Hooks): void {
    this.setWord(at, this.c.hook_address(HOOKS.indexOf(hook)));
  }

  /** Runs a game's function with no more rights than a callback has. */
  asCallback<T>(run: () => T): T {
    const { callback } = this;
    this.#enterCallback();
    try {
      return run();
    } finally {
      this.callback = callback;
    }
  }

  #enterCallback(): void {
    this.callback = this.#lastCallback = (this.#lastCallback % (SERIALS - 1)) + 1;
  }

  /** The module's one import. A hook that throws answers 0. */
  readonly dispatch = (
    user: number, index: number, a: number, b: number, c: number, d: number, e: number, f: number,
  ): number => {
    const { callback } = this;
    const floor = this.#floor;
    const spilledFloor = this.#spilledFloor;
    const earlier = this.#deferred;
    const stack = this.c.stack_position();
    this.#enterCallback();
    this.#floor = this.#top;
    this.#spilledFloor = this.#spilled.length;
    this.#deferred = undefined;
    try {
      const hooks = this.#listeners.get(user) as Record<string, Hook>;
      return hooks[HOOKS[index]](a, b, c, d, e, f) ?? 0;
    } catch (exception) {
      this.defer(exception);
      return 0;
    } finally {
      // Only a stack overflow leaves C by another way than returning.
      this.#broken ||= this.c.stack_position() !== stack;
      this.#deferred = earlier ?? this.#deferred;
      this.#top = this.#floor;
      this.#floor = floor;
      this.#spilledFloor = spilledFloor;
      this.callback = callback;
    }
  };
}
