// A match whose scripted inputs arrive late, as they would over a network. The present runs ahead
// on guesses, and each input that proves a guess wrong rolls it back.

export class LateMatch {
  /** Frames by which the scripted inputs are late. */
  lag = 0;

  /** The hash of each watched frame that has been confirmed. */
  hashes = new Map();

  /** The frame from which the visitor, and not the script, has the first seat. */
  steeredFrom = Infinity;

  #retick;
  #watched;

  constructor(retick, match, watchedFrames) {
    this.#retick = retick;
    this.#watched = new Set(watchedFrames);
    this.match = match;
  }

  /** Runs one new frame. The visitor's `stick` acts at once; it is null until they steer. */
  tick(stick) {
    const { present } = this.match.frames;
    if (stick !== null && this.match.seats > 0) {
      this.steeredFrom = Math.min(this.steeredFrom, present);
      this.match.setInput(present, 0, stick);
    }
    if (this.lag === 0) {
      this.#deliver(present);
    }
    this.match.advance();
    for (let frame = this.match.frames.confirmed; frame <= present - this.lag; frame++) {
      this.#deliver(frame);
      this.#confirm(frame + 1);
    }
  }

  #deliver(frame) {
    for (let seat = frame < this.steeredFrom ? 0 : 1; seat < this.match.seats; seat++) {
      this.match.setInput(frame, seat, this.#retick.script(frame, seat));
    }
  }

  #confirm(frame) {
    this.match.resimulate();
    this.match.confirm(frame);
    if (this.#watched.has(frame) && frame <= this.steeredFrom) {
      this.hashes.set(frame, this.match.hash(frame));
    }
  }
}
