import { Handle } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { type Patch, i32, readHash } from '../boundary/values.ts';
import { type World, lentWorld } from '../engine/world.ts';
import { Loan } from '../game/live.ts';
import type { Rules } from '../game/rules.ts';
import { InputStatus } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { TimelineFrames, TimelineStats, type ViewDef } from '../generated/structs.ts';
import { Ledger, type LedgerOptions } from './ledger.ts';
import { Recorder, type RecorderOptions } from './recorder.ts';
import { type SyncTest, type SyncTestOptions, createSyncTest } from './sync-test.ts';
import { View } from './view.ts';

/**
 * A world and a game's state, with enough history to go back and play frames again. This much of
 * retick/timeline.h is open to the game when a host, a client or a replay runs it.
 */
export class Timeline<State = unknown, Input = unknown> extends Handle {
  /** At the present frame. Only the tick may change it. */
  readonly world: World;

  /** Likewise. It is live: copy it with structuredClone() to keep its values. */
  readonly state: State;

  /** @internal */
  readonly rules: Rules<State, Input>;

  /** @internal */
  constructor(
    module: Module, address: Address, rules: Rules<State, Input>, world?: World,
    free?: (address: Address) => void,
  ) {
    super(module, address, 'timeline', free);
    const state = new Loan<State>(module, rules.parts.state, 'state');
    this.rules = rules;
    this.world = world ?? this.adopt(lentWorld(module, module.c.timeline_world(address)));
    this.state = state.at(module.c.timeline_state(address));
    this.afterRelease(() => state.end());
  }

  /** oldest ≤ confirmed ≤ settled ≤ present. The states up to `confirmed` are final. */
  get frames(): TimelineFrames {
    return this.getFrames();
  }

  getFrames(out?: TimelineFrames): TimelineFrames {
    const m = this.module.begin();
    const frames = m.take(TimelineFrames.size);
    m.c.timeline_get_frames(this.address, frames);
    return m.get(TimelineFrames, frames, out);
  }

  get stats(): TimelineStats {
    const m = this.module.begin();
    const stats = m.take(TimelineStats.size);
    m.c.timeline_get_stats(this.address, stats);
    return m.get(TimelineStats, stats);
  }

  /** The input that a frame has, or would have if it ran now. It is zero if it is 'absent'. */
  getInput(frame: number, seat: number): { input: Input; status: InputStatus } {
    const m = this.module.begin();
    const { input: type } = this.rules.parts;
    const [input, status] = [m.take(type.size), m.take(4)];
    m.check(m.c.timeline_get_input(this.exclusive, m.frame(frame), i32(seat, 'seat'), input, status));
    return {
      input: structuredClone(new Loan<Input>(m, type, 'input').at(input)),
      status: InputStatus.name(m.word(status)),
    };
  }

  /** Sums up the world and the state at a frame, as the retick command prints it. */
  hash(frame: number = this.frames.confirmed): string {
    const m = this.module.begin();
    const hash = m.take(8);
    m.check(m.c.timeline_hash(this.exclusive, m.frame(frame), hash));
    return readHash(m.view, hash);
  }

  /** A checkpoint of a frame, in the format of `retick run --save`. */
  save(frame: number = this.frames.confirmed): Uint8Array {
    const m = this.module.begin();
    const [number, size] = [m.frame(frame), m.take(4)];
    m.checkUnless('bufferTooSmall', m.c.timeline_save(this.exclusive, number, 0, 0, size));
    const buffer = m.take(m.word(size));
    m.check(m.c.timeline_save(this.address, number, buffer, m.word(size), size));
    return m.copyOf(buffer, m.word(size));
  }

  /** Shows `look` the world and the state as they were at a frame, and returns its answer. */
  visit<T>(frame: number, look: (world: World, state: State) => T): T {
    const m = this.module.begin();
    m.check(m.c.timeline_visit(this.exclusive, m.frame(frame)));
    try {
      return m.asCallback(() => look(this.world, this.state));
    } finally {
      m.c.timeline_end_visit(this.address);
    }
  }

  createView(options: Patch<ViewDef> = {}): View {
    return this.adopt(new View(this, this.world, options));
  }

  /** It follows the frames that run from now on. */
  createLedger(options: LedgerOptions = {}): Ledger {
    return this.adopt(new Ledger(this, options));
  }

  /** It records from the confirmed frame on. */
  createRecorder(options: RecorderOptions = {}): Recorder {
    return this.adopt(new Recorder(this, options));
  }

  /** Not for a client's timeline. */
  createSyncTest(options: SyncTestOptions<Input> = {}): SyncTest {
    return this.adopt(createSyncTest(this, this.rules.parts.input, options));
  }
}
