// The scores, the name tags and the announcements, as elements over the canvas.
import { type Camera, Vector3 } from 'three';

import { ACCENT, type Rgba, toCss, WHITE } from '../draw/color.ts';
import { type Party, Phase, type Player, SEATS, type State } from '../party.ts';
import { element, setText, stamp } from './dom.ts';

const GO_FRAMES = 35;
const TAG_HEIGHT = 1.1; // metres above a ball's centre
const POP = { duration: 170, easing: 'cubic-bezier(0.3, 1.6, 0.6, 1)' };

interface Banner {
  headline?: string;
  detail?: string;
  color?: Rgba;
}

const spot = new Vector3();

function roleOf(player: Player, isOwn: boolean): string {
  if (player.human) {
    return isOwn ? 'you' : 'player';
  }
  return player.entered ? 'bot' : 'empty';
}

/** A seat's card among the scores, and the tag over its ball. */
class SeatDisplay {
  readonly #card = stamp('#card', '#scores');
  readonly #name = element('.name', this.#card);
  readonly #role = element('.role', this.#card);
  readonly #pips: HTMLElement[];
  readonly #tag = stamp('#tag', '#tags');
  readonly #tagName = element('.name', this.#tag);
  readonly #charge = element('.charge', this.#tag);

  constructor(color: Rgba, winningScore: number) {
    this.#pips = Array.from({ length: winningScore }, () => document.createElement('i'));
    element('.pips', this.#card).append(...this.#pips);
    for (const part of [this.#card, this.#tag]) {
      part.style.setProperty('--seat', toCss(color));
    }
  }

  showCard(player: Player, name: string, isOwn: boolean): void {
    setText(this.#name, name);
    setText(this.#role, roleOf(player, isOwn));
    this.#card.classList.toggle('own', isOwn);
    this.#card.classList.toggle('out', !player.alive);
    this.#pips.forEach((pip, index) => pip.classList.toggle('won', index < player.score));
  }

  /** Over a bar that fills as the dash recharges. `at` is in clip space. */
  showTag(at: Vector3 | undefined, name: string, charge: number): void {
    this.#tag.hidden = !at;
    if (at) {
      setText(this.#tagName, name);
      this.#tag.style.transform = `translate(${50 * (1 + at.x)}dvw, ${50 * (1 - at.y)}dvh)`;
      this.#charge.style.setProperty('--charge', `${100 * charge}%`);
    }
  }
}

export class Hud {
  readonly #party: Party;
  readonly #seats: SeatDisplay[];
  readonly #headline = element('#headline');
  readonly #detail = element('#detail');

  constructor(party: Party) {
    this.#party = party;
    this.#seats = SEATS.map(({ color }) => new SeatDisplay(color, party.facts.winningScore));
  }

  update(state: State, ownSeat: number, balls: Vector3[], camera: Camera): void {
    this.#seats.forEach((display, seat) => {
      const player = state.players[seat];
      const name = this.#party.nameOf(seat);
      spot.copy(balls[seat]).y += TAG_HEIGHT;
      const isTagged = player.human && player.alive && spot.y > 0;
      const charge = 1 - player.recharge / this.#party.facts.dashRecharge;
      display.showCard(player, name, seat === ownSeat);
      display.showTag(isTagged ? spot.project(camera) : undefined, seat === ownSeat ? 'You' : name, charge);
    });
    this.#announce(this.#bannerFor(state, ownSeat));
  }

  #announce({ headline = '', detail = '', color = WHITE }: Banner): void {
    setText(this.#detail, detail);
    if (setText(this.#headline, headline)) {
      this.#headline.style.color = toCss(color);
      this.#headline.classList.toggle('short', headline.length <= 3);
      this.#headline.animate({ scale: [0.5, 1] }, POP);
    }
  }

  #bannerFor(state: State, ownSeat: number): Banner {
    const { counts, countFrames, winningScore } = this.#party.facts;
    if (state.phase === Phase.countdown) {
      const detail = `Round ${state.round}: knock them off! First to ${winningScore} wins.`;
      return { headline: String(counts - Math.floor(state.clock / countFrames)), detail };
    }
    if (state.phase !== Phase.fight) {
      return this.#resultOf(state, ownSeat);
    }
    if (state.clock < GO_FRAMES) {
      return { headline: 'Go!', color: ACCENT };
    }
    return this.#party.isDownToBots(state) ? { detail: 'Knocked out! The deck crumbles faster now.' } : {};
  }

  #resultOf({ winner, phase }: State, ownSeat: number): Banner {
    if (winner < 0) {
      return { headline: 'Nobody wins the round' };
    }
    const { color } = SEATS[winner];
    const wins = winner === ownSeat ? 'You win' : `${this.#party.nameOf(winner)} wins`;
    return phase === Phase.matchOver
      ? { headline: `${wins} the match!`, detail: 'Get ready for another', color }
      : { headline: `${wins} the round`, color };
  }
}
