// What the benchmark asks of an engine, and Retick's answer.

import type { Match, Retick, Stick } from 'retick';

/** The frames that a correction plays again. */
export const DEPTH = 8;

/** One stick for each seat, in each frame. */
export type Script = readonly (readonly Stick[])[];

export interface Contender {
  /** Plays the next frame, and keeps no history. */
  step(): void;

  /** Plays the next frame, and keeps what it needs to play the last DEPTH again. */
  stepAndSave(): void;

  /** Plays those again with the sticks of a script. */
  replay(script: Script): void;

  /** Something that changes if any body has moved. */
  fingerprint(): string;

  destroy(): void;
}

export class RetickContender implements Contender {
  readonly #script: Script;
  readonly #match: Match;
  #frame = 0;

  constructor(retick: Retick, scene: string, script: Script, depth: number) {
    this.#script = script;
    this.#match = retick.createMatch(scene, { depth });
  }

  step(): void {
    this.#advance();
    this.#match.confirm(this.#frame);
  }

  stepAndSave(): void {
    this.#advance();
    this.#match.confirm(Math.max(this.#frame - DEPTH, this.#match.frames.confirmed));
  }

  replay(script: Script): void {
    for (let frame = this.#frame - DEPTH; frame < this.#frame; frame++) {
      this.#setInputs(frame, script);
    }
    this.#match.resimulate();
  }

  fingerprint(): string {
    return this.#match.hash(this.#frame);
  }

  destroy(): void {
    this.#match.destroy();
  }

  #advance(): void {
    this.#setInputs(this.#frame++, this.#script);
    this.#match.advance();
  }

  #setInputs(frame: number, script: Script): void {
    for (let seat = 0; seat < this.#match.seats; seat++) {
      this.#match.setInput(frame, seat, script[frame][seat]);
    }
  }
}
