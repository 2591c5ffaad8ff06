import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, flag, i32, readI32, u32 } from '../boundary/values.ts';
import { Combine } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { MaterialPair, Surface } from '../generated/structs.ts';
import type { Bodies } from './bodies.ts';

/** What a game can say about contacts, as in retick/contact_rules.h. All of it rolls back. */
export class ContactRules {
  readonly #world: Bodies;
  readonly #module: Module;

  /** @internal */
  constructor(world: Bodies) {
    this.#world = world;
    this.#module = world.module;
  }

  /** A shape's material, its speed as a conveyor, and whether it is solid from one side only. */
  getSurface(id: Id, shape = 0, out?: Surface): Surface {
    return this.#module.get(Surface, this.#surface(id, shape), out);
  }

  /** To give a `solidSide` is to make it one-way. */
  setSurface(id: Id, shape: number, changes: Patch<Surface>): void {
    const m = this.#module;
    const surface = this.#surface(id, shape);
    const all = changes.solidSide === undefined ? changes : { oneWay: true, ...changes };
    Surface.write(m, surface, all, 'surface');
    m.check(m.c.body_set_surface(this.#world.writable, m.id(id), shape, surface));
  }

  #surface(id: Id, shape: number): Address {
    const m = this.#module.begin();
    const surface = m.take(Surface.size);
    m.check(m.c.body_get_surface(this.#world.address, m.id(id), u32(shape, 'shape'), surface));
    return surface;
  }

  /** Sets what holds between two materials, in place of their shapes' own values. */
  setMaterialPair(pair: MaterialPair): void {
    const m = this.#module.begin();
    m.check(m.c.world_set_material_pair(this.#world.writable, m.put(MaterialPair, pair, 'pair')));
  }

  getMaterialPair(a: number, b: number): MaterialPair | undefined {
    const m = this.#module.begin();
    const pair = m.take(MaterialPair.size);
    const status = m.c.world_get_material_pair(this.#world.address, u32(a, 'a'), u32(b, 'b'), pair);
    return m.checkUnless('notFound', status) ? m.get(MaterialPair, pair) : undefined;
  }

  /** False if there was none. */
  removeMaterialPair(a: number, b: number): boolean {
    const m = this.#module.begin();
    const status = m.c.world_remove_material_pair(this.#world.writable, u32(a, 'a'), u32(b, 'b'));
    return m.checkUnless('notFound', status);
  }

  /** How materials that are not a pair combine. */
  setCombine(friction: Combine, restitution: Combine): void {
    const m = this.#module.begin();
    m.check(m.c.world_set_combine(this.#world.writable,
      Combine.code(friction, 'friction'), Combine.code(restitution, 'restitution')));
  }

  getCombine(): { friction: Combine; restitution: Combine } {
    const m = this.#module.begin();
    const friction = m.take(4);
    const restitution = m.take(4);
    m.c.world_get_combine(this.#world.address, friction, restitution);
    return {
      friction: Combine.name(m.word(friction)),
      restitution: Combine.name(m.word(restitution)),
    };
  }

  /** Lets two bodies pass through each other, or ends that. */
  setIgnored(a: Id, b: Id, ignored: boolean): void {
    const m = this.#module.begin();
    m.check(m.c.body_set_ignored(
      this.#world.writable, m.id(a, 'a'), m.id(b, 'b'), flag(ignored, 'ignored')));
  }

  ignores(a: Id, b: Id): boolean {
    const m = this.#module.begin();
    return m.c.body_ignores(this.#world.address, m.id(a, 'a'), m.id(b, 'b')) !== 0;
  }

  /** Of two dynamic bodies, the one of higher dominance pushes, and is not pushed. */
  setDominance(id: Id, dominance: number): void {
    const m = this.#module.begin();
    m.check(m.c.body_set_dominance(this.#world.writable, m.id(id), i32(dominance, 'dominance')));
  }

  getDominance(id: Id): number {
    const m = this.#module.begin();
    const dominance = m.take(4);
    m.check(m.c.body_get_dominance(this.#world.address, m.id(id), dominance));
    return readI32(m.view, dominance);
  }
}
