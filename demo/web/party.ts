// The party game's C code (demo/game/party, demo/play/names.c and page.c), with types.
import { bytes, type Client, load, type Retick, type Rules, type ValueOf, type World } from 'retick';

export const STICK_RANGE = 127;

export const SEATS = [
  { name: 'Red', color: 0xff4a5cff },
  { name: 'Blue', color: 0x2e9bffff },
  { name: 'Yellow', color: 0xffbe1aff },
  { name: 'Green', color: 0x22c97cff },
];

/** As in party.h, like the next three. */
export const Phase = { countdown: 0, fight: 1, roundOver: 2, matchOver: 3 } as const;

export const EVENTS = [
  'counted', 'started', 'jumped', 'dashed', 'fell', 'crumbled',
  'roundWon', 'roundDrawn', 'matchWon',
] as const;

export interface Player {
  score: number;
  recharge: number;
  human: boolean;
  entered: boolean;
  alive: boolean;
}

export interface State {
  players: Player[];
  round: number;
  clock: number;
  phase: number;
  rings: number;
  winner: number;
}

export interface Input {
  x: number;
  z: number;
  jump: boolean;
  dash: boolean;
}

/** As in page.h. */
const FACTS = {
  spinner: 'u32',
  firstPlank: 'u32',
  firstCrate: 'u32',
  firstBall: 'u32',
  tile: 'fix',
  deckHalfHeight: 'fix',
  ballRadius: 'fix',
  winningScore: 'u32',
  counts: 'u32',
  countFrames: 'u32',
  dashRecharge: 'u32',
} as const;

export class Party {
  readonly retick: Retick;
  readonly game: Rules<State, Input>;
  readonly facts: ValueOf<typeof FACTS>;
  readonly #names: number;

  static async load(module: string): Promise<Party> {
    return new Party(await load(module));
  }

  private constructor(retick: Retick) {
    this.retick = retick;
    this.game = retick.rules<State, Input>('party_game', { sharing: 'page_sharing' });
    this.facts = retick.createStruct(FACTS);
    retick.call('page_get_facts', this.facts);
    this.#names = retick.call('page_names');
  }

  createMatch(): { world: World; state: State } {
    const state = this.game.createState();
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const world = this.retick.adoptWorld(this.retick.call('page_create_match', seed, state));
    return { world, state: structuredClone(state) };
  }

  /** Whose ball a body is. The balls come last. */
  seatOf(body: number): number | undefined {
    return body >= this.facts.firstBall ? body - this.facts.firstBall : undefined;
  }

  isDashing(player: Player): boolean {
    return this.retick.call('party_is_dashing', player) !== 0;
  }

  isDownToBots(state: State): boolean {
    return this.retick.call('party_is_down_to_bots', state) !== 0;
  }

  isCrumbling(state: State): boolean {
    return this.retick.call('party_is_crumbling', state) !== 0;
  }

  setOwnName(name: string): void {
    const text = new TextEncoder().encode(name);
    const buffer = this.retick.createStruct({ bytes: bytes(text.length + 1) });
    text.forEach((byte, index) => (buffer.bytes[index] = byte));
    this.retick.call('names_set_own', this.#names, buffer);
  }

  updateNames(client: Client<State, Input>, now: number): void {
    this.retick.call('names_update', this.#names, client, BigInt(Math.floor(1000 * now)));
  }

  forgetNames(): void {
    this.retick.call('page_forget_names');
  }

  /** The player's own choice, or else the seat's colour. */
  nameOf(seat: number): string {
    const name = this.retick.call('names_of', this.#names, seat);
    return name === 0 ? SEATS[seat].name : this.retick.textAt(name);
  }
}
