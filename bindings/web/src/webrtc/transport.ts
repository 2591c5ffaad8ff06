// The browser's side of retick/webrtc.h: the same invitations, rendezvous and data channels.
import { RetickError } from '../error.ts';
import type { Channel, Status } from '../generated/enums.ts';
import { calculator } from '../maths/calculator.ts';
import type { Transport, TransportEvent } from '../net/transport.ts';
import { keepTicking } from '../timer.ts';
import { Connections, type Path } from './connections.ts';
import { isPage, isRendezvous, readInvitation, writeInvitation } from './invitation.ts';
import { createIdentity, type Identity, sealingKey } from './keys.ts';
import { Membership } from './membership.ts';
import { CALL_TIMEOUT } from './signalling.ts';

// In milliseconds.
const TICK_PERIOD = 25;
const LONGEST_TICK = 250; // while the page itself is held up, nobody else is late

export interface WebRtcOptions {
  /** Of a host, or of a client that becomes one (256). */
  maxConnections?: number;
  /** Hides this machine's addresses from its peers, and needs a TURN server (false). */
  relayOnly?: boolean;
}

export interface HostingOptions {
  /** The ws:// or wss:// URL of the rendezvous server. */
  rendezvous: string;
  /** The URL that the invitation opens (this page's, without its query and fragment). */
  page?: string;
}

/** With the library's own sentence for it. */
function failure(status: Status): RetickError {
  return calculator().error(status);
}

function ownPage(): string | undefined {
  const url = typeof location === 'undefined' ? '' : location.origin + location.pathname;
  return isPage(url) ? url : undefined;
}

/**
 * WebRTC data channels to native games and to other browsers. It contacts nothing until `host` or
 * `join` is called, so a match can start offline and invite its guests later. Call load() first.
 */
export class WebRtcTransport implements Transport {
  readonly #maxConnections: number;
  readonly #connections: Connections;
  #membership?: Membership;
  #state: 'idle' | 'open' | 'destroyed' = 'idle';
  #now = 0;
  #stopTicking?: () => void;
  #afterTick?: () => void;

  constructor({ maxConnections = 256, relayOnly = false }: WebRtcOptions = {}) {
    this.#maxConnections = maxConnections;
    this.#connections = new Connections(relayOnly ? 'relay' : 'all', (text) => {
      this.#membership?.inherit(text);
    });
  }

  /** 'ok' while the invitation leads here. The connections that exist do not depend on this. */
  get roomStatus(): Status {
    return this.#membership?.roomStatus ?? 'notConnected';
  }

  /** Of the connections that carry the match, and 'relayed' if any is. Undefined without one. */
  get path(): Path | undefined {
    return this.#connections.path;
  }

  /** Opens a room, and gives the invitation once it works. After a failure it may be called again. */
  async host({ rendezvous, page = ownPage() }: HostingOptions): Promise<string> {
    if (!isRendezvous(rendezvous) || (page !== undefined && !isPage(page))) {
      throw new RetickError('badAddress', 'a rendezvous is a ws:// or wss:// URL, and a page a web URL');
    }
    await this.#open(async () => {
      const founder = await createIdentity();
      const membership = await this.#enter({ ...founder, rendezvous }, founder);
      const deadline = this.#now + CALL_TIMEOUT;
      await this.#until(() => membership.openingStatus(this.#now >= deadline));
    });
    return this.invitation(page);
  }

  /** Calls the host. Create the client once this has succeeded. Text around the link is ignored. */
  async join(link: string): Promise<void> {
    await this.#open(async () => {
      const invitation = await readInvitation(link);
      if (typeof invitation === 'string') {
        throw failure(invitation);
      }
      const membership = await this.#enter(invitation);
      await this.#until(membership.callHost());
    });
  }

  /** The match's invitation, as a link to a page. Anybody in the match may pass it on. */
  async invitation(page = ownPage()): Promise<string> {
    if (!this.#membership) {
      throw failure('notConnected');
    }
    return writeInvitation(this.#membership.invitation, page);
  }

  poll(): TransportEvent | undefined {
    return this.#connections.poll();
  }

  send(connection: number, channel: Channel, data: Uint8Array): Status | undefined {
    return this.#connections.send(connection, channel, data) ? undefined : 'notConnected';
  }

  disconnect(connection: number): void {
    this.#connections.disconnect(connection);
  }

  redial(contact: Uint8Array | undefined): number | Status {
    return this.#membership?.redial(contact) ?? 'notConnected';
  }

  standBy(): Uint8Array | Status {
    return this.#membership?.standBy() ?? 'notAnswered';
  }

  endorse(connection: number, contact: Uint8Array): Uint8Array | Status {
    return this.#membership?.endorse(connection, contact) ?? 'notConnected';
  }

  takeOver(): void {
    this.#membership?.setHosting(true);
  }

  stepDown(): void {
    this.#membership?.setHosting(false);
  }

  /** Call it after destroying the host and the client. Their last messages still get out. */
  destroy(): void {
    this.#state = 'destroyed';
    this.#leave();
  }

  async #open(steps: () => Promise<void>): Promise<void> {
    if (this.#state !== 'idle') {
      throw new RetickError('badState', 'a transport hosts or joins only one match');
    }
    if (typeof RTCPeerConnection === 'undefined' || !isSecureContext) {
      throw new RetickError('unsupported', 'this needs WebRTC, and a page on https:// or localhost');
    }
    this.#state = 'open';
    await steps().catch((error: unknown) => {
      this.#state = this.#state === 'open' ? 'idle' : this.#state;
      this.#leave();
      throw error;
    });
  }

  async #enter(invitation: Membership['invitation'], founder?: Identity): Promise<Membership> {
    const key = await sealingKey(invitation.secret);
    this.#membership = new Membership(invitation, key, this.#connections, this.#maxConnections, founder);
    this.#membership.tick(this.#now);
    this.#startTicking();
    return this.#membership;
  }

  #leave(): void {
    this.#connections.disconnectAll();
    this.#membership?.close();
    this.#membership = undefined;
  }

  /** Waits for a status, and throws unless it is 'ok'. */
  async #until(outcome: () => Status | undefined): Promise<void> {
    let status: Status | undefined;
    while (!(status = this.#state === 'open' ? outcome() : 'notConnected')) {
      await new Promise<void>((resolve) => (this.#afterTick = resolve));
    }
    if (status !== 'ok') {
      throw failure(status);
    }
  }

  #startTicking(): void {
    let last = performance.now();
    this.#stopTicking ??= keepTicking(TICK_PERIOD, () => {
      const elapsed = performance.now() - last;
      last += elapsed;
      this.#now += Math.min(elapsed, LONGEST_TICK);
      this.#membership?.tick(this.#now);
      this.#connections.tick(this.#now);
      this.#afterTick?.();
      if (!this.#membership && !this.#connections.isLingering) {
        this.#stopTicking?.();
        this.#stopTicking = undefined;
      }
    });
  }
}
