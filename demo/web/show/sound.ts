// Sound effects, each synthesised when it is first played.
import { MathUtils } from 'three';

const ATTACK_SECONDS = 0.003;
const MASTER_VOLUME = 0.5;

/** A gliding pitch that dies away. The pitch also sets the brightness of its share of noise. */
type Note = [delay: number, seconds: number, fromHz: number, toHz: number, noise: number];

const CUES = {
  knock: [[0, 0.09, 260, 110, 0.5]],
  bump: [
    [0, 0.18, 520, 130, 0.15],
    [0, 0.04, 2400, 900, 0.9],
  ],
  jump: [[0, 0.16, 260, 620, 0]],
  dash: [[0, 0.26, 1500, 250, 1]],
  fall: [[0, 0.9, 900, 120, 0]],
  crumble: [[0, 1.1, 130, 45, 0.85]],
  count: [[0, 0.2, 440, 440, 0]],
  go: [[0, 0.55, 880, 880, 0]],
  round: [
    [0.2, 0.25, 659, 659, 0],
    [0.32, 0.5, 880, 880, 0],
  ],
  match: [
    [0.55, 0.3, 880, 880, 0],
    [0.7, 0.3, 1109, 1109, 0],
    [0.85, 1.2, 1319, 1319, 0],
    [0.85, 1.2, 440, 440, 0],
  ],
} satisfies Record<string, Note[]>;

export type Cue = keyof typeof CUES;

function addNote(samples: Float32Array, rate: number, note: Note): void {
  const [delay, seconds, fromHz, toHz, noise] = note;
  const start = Math.floor(delay * rate);
  const count = Math.floor(seconds * rate);
  let angle = 0;
  let hiss = 0;
  for (let i = 0; i < count; i++) {
    const progress = i / count;
    const step = (2 * Math.PI * MathUtils.lerp(fromHz, toHz, progress)) / rate;
    angle += step;
    hiss += step * (MathUtils.randFloatSpread(2) / Math.sqrt(step) - hiss); // a low-pass filter
    const tone = Math.sin(angle) + 0.25 * Math.sin(2 * angle);
    const envelope = Math.min(i / rate / ATTACK_SECONDS, 1) * (1 - progress) ** 2;
    samples[start + i] += envelope * MathUtils.lerp(tone, hiss, noise);
  }
}

function synthesise(context: AudioContext, notes: Note[]): AudioBuffer {
  const length = Math.max(...notes.map(([delay, seconds]) => delay + seconds));
  const buffer = context.createBuffer(1, Math.ceil(length * context.sampleRate), context.sampleRate);
  for (const note of notes) {
    addNote(buffer.getChannelData(0), context.sampleRate, note);
  }
  return buffer;
}

export class Sound {
  muted = false;
  #output?: { context: AudioContext; limiter: AudioNode };
  readonly #buffers = new Map<Cue, AudioBuffer>();

  /** A page may make no sound before its visitor has done something. */
  constructor() {
    for (const gesture of ['keydown', 'pointerup']) {
      addEventListener(gesture, () => this.#wake());
    }
  }

  /** `volume` is from 0 to 1, and `pan` from -1 on the left to 1. */
  play(cue: Cue, volume: number, pan: number): void {
    if (this.muted || this.#output?.context.state !== 'running') {
      return;
    }
    const { context, limiter } = this.#output;
    const buffer = this.#buffers.get(cue) ?? synthesise(context, CUES[cue]);
    this.#buffers.set(cue, buffer);
    const source = new AudioBufferSourceNode(context, { buffer });
    source
      .connect(new GainNode(context, { gain: MASTER_VOLUME * volume }))
      .connect(new StereoPannerNode(context, { pan: MathUtils.clamp(pan, -1, 1) }))
      .connect(limiter);
    source.start();
  }

  #wake(): void {
    if (!this.#output) {
      const context = new AudioContext();
      this.#output = { context, limiter: new DynamicsCompressorNode(context, { threshold: -6 }) };
      this.#output.limiter.connect(context.destination);
    }
    this.#output.context.resume().catch(() => undefined); // without a sound device, play in silence
  }
}
