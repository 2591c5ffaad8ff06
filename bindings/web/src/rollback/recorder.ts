import { Handle } from '../boundary/handle.ts';
import { type Bytes, type Patch, textOrBytes } from '../boundary/values.ts';
import { RecorderDef } from '../generated/structs.ts';

export type RecorderOptions = Patch<Omit<RecorderDef, 'notesSize'>> & {
  /** Whatever the game needs to play it, such as the level's name. */
  readonly notes?: Bytes | string;

  /** Starts from the defaults of a trace, which has hashes but cannot be played. */
  readonly trace?: boolean;
};

/** Records the confirmed frames of a timeline, in the format that a native build plays. */
export class Recorder extends Handle {
  /** @internal */
  constructor(timeline: Handle, { notes = '', trace = false, ...rest }: RecorderOptions) {
    const m = timeline.module.begin();
    const bytes = textOrBytes(notes, 'notes');
    const defaults = trace ? m.c.trace_defaults : m.c.recorder_defaults;
    const def = m.define(RecorderDef, defaults, { ...rest, notesSize: bytes.length }, 'recorder');
    m.setWord(def + RecorderDef.offsets.notes, m.putBytes(bytes));
    const recorder = m.take(4);
    const report = m.report();
    m.check(m.c.recorder_open(timeline.exclusive, def, recorder, report), report);
    super(m, m.word(recorder), 'recorder', m.c.recorder_destroy);
  }

  /** What is written so far. It plays, up to its last whole block. */
  bytes(): Uint8Array {
    const m = this.module.begin();
    const size = m.take(4);
    const first = m.c.recorder_bytes(this.address, size);
    return m.copyOf(first, m.word(size));
  }

  /** Ends the recording at the confirmed frame, and gives all of it. */
  finish(): Uint8Array {
    const m = this.module.begin();
    m.check(m.c.recorder_finish(this.exclusive));
    return this.bytes();
  }
}
