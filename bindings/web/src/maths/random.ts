import * as values from '../boundary/values.ts';
import { Live, PLACE, StructType, createLive } from '../game/live.ts';
import type { Address, Functions } from '../generated/functions.ts';
import { Vec3 } from '../generated/structs.ts';
import { calculator } from './calculator.ts';

/** A stream of random numbers. Keep it in the game's state, as a 'random', so that it rolls back. */
export class RandomStream extends Live {
  declare state: bigint;

  /** 32 random bits. */
  next(): number {
    return functionsOf(this).random_next(addressOf(this)) >>> 0;
  }

  /** An integer from 0 to bound - 1. */
  below(bound: number): number {
    return functionsOf(this).random_below(addressOf(this), values.u32(bound, 'bound')) >>> 0;
  }

  /** An integer from low to high inclusive. */
  between(low: number, high: number): number {
    const c = functionsOf(this);
    return c.random_between(addressOf(this), values.i32(low, 'low'), values.i32(high, 'high'));
  }

  /** A fixed-point number from low to high inclusive. */
  uniform(low: number, high: number): number {
    return this.between(values.fix(low, 'low'), values.fix(high, 'high')) / values.FIX_ONE;
  }

  /** A unit vector, each direction equally likely. */
  direction(out?: Vec3): Vec3 {
    const m = this[PLACE].region.module.begin();
    const result = m.take(Vec3.size);
    m.c.random_direction(addressOf(this), result);
    return m.get(Vec3, result, out);
  }
}

const functionsOf = (stream: RandomStream): Functions => stream[PLACE].region.module.c;
const addressOf = (stream: RandomStream): Address =>
  stream[PLACE].region.writable + stream[PLACE].offset;

const WORD = { kind: 'u64', size: 8, alignment: 8 } as const;
const STATE = { ...WORD, read: values.readU64, write: values.writeBits };

/** @internal */
export const RANDOM = new StructType(WORD, [{ key: 'state', offset: 0, type: STATE }], RandomStream);

/** The stream for one purpose under one seed. Streams that differ in either are independent. */
export function randomStream(seed: values.Bits, purpose: values.Bits = 0): RandomStream {
  const m = calculator();
  const stream = createLive(m, RANDOM, 'stream') as RandomStream;
  m.c.random_stream(m.bits(seed, 'seed'), m.bits(purpose, 'purpose'), addressOf(stream));
  return stream;
}
