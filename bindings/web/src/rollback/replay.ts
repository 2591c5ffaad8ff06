import { Handle, construct } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { type Bytes, toBytes, u32 } from '../boundary/values.ts';
import { rulesOf } from '../game/define.ts';
import type { Game, Rules } from '../game/rules.ts';
import type { Address } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import { Timeline } from './timeline.ts';

export interface RecordingInfo extends Omit<structs.RecordingInfo, 'notesSize'> {
  notes: Uint8Array;
}

function readInfo(m: Module, at: Address): RecordingInfo {
  const { notesSize, ...info } = m.get(structs.RecordingInfo, at);
  return { ...info, notes: m.copyOf(m.word(at + structs.RecordingInfo.offsets.notes), notesSize) };
}

/** Plays a recording. A frame that plays to another hash than the recorded one is counted. */
export class Replay<State = unknown, Input = unknown> extends Handle {
  /** For its world, state and hash, and to attach a view or a ledger. */
  readonly timeline: Timeline<State, Input>;

  /** @internal */
  constructor(module: Module, address: Address, rules: Rules<State, Input>) {
    super(module, address, 'replay', module.c.replay_destroy);
    this.timeline = this.adopt(new Timeline(module, module.c.replay_timeline(address), rules));
  }

  get info(): RecordingInfo {
    const m = this.module.begin();
    const info = m.take(structs.RecordingInfo.size);
    m.c.replay_get_info(this.address, info);
    return readInfo(m, info);
  }

  /** Where it has got to, and how the hashes have compared. */
  get progress(): structs.ReplayProgress {
    const m = this.module.begin();
    const progress = m.take(structs.ReplayProgress.size);
    m.c.replay_get_progress(this.address, progress);
    return m.get(structs.ReplayProgress, progress);
  }

  /** Plays one frame. False at the end. It throws 'desync' after playing one to another hash. */
  step(): boolean {
    const m = this.module.begin();
    const report = m.report();
    return m.checkUnless('endOfReplay', m.c.replay_step(this.exclusive, report), report);
  }

  /** Goes to a frame, by way of the keyframe before it. */
  seek(frame: number): void {
    const m = this.module.begin();
    const report = m.report();
    m.check(m.c.replay_seek(this.exclusive, m.frame(frame), report), report);
  }

  /** Plays it all, and throws 'desync' if any hash differed. */
  verify(): void {
    const m = this.module.begin();
    const report = m.report();
    m.check(m.c.replay_verify(this.exclusive, report), report);
  }
}

/** @internal */
export function openReplay<State, Input>(
  module: Module, recording: Bytes, game: Game<State, Input> | undefined,
): Replay<State, Input> {
  const { offsets } = structs.ReplayDef;
  const bytes = toBytes(recording, 'a recording');
  const rules = rulesOf(module, game);
  return construct((later) => {
    const m = module.begin();
    const data = m.allocate(bytes.length);
    later(() => m.c.release(data));
    m.bytes.set(bytes, data);
    const def = m.define(structs.ReplayDef, m.c.replay_defaults, { size: bytes.length }, 'replay');
    m.setWord(def + offsets.data, data);
    m.setWord(def + offsets.game, game === undefined ? 0 : rules.parts.game);
    const [replay, report] = [m.take(4), m.report()];
    m.check(m.c.replay_create(def, replay, report), report);
    return new Replay(m, m.word(replay), rules);
  });
}

/** @internal */
export function openInstantReplay<State, Input>(
  module: Module, timeline: Timeline<State, Input>, frames: number,
): Replay<State, Input> {
  const m = module.begin();
  const [replay, report] = [m.take(4), m.report()];
  m.addressOf(timeline, 'timeline');
  m.check(m.c.replay_create_instant(timeline.exclusive, u32(frames, 'frames'), replay, report), report);
  return new Replay(m, m.word(replay), timeline.rules);
}

/** @internal */
export function inspectRecording(module: Module, recording: Bytes): RecordingInfo {
  const m = module.begin();
  const bytes = toBytes(recording, 'a recording');
  const [info, report] = [m.take(structs.RecordingInfo.size), m.report()];
  m.check(m.c.recording_inspect(m.putBytes(bytes), bytes.length, info, report), report);
  return readInfo(m, info);
}

/** @internal */
export function compare(
  module: Module, first: Bytes, second: Bytes, game: Game | undefined,
): structs.Mismatch | undefined {
  const { CompareDef, Mismatch } = structs;
  const rules = game === undefined ? 0 : rulesOf(module, game).parts.game;
  const [a, b] = [toBytes(first, 'a'), toBytes(second, 'b')];
  const m = module.begin();
  const sizes = { aSize: a.length, bSize: b.length };
  const def = m.define(CompareDef, m.c.compare_defaults, sizes, 'compare');
  m.setWord(def + CompareDef.offsets.a, m.putBytes(a));
  m.setWord(def + CompareDef.offsets.b, m.putBytes(b));
  m.setWord(def + CompareDef.offsets.game, rules);
  const [result, report] = [m.zeroed(Mismatch.size), m.report()];
  m.check(m.c.compare(def, result, report), report);
  const mismatch = m.get(Mismatch, result);
  return mismatch.found ? mismatch : undefined;
}
