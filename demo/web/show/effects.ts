// Sparks and sounds. The ledger reports each event once, however often its frame is simulated, so
// nothing here needs to know about rollback.
import type { GameEvent, Notice, PhysicsEvent, Vec3 } from 'retick';
import { Vector3 } from 'three';

import { ACCENT, fade, type Rgba } from '../draw/color.ts';
import { Pattern } from '../draw/solids.ts';
import { EVENTS, type Party, SEATS } from '../party.ts';
import { type Burst, Particles } from './particles.ts';
import type { Cue, Sound } from './sound.ts';

const HARDEST_HIT = 16; // metres per second
const STEREO_WIDTH = 14; // metres
const CALMING_RATE = 6;

/** A bump must be heard at once, but from here on an event waits until it is certain. */
const FIRST_VERDICT = EVENTS.indexOf('roundWon');

const CUES: Record<(typeof EVENTS)[number], Cue> = {
  counted: 'count', started: 'go', jumped: 'jump', dashed: 'dash', fell: 'fall',
  crumbled: 'crumble', roundWon: 'round', roundDrawn: 'count', matchWon: 'match',
};

const xyz = (x: number, y: number, z: number) => new Vector3(x, y, z);

const DUST: Burst = { size: xyz(0.16, 0, 0), drag: 6, speed: 5, seconds: 0.5 };
const DUST_COLOR = 0xffffffb0;
const SPARK: Burst = {
  size: xyz(0.09, 0.09, 0.09), velocity: xyz(0, 4, 0), gravity: 16, drag: 2, spin: 14, seconds: 0.65,
};
const CONFETTI: Burst = {
  size: xyz(0.13, 0.01, 0.08), velocity: xyz(0, 14, 0), gravity: 7, drag: 2.2, speed: 13, spin: 12,
  seconds: 3,
};
const TILE_COLOR = 0xff9c94ff;

export class Effects {
  readonly particles = new Particles();
  /** For each seat, 1 just after a bump. */
  readonly flashes = SEATS.map(() => 0);
  /** Of the camera, in metres. */
  shake = 0;

  readonly #party: Party;
  readonly #sound: Sound;
  readonly #trail: Burst;

  constructor(party: Party, sound: Sound) {
    this.#party = party;
    this.#sound = sound;
    this.#trail = { size: xyz(0.9 * party.facts.ballRadius, 0, 0), seconds: 0.35 };
  }

  show({ verdict, fromGame, game, physics }: Notice): void {
    if (verdict !== (fromGame && game.kind >= FIRST_VERDICT ? 'confirmed' : 'predicted')) {
      return;
    }
    if (fromGame) {
      this.#showEvent(game);
    } else {
      this.#showHit(physics);
    }
  }

  leaveTrail(seat: number, point: Vec3): void {
    this.particles.add(this.#trail, 1, point, fade(SEATS[seat].color, 0.3));
  }

  calm(seconds: number): void {
    const kept = Math.exp(-CALMING_RATE * seconds);
    this.shake *= kept;
    for (let seat = 0; seat < SEATS.length; seat++) {
      this.flashes[seat] *= kept;
    }
  }

  #play(cue: Cue, volume: number, point: Vec3): void {
    this.#sound.play(cue, volume, point.x / STEREO_WIDTH);
  }

  #throwSparks(point: Vec3, color: Rgba, strength: number): void {
    this.particles.add({ ...SPARK, speed: 5 + 9 * strength }, 3 + 12 * strength, point, color);
  }

  #showHit({ a, b, point, speed }: PhysicsEvent): void {
    const strength = Math.min(speed / HARDEST_HIT, 1);
    const first = this.#party.seatOf(a.body);
    const second = this.#party.seatOf(b.body);
    if (first !== undefined && second !== undefined) {
      for (const seat of [first, second]) {
        this.#throwSparks(point, SEATS[seat].color, strength);
        this.flashes[seat] = strength;
      }
      this.shake = Math.max(this.shake, 0.22 * strength * strength);
      this.#play('bump', 0.3 + 0.7 * strength, point);
    } else if (a.body === this.#party.facts.spinner && second !== undefined) {
      this.#throwSparks(point, ACCENT, strength);
      this.#play('bump', 0.2 + 0.5 * strength, point);
    } else {
      this.particles.add(DUST, Math.floor(7 * strength), point, DUST_COLOR);
      this.#play('knock', 0.8 * strength, point);
    }
  }

  #showEvent({ kind, key, point }: GameEvent): void {
    const event = EVENTS[kind];
    this.#play(CUES[event], event === 'jumped' ? 0.35 : 0.7, point);
    if (event === 'jumped' || event === 'dashed') {
      this.particles.add(DUST, 6, { ...point, y: point.y - this.#party.facts.ballRadius }, DUST_COLOR);
    } else if (event === 'fell' || event === 'roundWon') {
      this.particles.add(CONFETTI, event === 'fell' ? 30 : 60, point, SEATS[Number(key)].color);
    } else if (event === 'matchWon') {
      SEATS.forEach(({ color }) => this.particles.add(CONFETTI, 70, point, color));
    } else if (event === 'crumbled') {
      this.#dropTiles(Number(key));
      this.shake = 0.15;
    }
  }

  /** The rules only make the deck smaller. The tiles that seem to fall are particles. */
  #dropTiles(ring: number): void {
    const { tile, deckHalfHeight } = this.#party.facts;
    const size = xyz(tile / 2, deckHalfHeight, tile / 2);
    const falling = { size, pattern: Pattern.plain, gravity: 14, speed: 1.8, spin: 2.2, seconds: 4 };
    const edge = ring - 0.5;
    for (let x = -edge; x <= edge; x++) {
      for (let z = -edge; z <= edge; z += Math.abs(x) === edge ? 1 : 2 * edge) {
        const point = xyz(tile * x, -deckHalfHeight, tile * z);
        this.particles.add({ ...falling, velocity: point.clone().setLength(1.5) }, 1, point, TILE_COLOR);
      }
    }
  }
}
