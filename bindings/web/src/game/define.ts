// Rules written in TypeScript.

import type { Module } from '../boundary/module.ts';
import { type Bits, type Id, needKeys, readId } from '../boundary/values.ts';
import { type World, lentWorld } from '../engine/world.ts';
import { RetickError } from '../error.ts';
import type { Address, Hooks } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import { writeTable } from './field-table.ts';
import { Frame } from './frame.ts';
import { Live, Loan, PLACE, type StructType, addressOfLive } from './live.ts';
import { type Game, Rules, type Setup } from './rules.ts';
import { type Schema, type ValueOf, layOut } from './schema.ts';

/**
 * It may run many times for one frame, so it must depend only on its arguments, and change nothing
 * but the world and the state. If it throws, the frame is undone whole.
 */
export type Tick<State, Input> = (world: World, state: State, frame: Frame<Input>) => unknown;

/** What of a game matters only online. Host and clients must give the same. */
export interface Sharing<State> {
  /** Any number that sums up options on which both sides must agree. */
  configuration?: Bits;

  /** The members of the state that survive host.replaceWorld(). */
  kept?: readonly (keyof State)[];

  /** In state mode, the members that every client is told. */
  shared?: readonly (keyof State)[];

  /** In state mode, a struct within the state that travels with each body, and where it is. */
  body?: { schema: Schema; find: (state: State, body: Id) => object | undefined };

  /** In state mode, clients get the world's seed, and so can foretell its draws. */
  shareSeed?: boolean;
}

export interface Callbacks<State, Input> {
  setup?: Setup<State>;

  /** Runs before each step of the physics. */
  tick?: Tick<State, Input>;

  /** Runs after each, and can read world.events(). */
  afterStep?: Tick<State, Input>;

  /** Turns a seat's last input into the guess at its next, which otherwise repeats it. */
  predict?: (input: Input, seat: number) => void;

  sharing?: Sharing<State>;
}

export interface GameDefinition<S extends Schema, I extends Schema>
  extends Callbacks<NoInfer<ValueOf<S>>, NoInfer<ValueOf<I>>> {
  /** Any number that tells this game and its version from others. */
  id?: Bits;

  /** How many players there is room for, up to 64. */
  seats: number;

  /** All that the game remembers besides the world. */
  state?: S;

  /** What one player gives each frame. */
  input?: I;
}

const KEYS = ['id', 'seats', 'state', 'input', 'setup', 'tick', 'afterStep', 'predict', 'sharing'];

/** Answers the library's calls, and lends its pointers to the game as objects. */
class Runner<State, Input> implements Partial<Hooks> {
  readonly #module: Module;
  readonly #game: Callbacks<State, Input>;
  readonly #world: World;
  readonly #state: Loan<State>;
  readonly #frame: Frame<Input>;
  readonly #guess: Loan<Input>;
  readonly #searched: Loan<State>;
  readonly #bodySize: number;

  constructor(module: Module, game: Callbacks<State, Input>, state: StructType, input: StructType) {
    this.#module = module;
    this.#game = game;
    this.#world = lentWorld(module, 0);
    this.#state = new Loan(module, state, 'state');
    this.#frame = new Frame(module, input);
    this.#guess = new Loan(module, input, 'input');
    this.#searched = new Loan(module, state, 'state');
    this.#bodySize = layOut(game.sharing?.body?.schema ?? {}, 'body').size;
  }

  gameTick(world: Address, state: Address, frame: Address): void {
    this.#run(this.#game.tick, world, state, frame);
  }

  gameAfterStep(world: Address, state: Address, frame: Address): void {
    this.#run(this.#game.afterStep, world, state, frame);
  }

  #run(tick: Tick<State, Input> | undefined, world: Address, state: Address, frame: Address): void {
    const module = this.#module;
    const { ticking } = module;
    try {
      module.ticking = world;
      this.#world.lend(world);
      this.#frame.lend(frame);
      if (tick?.(this.#world, this.#state.at(state, true), this.#frame) instanceof Promise) {
        throw new TypeError('a tick cannot be async');
      }
    } catch (exception) {
      module.c.frame_abandon(frame);
      throw exception;
    } finally {
      module.ticking = ticking;
      this.#world.lend(0);
      this.#frame.lend(0);
      this.#state.end();
    }
  }

