// One match, as its host or as a guest. A match against bots is a hosted one that nobody has been
// invited to, so friends can drop into it at any time.
import { type Client, type ClientInfo, type Host, WebRtcTransport } from 'retick';

import type { Input, Party, State } from './party.ts';

const PATIENCE = {
  connectTimeoutUs: 10_000_000, // a phone can be slow to answer while it starts up
  timeoutUs: 30_000_000, // for a change of network, or of host while the rendezvous is slow
};

export class Match {
  readonly transport: WebRtcTransport;
  readonly client: Client<State, Input>;
  /** As of the last update. */
  info: ClientInfo;
  /** The invitation, once there is one. */
  link?: string;

  readonly #party: Party;
  /** Only on the machine where the match began. */
  readonly #founder?: { host: Host<State, Input>; world: { destroy(): void } };
  /** While the invitation is being made, in case the player asks for it again. */
  #opening?: Promise<string>;

  /** Hosts a new match, or joins the one that a transport has reached. */
  constructor(party: Party, readInput: (input: Input) => void, joined?: WebRtcTransport) {
    const { retick, game } = party;
    const transport = joined ?? new WebRtcTransport();
    if (joined) {
      this.client = retick.createClient({ game, transport, readInput, ...PATIENCE });
    } else {
      const { world, state } = party.createMatch();
      const settings = { startPlayers: 1, countdownUs: 0, migrate: true };
      this.#founder = { world, host: retick.createHost({ game, transport, world, state, ...settings }) };
      this.client = this.#founder.host.join({ readInput, ...PATIENCE });
    }
    this.client.standBy();
    this.#party = party;
    this.transport = transport;
    this.info = this.client.info;
    party.forgetNames();
  }

  /** If this machine hosts, from the start or since it took over. */
  get host(): Host<State, Input> | undefined {
    return this.info.role === 'host' ? (this.client.host ?? this.#founder?.host) : undefined;
  }

  get isOver(): boolean {
    return this.info.phase === 'ended' || this.info.phase === 'closed';
  }

  update(now: number): void {
    this.#founder?.host.update(now);
    this.client.update(now);
    this.#party.updateNames(this.client, now);
    this.info = this.client.info;

    // The SDL demo's host may leave before it starts, and a page has no lobby.
    if (this.host?.phase === 'lobby') {
      this.host.start();
    }
  }

  /** Opens the match to friends, at the rendezvous that the site names. */
  async invite(): Promise<string> {
    this.link ??= await (this.#opening ??= this.#openRoom().finally(() => (this.#opening = undefined)));
    return this.link;
  }

  async #openRoom(): Promise<string> {
    const response = await fetch('rendezvous.txt', { cache: 'no-store' });
    return this.transport.host({ rendezvous: (await response.text()).trim() });
  }

  /** A host hands the match to one of its guests. */
  destroy(): void {
    this.client.destroy();
    this.#founder?.host.destroy();
    this.#founder?.world.destroy();
    this.transport.destroy();
  }
}
