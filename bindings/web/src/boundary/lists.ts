// The two ways in which the library gives a list.

import type { Address } from '../generated/functions.ts';
import type { Module, Readable } from './module.ts';
import { type Id, readId } from './values.ts';

export const IdItem: Readable<Id> = {
  size: 8,
  create: () => 0,
  read: (module, at) => readId(module.view, at),
};

const FIRST_CAPACITY = 64;

/**
 * For a call that takes a capacity, and counts all the items whether or not they fit:
 *
 *     do { call(list.items, list.capacity, list.count); } while (list.outgrown());
 */
export class Listing<T> {
  items: Address = 0;
  capacity = 0;
  count: Address = 0;

  readonly #module: Module;
  readonly #struct: Readable<T>;

  constructor(module: Module, struct: Readable<T>) {
    this.#module = module;
    this.#struct = struct;
  }

  start(): this {
    this.count = this.#module.take(4);
    this.#reserve(FIRST_CAPACITY);
    return this;
  }

  /** Whether the call must be made again. */
  outgrown(): boolean {
    const found = this.#module.word(this.count);
    if (found <= this.capacity) {
      return false;
    }
    this.#reserve(found);
    return true;
  }

  read(out?: T[]): T[] {
    return this.#module.getAll(this.#struct, this.items, this.#module.word(this.count), out);
  }

  #reserve(capacity: number): void {
    this.items = this.#module.take(capacity * this.#struct.size);
    this.capacity = capacity;
  }
}

// Shortening an array frees its storage, so each short length has an array of its own.
const SHORT_LENGTHS = 256;

/** For a list that is read every frame. Its array and objects are used again, to make no garbage. */
export class Recycler<T> {
  readonly #struct: Readable<T>;
  readonly #pool: T[] = [];
  readonly #arrays = new Array<T[] | undefined>(SHORT_LENGTHS + 1).fill(undefined);

  constructor(struct: Readable<T>) {
    this.#struct = struct;
  }

  read(module: Module, first: Address, count: number): readonly T[] {
    const struct = this.#struct;
    const list = (this.#arrays[Math.min(count, SHORT_LENGTHS)] ??= []);
    while (this.#pool.length < count) {
      this.#pool.push(struct.create());
    }
    for (let i = 0; i < count; i++) {
      list[i] = struct.read(module, first + i * struct.size, this.#pool[i]);
    }
    if (list.length > count) {
      list.length = count;
    }
    return list;
  }
}