  gamePredict(input: Address, seat: number): void {
    try {
      this.#game.predict?.(this.#guess.at(input, true), seat);
    } finally {
      this.#guess.end();
    }
  }

  sharingFindBody(state: Address, body: Address): Address {
    try {
      const id = readId(this.#module.view, body);
      const found = this.#game.sharing?.body?.find(this.#searched.at(state), id);
      if (found === undefined) {
        return 0;
      }
      if (!(found instanceof Live) || found[PLACE].type.size !== this.#bodySize) {
        throw new TypeError('sharing.body.find must give a struct of its schema within the state');
      }
      return addressOfLive(this.#module, found);
    } finally {
      this.#searched.end();
    }
  }
}

function writeSharing<State>(module: Module, state: StructType, sharing: Sharing<State>): Address {
  const { kept, shared, body, ...plain } = sharing;
  const { offsets } = structs.Sharing;
  const at = module.allocate(structs.Sharing.size);
  const tableOf = (keys: readonly (keyof State)[]) => {
    const all = state.members.map(({ key }) => key);
    needKeys(Object.fromEntries(keys.map((key) => [key, true])), all, 'state');
    return writeTable(module, state, state.members.filter(({ key }) => keys.includes(key as never)));
  };
  structs.Sharing.write(module, at, plain, 'sharing');
  module.setWord(at + offsets.kept, kept === undefined ? 0 : tableOf(kept));
  module.setWord(at + offsets.shared, shared === undefined ? 0 : tableOf(shared));
  if (body !== undefined) {
    module.setWord(at + offsets.body, writeTable(module, layOut(body.schema, 'body')));
    module.setHook(at + offsets.findBody, 'sharingFindBody');
  }
  return at;
}

function install<S extends Schema, I extends Schema>(
  module: Module, definition: GameDefinition<S, I>, state: StructType, input: StructType,
): Rules<ValueOf<S>, ValueOf<I>> {
  const { offsets } = structs.Game;
  const game = module.allocate(structs.Game.size);
  structs.Game.write(module, game, { id: definition.id, seats: definition.seats }, 'game');
  module.setWord(game + offsets.state, state.size > 0 ? writeTable(module, state) : 0);
  module.setWord(game + offsets.input, input.size > 0 ? writeTable(module, input) : 0);
  module.setWord(game + offsets.user, module.listen(new Runner(module, definition, state, input)));
  const hooks = { tick: 'gameTick', afterStep: 'gameAfterStep', predict: 'gamePredict' } as const;
  for (const key of ['tick', 'afterStep', 'predict'] as const) {
    if (definition[key] !== undefined) {
      module.setHook(game + offsets[key], hooks[key]);
    }
  }
  const report = module.begin().report();
  module.check(module.c.game_check(game, report), report);
  const sharing = writeSharing(module, state, definition.sharing ?? {});
  return new Rules(module, { game, sharing, state, input, setup: definition.setup });
}

/** Describes a game, for timelines, hosts, clients and replays to run. It works before load(). */
export function defineGame<const S extends Schema, const I extends Schema>(
  definition: GameDefinition<S, I>,
): Game<ValueOf<S>, ValueOf<I>> {
  needKeys(definition, KEYS, 'game');
  const state = layOut(definition.state ?? {}, 'state');
  const input = layOut(definition.input ?? {}, 'input');
  const installed = new WeakMap<Module, Rules<ValueOf<S>, ValueOf<I>>>();
  return {
    seats: definition.seats,
    rulesIn(module) {
      const rules = installed.get(module) ?? install(module, definition, state, input);
      installed.set(module, rules);
      return rules;
    },
  };
}

const NO_GAME: Game = /* @__PURE__ */ defineGame({ seats: 0 });

/** @internal No game is one of no seats and no rules. */
export function rulesOf<State, Input>(
  module: Module, game: Game<State, Input> = NO_GAME as Game<State, Input>,
): Rules<State, Input> {
  if (typeof game.rulesIn !== 'function') {
    throw new RetickError('badArgument', 'a game comes from defineGame() or from retick.rules()');
  }
  return game.rulesIn(module);
}
