// The sealed offers, answers and candidates with which two peers set up a connection, as
// docs/signalling.md specifies them.
import type { Status } from '../generated/enums.ts';
import { type Message, randomBytes, toBase64 } from './bytes.ts';
import { type Contact, type Identity, NAME_SIZE, seal, unseal } from './keys.ts';
import type { Peer } from './peer.ts';
import { Rendezvous } from './rendezvous.ts';

// In milliseconds.
export const CALL_TIMEOUT = 8000;
const OFFER_PERIOD = 500;
const PATIENCE = 1500; // with a rendezvous that refuses a call, or has no such room

/** The transport's side of a connection that is being set up. */
export interface Line {
  /** Makes the peer. Throws if the browser dislikes the servers. */
  plugIn(iceServers: RTCIceServer[]): Peer;
  /** Whether it has neither opened nor been given up. */
  isPending(): boolean;
  fail(reason: Status): void;
}

export interface Switchboard {
  /** The identity with that key name, if it takes calls now. */
  identityFor(keyName: unknown): Identity | undefined;
  /** Undefined if there is no room for another connection. */
  acceptLine(): Line | undefined;
}

interface Call {
  id: string;
  line: Line;
  /** The room or the name to which its signals go. */
  to: string;
  startedAt: number;
  peer?: Peer;
  /** Of a call that this side makes, until it is answered. */
  dialling?: Dialling;
  isIncoming: boolean;
}

interface Dialling {
  callee: Contact;
  isRedial: boolean;
  offer?: string;
  offerAt: number;
  /** What the rendezvous said of the last offer. */
  refusal?: Status;
  /** When the call was first refused. */
  refusedAt?: number;
}

export class Signalling {
  readonly rendezvous: Rendezvous;
  readonly #key: CryptoKey;
  readonly #switchboard: Switchboard;
  /** By id, and oldest first. One that has opened stays for a while, since candidates still come. */
  readonly #calls = new Map<unknown, Call>();
  #now = 0;

  // WebCrypto finishes in any order, so signals queue up behind these.
  #inbox: Promise<unknown> = Promise.resolve();
  #outbox: Promise<unknown> = Promise.resolve();

  constructor(url: string, key: CryptoKey, switchboard: Switchboard) {
    this.#key = key;
    this.#switchboard = switchboard;
    this.rendezvous = new Rendezvous(url, {
      onMessage: (from, data) => {
        this.#inbox = this.#inbox.then(() => this.#receive(from, data));
      },
      onUndelivered: (room, reason) => this.#takeRefusal(room, reason),
    });
  }

  call(callee: Contact, line: Line, isRedial: boolean): void {
    const id = toBase64(randomBytes(NAME_SIZE));
    const dialling = { callee, isRedial, offerAt: 0 };
    this.#calls.set(id, { id, line, to: callee.room, startedAt: this.#now, dialling, isIncoming: false });
    this.rendezvous.wake();
  }

  tick(now: number): void {
    this.#now = now;
    this.rendezvous.tick(now, this.#calls.size > 0);
    for (const call of this.#calls.values()) {
      if (now >= call.startedAt + CALL_TIMEOUT || this.#hasLostPatience(call)) {
        this.#calls.delete(call.id);
        call.line.fail(this.#whyUnopened(call));
      } else if (call.dialling && call.line.isPending()) {
        this.#dial(call, call.dialling);
      }
    }
  }

  /** A socket that breaks during a call is no refusal: it is tried again. */
  #hasLostPatience({ dialling, peer }: Call): boolean {
    const { iceServers, hasRefused } = this.rendezvous;
    if (!dialling || !(iceServers ? dialling.refusal : !peer && hasRefused)) {
      return false;
    }
    dialling.refusedAt ??= this.#now;
    return this.#now >= dialling.refusedAt + PATIENCE;
  }

  #whyUnopened({ dialling }: Call): Status {
    const { iceServers, trouble = 'rendezvousUnreachable' } = this.rendezvous;
    if (!dialling) {
      return 'noPath';
    }
    return iceServers ? (dialling.refusal ?? 'unreachable') : trouble;
  }

