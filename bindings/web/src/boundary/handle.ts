import { RetickError } from '../error.ts';
import type { Address } from '../generated/functions.ts';
import type { Module } from './module.ts';

/**
 * Something in the module's memory, which the garbage collector cannot free. Using it after it is
 * destroyed throws.
 */
export class Handle {
  /** @internal */
  readonly module: Module;

  #address: Address;
  readonly #noun: string;
  readonly #free: ((address: Address) => void) | undefined;
  readonly #birth: number;
  readonly #dependants = new Set<Handle>();
  readonly #cleanups: (() => void)[] = [];

  /** @internal Without `free` it is only lent, and lasts as long as what it depends on. */
  constructor(module: Module, address: Address, noun: string, free?: (address: Address) => void) {
    this.module = module;
    this.#address = address;
    this.#noun = noun;
    this.#free = free;
    this.#birth = module.callback;
  }

  /** Frees it, and first whatever depends on it. Doing so again does nothing. */
  destroy(): void {
    if (this.#address === 0) {
      return;
    }
    if (this.isLent) {
      throw new RetickError('badState', `this ${this.#noun} is only lent: destroy what it is from`);
    }
    this.refuseInCallback();
    this.release();
    this.module.check(0);
  }

  get destroyed(): boolean {
    return this.#address === 0;
  }

  /** @internal */
  get isLent(): boolean {
    return this.#free === undefined;
  }

  /** @internal */
  get address(): Address {
    if (this.#address === 0) {
      throw new RetickError('badState', this.isLent
        ? `this ${this.#noun} was only lent, and is gone`
        : `the ${this.#noun} has been destroyed`);
    }
    return this.#address;
  }

  /** @internal For a call that runs or rearranges it, which the library may be in the midst of. */
  get exclusive(): Address {
    this.refuseInCallback();
    return this.address;
  }

  /** @internal */
  refuseInCallback(): void {
    if (this.module.callback !== 0 && this.module.callback !== this.#birth) {
      throw new RetickError('badState', `a callback cannot do this to a ${this.#noun}`);
    }
  }

  /** @internal Lends another thing, or with 0 none. Returns the one before. */
  lend(address: Address): Address {
    const before = this.#address;
    this.#address = address;
    return before;
  }

  /** @internal Has the dependant go before this does. */
  adopt<T extends Handle>(dependant: T): T {
    this.#dependants.add(dependant);
    dependant.afterRelease(() => this.#dependants.delete(dependant));
    return dependant;
  }

  /** @internal */
  afterRelease(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  /** @internal */
  release(): void {
    const address = this.lend(0);
    if (address === 0) {
      return;
    }
    [...this.#dependants].reverse().forEach((dependant) => dependant.release());
    this.#free?.(address);
    this.#cleanups.splice(0).reverse().forEach((cleanup) => cleanup());
  }
}

/** Notes how to give back something that the making of a handle took. */
export type Later = (cleanup: () => void) => void;

/** Makes a handle in steps. What they take is given back with it, or at once if one throws. */
export function construct<T extends Handle>(make: (later: Later) => T): T {
  const cleanups: (() => void)[] = [];
  try {
    const made = make((cleanup) => cleanups.push(cleanup));
    cleanups.forEach((cleanup) => made.afterRelease(cleanup));
    return made;
  } catch (error) {
    cleanups.reverse().forEach((cleanup) => cleanup());
    throw error;
  }
}
