// A transport's connections, and the queue of what has happened on them.
import type { Channel, Status } from '../generated/enums.ts';
import type { TransportEvent } from '../net/transport.ts';
import { Peer, type PeerListener } from './peer.ts';
import type { Line } from './signalling.ts';

const BYE = 'bye';

// In milliseconds.
const LINGERING = 3000; // for the other side to get the last messages, and close
const SURVEY_PERIOD = 1000;

// Of events that nobody has polled. Beyond the second, whoever sends more is cut off.
const BACKLOG_LIMIT = { unreliable: 4096, reliable: 65536 };

/** A way to another machine: straight there, or through a TURN server. */
export type Path = 'direct' | 'relayed';

interface Connection {
  peer?: Peer;
  /** Whether it has carried a message since the last survey. */
  isBusy: boolean;
  isIncoming: boolean;
}

export class Connections {
  /** Of the connections in use: relayed if any is. */
  path?: Path;

  readonly #policy: RTCIceTransportPolicy;
  readonly #onText: (text: string) => void;
  readonly #all = new Map<number, Connection>();
  readonly #lingering = new Map<Peer, number>();
  readonly #events: TransportEvent[] = [];
  #lastName = 0;
  #now = 0;
  #nextSurvey = 0;

  constructor(policy: RTCIceTransportPolicy, onText: (text: string) => void) {
    this.#policy = policy;
    this.#onText = onText;
  }

  get incomingCount(): number {
    return [...this.#all.values()].filter(({ isIncoming }) => isIncoming).length;
  }

  get isLingering(): boolean {
    return this.#lingering.size > 0;
  }

  /** Names a new connection. Only one that this side dials has `onFailure`, to hear if it cannot be made. */
  add(onFailure?: (reason: Status, name: number) => void): Line & { name: number; isOpen(): boolean } {
    const name = ++this.#lastName;
    const connection: Connection = { isBusy: false, isIncoming: !onFailure };
    const isOpen = () => connection.peer?.isOpen ?? false;
    const isPending = () => this.#all.has(name) && !isOpen();
    const fail = (reason: Status) => {
      if (isPending()) {
        this.disconnect(name);
        onFailure?.(reason, name);
      }
    };
    const plugIn = (iceServers: RTCIceServer[]) => {
      const configuration = { iceServers, iceTransportPolicy: this.#policy };
      return (connection.peer = new Peer(configuration, this.#listenerFor(name, connection, fail)));
    };
    this.#all.set(name, connection);
    return { name, isOpen, isPending, fail, plugIn };
  }

  raise(event: TransportEvent): void {
    this.#events.push(event);
  }

  poll(): TransportEvent | undefined {
    return this.#events.shift();
  }

  send(name: number, channel: Channel, data: Uint8Array | string): boolean {
    const peer = this.#all.get(name)?.peer;
    return peer?.isOpen === true && peer.send(channel, data);
  }

  disconnect(name: number): void {
    const peer = this.#all.get(name)?.peer;
    if (peer && this.send(name, 'reliable', BYE)) {
      this.#lingering.set(peer, this.#now + LINGERING);
    } else {
      peer?.close();
    }
    this.#all.delete(name);
  }

  disconnectAll(): void {
    for (const name of this.#all.keys()) {
      this.disconnect(name);
    }
  }

  tick(now: number): void {
    this.#now = now;
    for (const [peer, deadline] of this.#lingering) {
      if (now >= deadline) {
        this.#close(peer);
      }
    }
    if (now >= this.#nextSurvey) {
      this.#nextSurvey = now + SURVEY_PERIOD;
      this.#survey().catch(() => undefined); // a connection that has closed has no figures
    }
  }

  #close(peer: Peer | undefined): void {
    if (peer) {
      peer.close();
      this.#lingering.delete(peer);
    }
  }

  #lose(name: number, connection: Connection): void {
    this.#close(connection.peer);
    if (this.#all.delete(name)) {
      this.raise({ kind: 'disconnected', connection: name });
    }
  }

  #listenerFor(name: number, connection: Connection, fail: Line['fail']): PeerListener {
    const raise = (event: TransportEvent, channel: Channel) => {
      if (this.#all.has(name) && this.#events.length < BACKLOG_LIMIT[channel]) {
        this.raise(event);
      } else if (channel === 'reliable' && this.#all.has(name)) {
        this.#lose(name, connection);
      }
    };
    return {
      onOpen: () => this.raise({ kind: 'connected', connection: name }),
      onMessage: (channel, data) => {
        connection.isBusy = true;
        raise({ kind: 'received', connection: name, channel, data }, channel);
      },
      onText: (text) => (text === BYE ? this.#lose(name, connection) : this.#onText(text)),
      onRejected: () => raise({ kind: 'rejected', connection: name }, 'unreliable'),
      onLost: () => (connection.peer?.isOpen ? this.#lose(name, connection) : fail('noPath')),
    };
  }

  /** Idle connections, such as those between successors, do not count. */
  async #survey(): Promise<void> {
    const busy = [...this.#all.values()].filter(({ isBusy }) => isBusy);
    busy.forEach((connection) => (connection.isBusy = false));
    const relayed = await Promise.all(busy.flatMap(({ peer }) => peer?.isRelayed() ?? []));
    if (this.#all.size === 0) {
      this.path = undefined;
    } else if (relayed.length > 0) {
      this.path = relayed.includes(true) ? 'relayed' : 'direct';
    }
  }
}
