// Calling the C functions that `./dev wasm` compiled into the module.

import { Handle } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { integer } from '../boundary/values.ts';
import { RetickError } from '../error.ts';
import { Game, Sharing } from '../generated/structs.ts';
import { readTable } from './field-table.ts';
import { addressOfLive } from './live.ts';
import { Rules, type Setup } from './rules.ts';

/** An integer of 32 bits, a bigint for 64 bits, or a world, a state or the like for its pointer. */
export type Argument = number | bigint | boolean | object | undefined;

export interface RulesOptions<State> {
  /** For the function that gives the game. */
  args?: readonly Argument[];

  /** The name of a function that returns the game's rtk_sharing. */
  sharing?: string;

  setup?: Setup<State>;
}

function wordOf(module: Module, argument: Argument, name: string): number | bigint {
  if (argument instanceof Handle) {
    return module.addressOf(argument, name);
  }
  if (typeof argument === 'object' || typeof argument === 'string') {
    return addressOfLive(module, argument);
  }
  return typeof argument === 'bigint'
    ? argument
    : integer(Number(argument ?? 0), -(2 ** 31), 2 ** 32 - 1, name);
}

export function call(module: Module, name: string, args: readonly Argument[]): number {
  const target = (module.c as unknown as Record<string, unknown>)[name];
  if (typeof target !== 'function') {
    throw new RetickError('notFound', `the module has no function '${name}'`);
  }
  if (target.length !== args.length) {
    throw new TypeError(`${name}() takes ${target.length} arguments, not ${args.length}`);
  }
  const words = args.map((argument, i) => wordOf(module, argument, `argument ${i + 1} of ${name}()`));
  const result = (target as (...words: (number | bigint)[]) => number)(...words);
  module.check(0);
  return result;
}

// A function that returns a struct takes the place for it as a first argument.
export function readRules<State, Input>(
  module: Module, name: string, options: RulesOptions<State>,
): Rules<State, Input> {
  const game = module.allocate(Game.size);
  const sharing = module.allocate(Sharing.size);
  call(module, name, [game, ...options.args ?? []]);
  if (options.sharing !== undefined) {
    call(module, options.sharing, [sharing]);
  }
  const report = module.begin().report();
  module.check(module.c.game_check(game, report), report);
  return new Rules(module, {
    game,
    sharing,
    state: readTable(module, module.word(game + Game.offsets.state)),
    input: readTable(module, module.word(game + Game.offsets.input)),
    setup: options.setup,
  });
}
