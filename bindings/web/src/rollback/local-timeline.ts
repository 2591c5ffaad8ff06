import { construct } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { type Bytes, type Patch, i32, textOrBytes, toBytes, u32 } from '../boundary/values.ts';
import type { World } from '../engine/world.ts';
import { rulesOf } from '../game/define.ts';
import type { StartOptions } from '../game/rules.ts';
import { TimelineDef } from '../generated/structs.ts';
import { Timeline } from './timeline.ts';

export type TimelineOptions<State, Input> =
  StartOptions<State, Input> & Patch<Omit<TimelineDef, 'game'>>;

const ALL_STEPS = 2 ** 32 - 1;

/** A timeline that the game itself runs: for offline play, or under netcode of its own. */
export class LocalTimeline<State = unknown, Input = unknown> extends Timeline<State, Input> {
  /** Sets or overrides an input; undefined empties the seat. Later frames repeat it as a guess. */
  setInput(frame: number, seat: number, input: Patch<Input> | undefined): void {
    const m = this.module.begin();
    const given = input === undefined ? 0 : this.rules.putInput(input);
    m.check(m.c.timeline_set_input(this.exclusive, m.frame(frame), i32(seat, 'seat'), given));
  }

  /** Sets a local player's input for the present frame, plus the seat's delay. */
  submit(seat: number, input: Patch<Input>): void {
    const m = this.module.begin();
    m.check(m.c.timeline_submit(this.exclusive, i32(seat, 'seat'), this.rules.putInput(input), 0));
  }

  setDelay(seat: number, frames: number): void {
    const m = this.module.begin();
    m.check(m.c.timeline_set_delay(this.exclusive, i32(seat, 'seat'), u32(frames, 'frames')));
  }

  /** Has bytes, or text as UTF-8, reach the tick once. */
  addCommand(frame: number, seat: number, command: Bytes | string): void {
    const m = this.module.begin();
    const bytes = textOrBytes(command, 'command');
    m.check(m.c.timeline_add_command(
      this.exclusive, m.frame(frame), i32(seat, 'seat'), m.putBytes(bytes), bytes.length));
  }

  /** Finishes any resimulation, and then runs one new frame. */
  advance(): void {
    const m = this.module.begin();
    m.check(m.c.timeline_advance(this.exclusive));
  }

  /** Plays again the frames whose inputs have changed. Returns how many it ran. */
  resimulate(maxSteps: number = ALL_STEPS): number {
    const m = this.module.begin();
    const steps = m.take(4);
    m.check(m.c.timeline_resimulate(this.exclusive, u32(maxSteps, 'maxSteps'), steps));
    return m.word(steps);
  }

  /** Makes the state at a frame final, and with it the inputs before. */
  confirm(frame: number): void {
    const m = this.module.begin();
    m.check(m.c.timeline_confirm(this.exclusive, m.frame(frame)));
  }

  /** Takes the present back to a frame from the confirmed one on. Inputs stay. */
  rewind(frame: number): void {
    const m = this.module.begin();
    m.check(m.c.timeline_rewind(this.exclusive, m.frame(frame)));
  }

  /** Says that the match is over, so that a ledger cancels what is still in doubt. */
  finish(): void {
    const m = this.module.begin();
    m.check(m.c.timeline_finish(this.exclusive));
  }

  /** Starts afresh from a checkpoint. */
  restore(checkpoint: Bytes): void {
    const m = this.module.begin();
    const bytes = toBytes(checkpoint, 'a checkpoint');
    const report = m.report();
    m.check(m.c.timeline_restore(this.exclusive, m.putBytes(bytes), bytes.length, report), report);
  }

  /** Copies in a new level at the confirmed frame. Without `state`, that stays as it is. */
  replace(world: World, state?: Patch<State>): void {
    const m = this.module.begin();
    const level = m.addressOf(world, 'world');
    m.check(m.c.timeline_replace(this.exclusive, level, this.rules.putState(state)));
  }
}

/** @internal */
export function createTimeline<State, Input>(
  module: Module, options: TimelineOptions<State, Input>,
): LocalTimeline<State, Input> {
  const { game, world: given, state: first, ...rest } = options;
  const rules = rulesOf(module, game);
  return construct((later) => {
    const { world, state } = rules.start({ world: given, state: first }, later);
    const m = module.begin();
    const def = m.define(TimelineDef, m.c.timeline_defaults, rest, 'timeline');
    rules.writeTo(def, TimelineDef.offsets);
    m.setWord(def + TimelineDef.offsets.world, world.address);
    m.setWord(def + TimelineDef.offsets.state, state);
    const made = m.take(4);
    m.check(m.c.timeline_create(def, made));
    return world.adopt(new LocalTimeline(m, m.word(made), rules, world, m.c.timeline_destroy));
  });
}