  #send(call: Pick<Call, 'id' | 'to'>, signal: Message): void {
    this.#outbox = this.#outbox.then(async () => {
      this.rendezvous.send(call.to, await seal(this.#key, { ...signal, call: call.id }));
    });
  }

  #trickle(call: Call): void {
    call.peer?.trickle((candidate) => this.#send(call, { type: 'candidate', candidate }));
  }

  /** Never waits for a peer, whose promises do not settle once it is closed. */
  async #receive(from: string, data: string): Promise<void> {
    const signal = await unseal(this.#key, data);
    const call = this.#calls.get(signal?.call);
    if (data === '') {
      this.#calls.forEach(({ dialling, line }) => dialling && line.fail('wrongKey'));
    } else if (!signal) {
      this.rendezvous.send(from, '');
    } else if (!call) {
      this.#takeCall(from, signal);
    } else if (signal.type === 'candidate' && typeof signal.candidate === 'string') {
      call.peer?.addCandidate(signal.candidate);
    } else if (signal.type === 'answer' && call.dialling) {
      await this.#takeAnswer(call, call.dialling, signal).catch(() => call.line.fail('wrongKey'));
    } else if (signal.type === 'full') {
      call.line.fail('roomFull');
    }
  }

  // The caller

  #dial(call: Call, dialling: Dialling): void {
    const { iceServers } = this.rendezvous;
    if (!iceServers) {
      dialling.offerAt = 0; // as soon as there is a socket again
    } else if (!call.peer) {
      this.#makeOffer(call, dialling, iceServers).catch(() => call.line.fail('noPath'));
    } else if (dialling.offer !== undefined && this.#now >= dialling.offerAt) {
      dialling.offerAt = this.#now + OFFER_PERIOD;
      dialling.refusal = undefined;
      this.#send(call, { type: 'offer', host: dialling.callee.keyName, sdp: dialling.offer });
    }
  }

  async #makeOffer(call: Call, dialling: Dialling, iceServers: RTCIceServer[]): Promise<void> {
    call.peer = call.line.plugIn(iceServers);
    dialling.offer = await call.peer.offer();
  }

  /** To a client that redials, an empty room is the evidence that its host has gone. */
  #takeRefusal(room: string, reason: 'absent' | 'busy'): void {
    for (const { dialling, line, to } of this.#calls.values()) {
      if (!dialling || to !== room) {
        continue;
      }
      if (reason === 'busy' || !dialling.isRedial) {
        dialling.refusal = reason === 'busy' ? 'rendezvousBusy' : 'invitationExpired';
      } else if (this.rendezvous.isSettled) {
        line.fail('hostLost');
      }
    }
  }

  async #takeAnswer(call: Call, { callee, offer = '' }: Dialling, answer: Message): Promise<void> {
    const { sdp, key, signature } = answer;
    if (typeof sdp !== 'string' || !(await callee.hasSigned(offer, sdp, key, signature))) {
      throw new Error('the host has not signed this answer');
    }
    call.dialling = undefined;
    call.peer?.accept(sdp).catch(() => call.line.fail('protocolViolation'));
    this.#trickle(call);
  }

  // The host

  #takeCall(to: string, { type, call: id, host, sdp }: Message): void {
    const identity = this.#switchboard.identityFor(host);
    if (type !== 'offer' || !identity || typeof id !== 'string' || typeof sdp !== 'string') {
      return;
    }
    const line = this.#switchboard.acceptLine() ?? this.#displaceOldestCall();
    if (!line) {
      this.#send({ id, to }, { type: 'full' });
      return;
    }
    const call = { id, line, to, startedAt: this.#now, isIncoming: true };
    this.#calls.set(id, call);
    this.#answer(call, identity, sdp).catch(() => line.fail('noPath'));
  }

  /** So that calls which never connect cannot keep players out. */
  #displaceOldestCall(): Line | undefined {
    const oldest = [...this.#calls.values()].find(({ isIncoming, line }) => isIncoming && line.isPending());
    if (oldest) {
      oldest.line.fail('roomFull');
      this.#send(oldest, { type: 'full' });
    }
    return this.#switchboard.acceptLine();
  }

  async #answer(call: Call, identity: Identity, offer: string): Promise<void> {
    call.peer = call.line.plugIn(this.rendezvous.iceServers ?? []);
    const sdp = await call.peer.answer(offer);
    const signature = await identity.sign(offer, sdp);
    this.#send(call, { type: 'answer', sdp, key: identity.publicKey, signature });
    this.#trickle(call);
  }
}
