// A game's state and input are C structs in the module's memory, where Retick hashes them and rolls
// them back. JavaScript sees them through live objects, whose members read and write that memory.

import type { Module, Writable } from '../boundary/module.ts';
import { label, needKeys, needObject, show } from '../boundary/values.ts';
import { RetickError } from '../error.ts';
import type { FieldKind } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { Fine3, FineQuat, Quat, Vec3, Wide3 } from '../generated/structs.ts';

/** How one type lies in memory. */
export interface Layout {
  readonly kind: FieldKind;
  readonly size: number;
  readonly alignment: number;
}

export interface Scalar extends Layout {
  read: (view: DataView, at: Address) => unknown;
  write: (view: DataView, at: Address, value: never, owner: string, key?: string) => void;
}

export type Type = Scalar | StructType | ArrayType;

export interface Member {
  readonly key: string;
  readonly offset: number;
  readonly type: Type;
}

/** Where a struct lies now. A callback's state is lent, and lies elsewhere each time. */
export class Region {
  readonly module: Module;
  readonly name: string;
  address: Address = 0;
  isWritable = false;

  constructor(module: Module, name: string) {
    this.module = module;
    this.name = name;
  }

  get readable(): Address {
    if (this.address === 0) {
      throw new RetickError('badState', `this ${this.name} was only lent, and is gone`);
    }
    return this.address;
  }

  get writable(): Address {
    if (!this.isWritable && this.address !== 0) {
      throw new RetickError('badState', `this ${this.name} may only be read here`);
    }
    return this.readable;
  }
}

/** What a live struct keeps to itself. */
export interface Place {
  readonly region: Region;
  readonly offset: number;
  readonly name: string;
  readonly type: StructType;
  readonly children: unknown[];
}

export const PLACE = Symbol('place');

export class Live {
  /** @internal */
  declare readonly [PLACE]: Place;

  /** @internal */
  constructor(place: Place) {
    Object.defineProperty(this, PLACE, { value: place });
    Object.defineProperties(this, place.type.accessors);
    Object.preventExtensions(this);
  }

  /** @internal Has Node's console show the values. */
  [Symbol.for('nodejs.util.inspect.custom')](): unknown {
    return structuredClone(this);
  }
}

function isScalar(type: Type): type is Scalar {
  return 'read' in type;
}

/** Copies a plain value, or another live one, into memory. */
function assign(
  module: Module, at: Address, type: Type, value: unknown, owner: string, key?: string,
): void {
  if (isScalar(type)) {
    type.write(module.view, at, value as never, owner, key);
  } else {
    type.assign(module, at, value, key ?? owner);
  }
}

/** Builds the new value aside, since it may be made of live parts of the old one. */
function replace(
  module: Module, at: Address, type: StructType | ArrayType, value: unknown, name: string,
): void {
  const draft = module.begin().take(type.size);
  module.copy(draft, at, type.size);
  type.assign(module, draft, value, name);
  module.copy(at, draft, type.size);
}

function scalarAccessor({ key, offset }: Member, { read, write }: Scalar): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Live) {
      const place = this[PLACE];
      return read(place.region.module.view, place.region.readable + place.offset + offset);
    },
    set(this: Live, value: never) {
      const place = this[PLACE];
      const at = place.region.writable + place.offset + offset;
      write(place.region.module.view, at, value, place.name, key);
    },
  };
}

function compoundAccessor(
  { key, offset }: Member, type: StructType | ArrayType, index: number,
): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: Live) {
      const place = this[PLACE];
      return (place.children[index] ??=
        type.open(place.region, place.offset + offset, label(place.name, key)));
    },
    set(this: Live, value: unknown) {
      const place = this[PLACE];
      replace(place.region.module, place.region.writable + place.offset + offset, type, value, key);
    },
  };
}

const VECTORS: Partial<Record<FieldKind, Writable<never>>> =
  { vec3: Vec3, wide3: Wide3, fine3: Fine3, quat: Quat, fineQuat: FineQuat };

export class StructType implements Layout {
  readonly kind: FieldKind;
  readonly size: number;
  readonly alignment: number;
  readonly members: readonly Member[];
  readonly accessors: PropertyDescriptorMap = {};
  readonly #keys: readonly string[];
  readonly #Class: typeof Live;

