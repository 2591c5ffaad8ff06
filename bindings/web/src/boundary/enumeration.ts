import { label, show } from './values.ts';

/** Translates between the values of a C enum and their names. */
export class Enumeration<Name extends string> {
  readonly first: Name;
  readonly #codes: Map<string, number>;
  readonly #names = new Map<number, Name>();

  constructor(codes: Record<Name, number>) {
    const names = Object.keys(codes) as Name[];
    this.first = names[0];
    this.#codes = new Map(Object.entries(codes));
    for (const name of names) {
      this.#names.set(codes[name], name);
    }
  }

  code(name: Name, owner: string, member?: string): number {
    const code = this.#codes.get(name);
    if (code === undefined) {
      const choices = [...this.#codes.keys()].map(show).join(', ');
      throw new RangeError(`${label(owner, member)} must be one of ${choices}, not ${show(name)}`);
    }
    return code;
  }

  name(code: number): Name {
    const name = this.#names.get(code);
    if (name === undefined) {
      throw new RangeError(`${code} is none of ${[...this.#codes.keys()].join(', ')}`);
    }
    return name;
  }

  /** A set of values, as one bit for each. */
  mask(names: readonly Name[], owner: string): number {
    return names.reduce((bits, name) => bits | (1 << this.code(name, owner)), 0);
  }
}
