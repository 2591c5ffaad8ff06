import { Handle } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { type Patch, i32, readCount, readSeats } from '../boundary/values.ts';
import type { Address } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import { Loan, type StructType } from './live.ts';

/** Something that happens once, such as the pick of a character. */
export interface Command {
  /** NO_SEAT if it is from the host. */
  seat: number;
  bytes: Uint8Array;
}

const NO_COMMANDS: readonly Command[] = [];

/** What a frame gives the game. It lasts until the callback returns. */
export class Frame<Input> {
  readonly #handle: Handle;
  readonly #type: StructType;
  readonly #inputs: Loan<Input>[] = [];
  readonly #seats: number[] = [];

  /** @internal */
  constructor(module: Module, input: StructType) {
    this.#handle = new Handle(module, 0, 'frame');
    this.#type = input;
  }

  /** The frame's number in the match. */
  get number(): number {
    const m = this.#handle.module.begin();
    const result = m.take(8);
    m.c.frame_number(this.#handle.address, result);
    return readCount(m.view, result);
  }

  /** The seats that are taken, in order. */
  get seats(): readonly number[] {
    const m = this.#handle.module.begin();
    const result = m.take(8);
    m.c.frame_seats(this.#handle.address, result);
    return readSeats(m.view, result, this.#seats);
  }

  /** A seat's input, or undefined if nobody is in the seat. */
  input(seat: number): Readonly<Input> | undefined {
    const { module, address } = this.#handle;
    const input = module.c.frame_input(address, i32(seat, 'seat'));
    if (input === 0) {
      return undefined;
    }
    while (this.#inputs.length <= seat) {
      this.#inputs.push(new Loan(module, this.#type, 'input'));
    }
    return this.#inputs[seat].at(input);
  }

  /** Whether the seat was empty in the frame before, and is taken now. */
  joined(seat: number): boolean {
    return this.#handle.module.c.frame_joined(this.#handle.address, i32(seat, 'seat')) !== 0;
  }

  left(seat: number): boolean {
    return this.#handle.module.c.frame_left(this.#handle.address, i32(seat, 'seat')) !== 0;
  }

  /** In the order in which they were added. */
  get commands(): readonly Command[] {
    const m = this.#handle.module.begin();
    const count = m.take(4);
    const first = m.c.frame_commands(this.#handle.address, count);
    return m.word(count) === 0 ? NO_COMMANDS : readCommands(m, first, m.word(count));
  }

  /** Hands the ledger something to present, such as a sound. `kind` and `key` say which it is. */
  emit(event: Patch<structs.GameEvent>): void {
    const m = this.#handle.module.begin();
    m.c.frame_emit(this.#handle.address, m.put(structs.GameEvent, event, 'event'));
  }

  /** @internal Stands for another frame, or with 0 for none. */
  lend(address: Address): void {
    this.#handle.lend(address);
    for (let seat = 0; seat < this.#inputs.length; seat++) {
      this.#inputs[seat].end();
    }
  }
}

function readCommands(module: Module, first: Address, count: number): Command[] {
  return module.getAll(structs.Command, first, count)
    .map(({ seat, size, bytes }) => ({ seat, bytes: bytes.slice(0, size) }));
}
