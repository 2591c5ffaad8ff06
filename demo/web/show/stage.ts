// Presents a match from its timeline. A view gives the poses, and a ledger the sparks and sounds.
import type { Instances, Ledger, Timeline, View } from 'retick';
import { Box3, MathUtils, Matrix4, Vector3 } from 'three';

import { mix, WHITE } from '../draw/color.ts';
import type { Shot } from '../draw/shot.ts';
import { Pattern, Solid } from '../draw/solids.ts';
import { type Input, type Party, SEATS, type State } from '../party.ts';
import { Effects } from './effects.ts';
import { DECK_COLOR, drawIslets, drawRock, drawWarning } from './scenery.ts';
import type { Sound } from './sound.ts';

const KINDS = ['box', 'sphere', 'capsule'] as const;
const CAMERA_RATE = 2;
const FIRST_RADIUS = 12;
const LONGEST_STEP = 0.1; // seconds
const STALE_FRAMES = 60; // older news, as after a stall, is passed over

const ORIGIN = new Vector3();
const solid = new Solid();
const matrix = new Matrix4();
const bounds = new Box3();
const point = new Vector3();

/** What there is to see before a match has arrived. */
export function drawEmptySky(shot: Shot, now: number): void {
  shot.begin(ORIGIN, FIRST_RADIUS);
  drawIslets(shot, now / 1000);
}

export class Stage {
  /** Where each seat's ball was last drawn. */
  readonly balls = SEATS.map(() => new Vector3());

  readonly #party: Party;
  readonly #timeline: Timeline<State, Input>;
  readonly #view: View;
  readonly #ledger: Ledger;
  readonly #shapes: { kind: (typeof KINDS)[number]; instances: Instances }[];
  readonly #effects: Effects;
  readonly #target = new Vector3();
  #radius = FIRST_RADIUS;
  #drawnAt = 0;

  /** It lasts as long as the timeline. */
  constructor(party: Party, timeline: Timeline<State, Input>, sound: Sound) {
    this.#party = party;
    this.#timeline = timeline;
    this.#view = timeline.createView();
    this.#ledger = timeline.createLedger({ physicsKinds: ['hit'] });
    this.#shapes = KINDS.map((kind) => ({ kind, instances: this.#view.instances({ kind }) }));
    this.#effects = new Effects(party, sound);
  }

  /** Call after each update of the match. */
  takeNews(): void {
    for (const notice of this.#ledger.update()) {
      if (!document.hidden && notice.frame + STALE_FRAMES >= this.#timeline.frames.present) {
        this.#effects.show(notice);
      }
    }
  }

  /** `fraction` is the view's, and `now` is in milliseconds. */
  draw(shot: Shot, fraction: number, now: number): void {
    const seconds = Math.min((now - this.#drawnAt) / 1000, LONGEST_STEP);
    const { shake } = this.#effects;
    this.#drawnAt = now;
    this.#view.update(fraction, now);
    this.#follow(seconds);
    point.set(shake * Math.sin(0.071 * now), shake * Math.sin(0.053 * now), 0).add(this.#target);
    shot.begin(point, this.#radius);
    this.#drawBodies(shot);
    this.#drawScenery(shot, now / 1000);
    this.#effects.particles.draw(shot, seconds);
    this.#effects.calm(seconds);
  }

  /** The camera takes in the players and most of the deck, whose edge is what they must watch. */
  #follow(seconds: number): void {
    const { rings, players } = this.#timeline.state;
    const deck = Math.max(rings, 2.5) * this.#party.facts.tile;
    bounds.max.set(0.8 * deck, 0, 0.8 * deck);
    bounds.min.copy(bounds.max).negate();
    for (let seat = 0; seat < SEATS.length; seat++) {
      if (players[seat].alive) {
        bounds.expandByPoint(point.copy(this.balls[seat]).clampScalar(-deck - 2, deck + 2));
      }
    }
    const share = 1 - Math.exp(-CAMERA_RATE * seconds);
    const { x: width, z: depth } = bounds.getSize(point);
    this.#radius = MathUtils.lerp(this.#radius, 2.6 + Math.max(0.38 * width, 0.46 * depth), share);
    const { x, z } = bounds.getCenter(point);
    this.#target.lerp(point.set(x, 0, z + 0.12 * deck), share);
  }

  #drawBodies(shot: Shot): void {
    for (const { kind, instances } of this.#shapes) {
      for (let i = 0; i < instances.count; i++) {
        matrix.fromArray(instances.matrices, 16 * i).decompose(solid.position, solid.rotation, point);
        const { x, y } = solid.size.fromArray(instances.sizes, 3 * i);
        if (kind !== 'box') {
          solid.size.set(x, y - x, 0);
        }
        const seat = this.#party.seatOf(instances.bodies[i]);
        if (seat === undefined) {
          this.#paintScenery(instances.bodies[i], kind === 'sphere');
          shot.add(solid);
        } else if (x === this.#party.facts.ballRadius) {
          this.#paintBall(seat); // and not its bumper, which is larger
          shot.add(solid);
        }
      }
    }
  }

  #paintScenery(body: number, isSphere: boolean): void {
    const { firstCrate, firstPlank, spinner } = this.#party.facts;
    if (body >= firstCrate) {
      solid.color = 0xe8a866ff;
      solid.pattern = Pattern.crate;
    } else if (body >= spinner) {
      solid.color = body >= firstPlank ? 0x4fc4cfff : 0x4a4f94ff;
      solid.pattern = isSphere ? Pattern.plain : Pattern.stripes;
    } else {
      solid.color = DECK_COLOR;
      solid.pattern = Pattern.tiles;
    }
  }

  #paintBall(seat: number): void {
    const player = this.#timeline.state.players[seat];
    solid.color = mix(SEATS[seat].color, WHITE, this.#effects.flashes[seat]);
    solid.pattern = Pattern.ball;
    this.balls[seat].copy(solid.position);
    if (player.alive && this.#party.isDashing(player)) {
      this.#effects.leaveTrail(seat, solid.position);
    }
  }

  #drawScenery(shot: Shot, age: number): void {
    const { state } = this.#timeline;
    const { tile, deckHalfHeight } = this.#party.facts;
    drawIslets(shot, age);
    if (state.rings > 0) {
      drawRock(shot, 0, -2 * deckHalfHeight, 0, state.rings * tile);
    }
    if (state.rings > 0 && this.#party.isCrumbling(state)) {
      drawWarning(shot, state.rings * tile, tile, age);
    }
  }
}
