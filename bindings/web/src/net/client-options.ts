import type { Later } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { type Baked, readName } from '../engine/baked.ts';
import { Loan } from '../game/live.ts';
import type { Rules } from '../game/rules.ts';
import { DELAY_AUTO, DELAY_MATCHING } from '../generated/constants.ts';
import type { Address, Hooks } from '../generated/functions.ts';
import { BodyProperties, BodyState, ClientDef } from '../generated/structs.ts';

/** Frames; half the round trip; or for a playing host the one-way trip of its farthest player. */
export type InputDelay = number | 'auto' | 'matching';

interface Callbacks<Input> {
  /** Fills in a zeroed input, once for each frame and local seat, in place of setInput(). */
  readInput?: (input: Input, frame: number, seat: number) => void;

  /** In state mode, whether a prediction may be left alone. It replaces `tolerance`. */
  isClose?: (body: values.Id, predicted: BodyState, confirmed: BodyState) => boolean;

  /** In state mode, false has a body only interpolated between confirmed states. */
  predicts?: (body: values.Id, properties: BodyProperties) => boolean;

  /** Asked before baked geometry of that name is downloaded. */
  findBaked?: (name: string) => Baked | undefined;
}

type Plain = Omit<ClientDef, 'game' | 'sharing' | 'world' | 'inputDelay'>;

export interface JoinOptions<Input> extends values.Patch<Plain>, Callbacks<Input> {
  inputDelay?: InputDelay;

  /** For the host's game, such as a name or an account token. Text becomes UTF-8. */
  payload?: values.Bytes | string;
}

/** @internal */
export function delayOf(delay: InputDelay): number {
  if (delay === 'auto' || delay === 'matching') {
    return delay === 'auto' ? DELAY_AUTO : DELAY_MATCHING;
  }
  return values.i32(delay, 'inputDelay');
}

function hooksOf<Input>(m: Module, input: Loan<Input>, game: Callbacks<Input>): Partial<Hooks> {
  const [predicted, confirmed] = [BodyState.create(), BodyState.create()];
  const properties = BodyProperties.create();
  return {
    clientReadInput(at, frame, seat) {
      try {
        game.readInput?.(input.at(at, true), values.readCount(m.view, frame), seat);
      } finally {
        input.end();
      }
    },
    clientIsClose: (body, a, b) => Number(game.isClose?.(
      values.readId(m.view, body), m.get(BodyState, a, predicted), m.get(BodyState, b, confirmed))),
    clientPredicts: (body, at) =>
      Number(game.predicts?.(values.readId(m.view, body), m.get(BodyProperties, at, properties))),
    clientFindBaked(name) {
      const baked = m.addressOf(game.findBaked?.(readName(m, name)), 'geometry');
      m.c.baked_retain(baked);
      return baked;
    },
  };
}

/** @internal An rtk_client_def in scratch memory, with no transport yet. */
export function putClientDef<State, Input>(
  m: Module, rules: Rules<State, Input>, options: Omit<JoinOptions<Input>, 'payload'>, later: Later,
): Address {
  const { readInput, isClose, predicts, findBaked, inputDelay = 0, ...rest } = options;
  const callbacks = { readInput, isClose, predicts, findBaked };
  const hooks = {
    readInput: 'clientReadInput',
    isClose: 'clientIsClose',
    predicts: 'clientPredicts',
    findBaked: 'clientFindBaked',
  } as const;
  const plain = { ...rest, inputDelay: delayOf(inputDelay) };
  const def = m.define(ClientDef, m.c.client_defaults, plain, 'client');
  rules.writeTo(def, ClientDef.offsets);
  const user = m.listen(hooksOf(m, new Loan<Input>(m, rules.parts.input, 'input'), callbacks));
  later(() => m.forget(user));
  m.setWord(def + ClientDef.offsets.user, user);
  for (const key of Object.keys(hooks) as (keyof typeof hooks)[]) {
    if (callbacks[key] !== undefined) {
      m.setHook(def + ClientDef.offsets[key], hooks[key]);
    }
  }
  return def;
}
