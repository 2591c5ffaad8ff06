import type { Later } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import type { Patch } from '../boundary/values.ts';
import { World, createWorld } from '../engine/world.ts';
import { RetickError } from '../error.ts';
import type { Address } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import { Loan, type StructType, createLive } from './live.ts';

/** Builds the level, and fills in the state for frame 0. A client gets both from its host. */
export type Setup<State> = (world: World, state: State) => void;

/** A game's rules, from defineGame() or from retick.rules(). */
export interface Game<State = unknown, Input = unknown> {
  readonly seats: number;

  /** Never set. It lets TypeScript infer the two types. */
  readonly types?: { state: State; input: Input };

  /** @internal */
  rulesIn(module: Module): Rules<State, Input>;
}

/** What a timeline or a host starts from. */
export interface StartOptions<State, Input> {
  game?: Game<State, Input>;

  /** A world to borrow, or the settings of a new one. */
  world?: World | Patch<structs.WorldSettings>;

  /** The members that do not start at zero. The game's `setup` runs afterwards. */
  state?: Patch<State>;
}

interface Parts<State> {
  game: Address; // an rtk_game
  sharing: Address; // an rtk_sharing
  state: StructType;
  input: StructType;
  setup?(world: World, state: State): void;
}

/** A game as one instance of the module holds it, for as long as that lasts. */
export class Rules<State, Input> implements Game<State, Input> {
  readonly seats: number;
  declare readonly types?: { state: State; input: Input };

  /** @internal */
  readonly parts: Parts<State>;

  readonly #module: Module;

  /** @internal */
  constructor(module: Module, parts: Parts<State>) {
    this.#module = module;
    this.parts = parts;
    this.seats = module.word(parts.game + structs.Game.offsets.seats);
  }

  /** A zeroed input, for a function in C to fill in. */
  createInput(): Input {
    return createLive(this.#module, this.parts.input, 'input') as Input;
  }

  /** A zeroed state, likewise. */
  createState(): State {
    return createLive(this.#module, this.parts.state, 'state') as State;
  }

  /** @internal */
  rulesIn(module: Module): this {
    if (module !== this.#module) {
      throw new TypeError('the game must have been made by this Retick');
    }
    return this;
  }

  /** @internal Copies the game into a definition, and its sharing if that has a place for it. */
  writeTo(def: Address, offsets: { game: number; sharing?: number }): void {
    this.#module.copy(def + offsets.game, this.parts.game, structs.Game.size);
    if (offsets.sharing !== undefined) {
      this.#module.copy(def + offsets.sharing, this.parts.sharing, structs.Sharing.size);
    }
  }

  /** @internal In scratch memory. What is not given is zero. */
  putInput(input: Patch<Input>): Address {
    const at = this.#module.zeroed(this.parts.input.size);
    this.parts.input.assign(this.#module, at, input, 'input');
    return at;
  }

  /** @internal Likewise, or null. */
  putState(state: Patch<State> | undefined): Address {
    if (state === undefined) {
      return 0;
    }
    const at = this.#module.zeroed(this.parts.state.size);
    this.parts.state.assign(this.#module, at, state, 'state');
    return at;
  }

  /** @internal Makes the world and the state of frame 0, which only the tick may change after. */
  start(options: StartOptions<State, Input>, later: Later): { world: World; state: Address } {
    const module = this.#module;
    const world = worldToStart(module, options.world, later);
    const state = module.allocate(this.parts.state.size);
    later(() => module.c.release(state));
    this.parts.state.assign(module, state, options.state ?? {}, 'state');
    const loan = new Loan<State>(module, this.parts.state, 'state');
    try {
      this.parts.setup?.(world, loan.at(state, true));
    } finally {
      loan.end();
    }
    world.isGoverned = true;
    later(() => (world.isGoverned = false));
    return { world, state };
  }
}

function worldToStart(
  module: Module, given: World | Patch<structs.WorldSettings> | undefined, later: Later,
): World {
  if (!(given instanceof World)) {
    const world = createWorld(module, given);
    later(() => world.release());
    return world;
  }
  module.addressOf(given, 'world');
  if (given.isGoverned) {
    throw new RetickError('badState', 'the world already has a timeline');
  }
  return given;
}
