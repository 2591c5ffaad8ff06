// The WebSocket to a rendezvous server. It connects again and claims its rooms again by itself.
import { type Message, parseMessage } from './bytes.ts';
import type { Identity } from './keys.ts';

const VERSION = 1;
const MESSAGE_LIMIT = 16384;

// In milliseconds.
const CONNECT_TIMEOUT = 6000;
const HELLO_PERIOD = 15000;
const WELCOME_TIMEOUT = 3000;
const HURRIED_WELCOME_TIMEOUT = 1250;
const CLAIM_PERIOD = 1000;
const SHORTEST_PAUSE = 250;
const LONGEST_PAUSE = 4000;
const SETTLING = LONGEST_PAUSE + 1000; // until every host has come back to a server that was down

type Trouble = 'rendezvousUnreachable' | 'rendezvousBusy' | 'protocolDiffers';

export type RoomStatus = 'ok' | 'notConnected' | 'addressInUse' | Trouble;

export interface RendezvousListener {
  onMessage(from: string, data: string): void;
  /** A message has not reached a room: nobody has it, or its holder has too much to read. */
  onUndelivered(room: string, reason: 'absent' | 'busy'): void;
}

interface Claim {
  token: string;
  status: RoomStatus;
  dueAt: number;
}

export class Rendezvous {
  /** Undefined until this socket is welcomed. */
  iceServers?: RTCIceServer[];
  /** Why the last socket ended, until another is welcomed. */
  trouble?: Trouble;

  readonly #url: string;
  readonly #listener: RendezvousListener;
  /** By room. */
  readonly #claims = new Map<unknown, Claim>();
  #socket?: WebSocket;
  #now = 0;
  #pause = 0;
  #connectAt = 0;
  #helloAt = 0;
  #welcomeDue = Infinity;
  #settledAt = 0;

  constructor(url: string, listener: RendezvousListener) {
    this.#url = url;
    this.#listener = listener;
  }

  /** The server has said no, and not merely nothing. */
  get hasRefused(): boolean {
    return this.#socket === undefined && this.trouble !== undefined;
  }

  /** Whether an empty room means that its host has gone, and not that it has yet to come back. */
  get isSettled(): boolean {
    return this.#now >= this.#settledAt;
  }

  /** It stays connected only while it has a room to hold, or calls need it. */
  tick(now: number, hasCalls: boolean): void {
    this.#now = now;
    if (!hasCalls && this.#claims.size === 0) {
      this.close();
    } else if (!this.#socket) {
      this.#connectIfDue();
    } else if (now >= this.#welcomeDue) {
      this.#lose('rendezvousUnreachable');
      this.#connectAt = hasCalls ? now : this.#connectAt;
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#sendWhatIsDue();
    }
  }

  /** Finds out at once whether the server is there, and renews the relay's credentials. */
  wake(): void {
    this.#connectAt = 0;
    if (this.iceServers && this.#welcomeDue === Infinity) {
      this.#sayHello(HURRIED_WELCOME_TIMEOUT);
    }
  }

  send(to: string, data: string): void {
    if (this.iceServers) {
      this.#send({ type: 'send', to, data });
    }
  }

  claim({ contact, token }: Identity): void {
    if (!this.#claims.has(contact.room)) {
      this.#claims.set(contact.room, { token, status: 'notConnected', dueAt: 0 });
    }
  }

  /** A room is held until its socket ends, so the next tick makes a new one. */
  release({ contact }: Identity): void {
    if (this.#claims.delete(contact.room)) {
      this.close();
      this.#settledAt = this.#now + SETTLING;
    }
  }

  statusOf({ contact }: Identity): RoomStatus {
    return this.#claims.get(contact.room)?.status ?? 'notConnected';
  }

  close(): void {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = this.iceServers = undefined;
    for (const claim of this.#claims.values()) {
      claim.status = this.trouble ?? 'notConnected';
      claim.dueAt = 0;
    }
  }

  /** The pause grows, and is spread at random so that a server's peers do not all return at once. */
  #lose(trouble: Trouble): void {
    this.trouble = trouble;
    this.close();
    this.#pause = Math.min(Math.max(2 * this.#pause, SHORTEST_PAUSE), LONGEST_PAUSE);
    this.#connectAt = this.#now + this.#pause * (1 - Math.random() / 2);
  }

  #connectIfDue(): void {
    if (this.#now < this.#connectAt) {
      return;
    }
    try {
      this.#socket = new WebSocket(this.#url);
    } catch {
      this.#lose('rendezvousUnreachable'); // such as ws:// from an https:// page
      return;
    }
    this.#helloAt = 0;
    this.#welcomeDue = this.#now + CONNECT_TIMEOUT;
    this.#socket.onopen = () => this.#sendWhatIsDue();
    this.#socket.onclose = () => this.#lose('rendezvousUnreachable');
    this.#socket.onmessage = ({ data }) => {
      if (typeof data === 'string' && data.length <= MESSAGE_LIMIT) {
        this.#receive(parseMessage(data));
      }
    };
  }

  #sayHello(timeout: number): void {
    this.#helloAt = this.#now + HELLO_PERIOD;
    this.#welcomeDue = this.#now + timeout;
    this.#send({ type: 'hello', version: VERSION });
  }

  #sendWhatIsDue(): void {
    if (this.#now >= this.#helloAt) {
      this.#sayHello(WELCOME_TIMEOUT);
    }
    for (const claim of this.#claims.values()) {
      if (claim.status !== 'ok' && this.#now >= claim.dueAt) {
        claim.dueAt = this.#now + CLAIM_PERIOD;
        this.#send({ type: 'claim', token: claim.token });
      }
    }
  }

  #send(message: Message): void {
    this.#socket?.send(JSON.stringify(message));
  }

  #receive({ type, ice, name, from, data, reason }: Message): void {
    const claim = this.#claims.get(name);
    if (type === 'welcome') {
      this.#takeWelcome(Array.isArray(ice) ? (ice as RTCIceServer[]) : []); // the browser checks them
    } else if (type === 'claimed' && claim) {
      claim.status = 'ok';
    } else if (type === 'message' && typeof from === 'string' && typeof data === 'string') {
      this.#listener.onMessage(from, data);
    } else if (type === 'error') {
      this.#takeError(reason, name);
    }
  }

  #takeWelcome(iceServers: RTCIceServer[]): void {
    if (this.trouble) {
      this.#settledAt = this.#now + SETTLING;
    }
    this.iceServers = iceServers;
    this.trouble = undefined;
    this.#welcomeDue = Infinity;
    this.#pause = 0;
  }

  /** One that names no room is about the socket, which the server then closes. */
  #takeError(reason: unknown, room: unknown): void {
    const claim = this.#claims.get(room);
    if (claim && (reason === 'taken' || reason === 'busy')) {
      claim.status = reason === 'taken' ? 'addressInUse' : 'rendezvousBusy';
    } else if (typeof room === 'string' && (reason === 'absent' || reason === 'busy')) {
      this.#listener.onUndelivered(room, reason);
    } else if (reason === 'busy' || reason === 'version') {
      this.#lose(reason === 'busy' ? 'rendezvousBusy' : 'protocolDiffers');
    }
  }
}