  /** A kind other than 'struct' is one value, such as a vector, all of which must be given. */
  constructor({ kind, size, alignment }: Layout, members: readonly Member[], Base = Live) {
    this.kind = kind;
    this.size = size;
    this.alignment = alignment;
    this.members = members;
    this.#keys = members.map(({ key }) => key);
    this.#Class = class extends Base {}; // a class each keeps an engine's look-ups fast
    members.forEach((member, index) => {
      this.accessors[member.key] = isScalar(member.type)
        ? scalarAccessor(member, member.type)
        : compoundAccessor(member, member.type, index);
    });
  }

  open(region: Region, offset = 0, name = region.name): unknown {
    return new this.#Class({ region, offset, name, type: this, children: [] });
  }

  assign(module: Module, at: Address, value: unknown, name: string): void {
    const vector = VECTORS[this.kind];
    if (vector !== undefined) {
      vector.write(module, at, value as never, name);
      return;
    }
    const given = value as Record<string, unknown>;
    const isWhole = this.kind !== 'struct';
    if (isWhole) {
      needObject(given, name);
    } else {
      needKeys(given, this.#keys, name);
    }
    for (let i = 0; i < this.members.length; i++) {
      const { key, offset, type } = this.members[i];
      if (isWhole || given[key] !== undefined) {
        assign(module, at + offset, type, given[key], name, key);
      }
    }
  }
}

export class ArrayType implements Layout {
  readonly kind: FieldKind;
  readonly size: number;
  readonly alignment: number;
  readonly element: Scalar | StructType;
  readonly length: number;

  constructor(element: Scalar | StructType, length: number, kind = element.kind) {
    this.kind = kind;
    this.size = element.size * length;
    this.alignment = element.alignment;
    this.element = element;
    this.length = length;
  }

  /** A true array, whose length cannot change. */
  open(region: Region, offset: number, name: string): unknown {
    const array: unknown[] = [];
    for (let i = 0; i < this.length; i++) {
      const at = offset + i * this.element.size;
      Object.defineProperty(array, i, this.#accessor(region, at, `${name}[${i}]`));
    }
    // These two would overwrite elements that they still have to read, so they work on a copy.
    for (const method of ['sort', 'reverse'] as const) {
      const value = (compare?: (a: unknown, b: unknown) => number) => {
        const ordered = [...array][method](compare);
        replace(region.module, region.writable + offset, this, ordered, name);
        return array;
      };
      Object.defineProperty(array, method, { value });
    }
    return Object.freeze(array);
  }

  #accessor(region: Region, offset: number, name: string): PropertyDescriptor {
    const { element } = this;
    if (isScalar(element)) {
      return {
        enumerable: true,
        get: () => element.read(region.module.view, region.readable + offset),
        set: (value: never) => element.write(region.module.view, region.writable + offset, value, name),
      };
    }
    let child: unknown;
    return {
      enumerable: true,
      get: () => (child ??= element.open(region, offset, name)),
      set: (value) => replace(region.module, region.writable + offset, element, value, name),
    };
  }

  assign(module: Module, at: Address, value: unknown, name: string): void {
    needObject(value, name);
    const items = value as ArrayLike<unknown>;
    if (items.length !== this.length) {
      throw new RangeError(`${name} must have ${this.length} items, not ${items.length}`);
    }
    for (let i = 0; i < this.length; i++) {
      assign(module, at + i * this.element.size, this.element, items[i], name);
    }
  }
}

/** A live struct, and the means to point it somewhere. */
export class Loan<T> {
  readonly region: Region;
  readonly value: T;

  constructor(module: Module, type: StructType, name: string) {
    this.region = new Region(module, name);
    this.value = type.open(this.region) as T;
  }

  at(address: Address, isWritable = false): T {
    this.region.address = address;
    this.region.isWritable = isWritable;
    return this.value;
  }

  end(): void {
    this.region.address = 0;
  }
}

const abandoned = /* @__PURE__ */ new FinalizationRegistry<[Module, Address]>(([module, at]) =>
  module.c.release(at));

/** A zeroed struct in memory of its own, which is freed after the garbage collector takes it. */
export function createLive(module: Module, type: StructType, name: string): unknown {
  const loan = new Loan(module, type, name);
  const address = module.allocate(type.size);
  abandoned.register(loan.region, [module, address]);
  return loan.at(address, true);
}

export function addressOfLive(module: Module, value: unknown): Address {
  if (!(value instanceof Live)) {
    throw new TypeError(`C cannot take ${show(value)}: put it in a retick.createStruct()`);
  }
  const { region, offset } = value[PLACE];
  if (region.module !== module) {
    throw new TypeError(`this ${region.name} is of another Retick`);
  }
  return region.readable + offset;
}
