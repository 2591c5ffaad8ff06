// This machine's place in one invitation's match: whom it calls, and whose calls it takes as the
// host or as a successor who stands by.
import type { Status } from '../generated/enums.ts';
import { fromBase64, toBase64 } from './bytes.ts';
import type { Connections } from './connections.ts';
import type { Invitation } from './invitation.ts';
import { Contact, CONTACT_SIZE, createIdentity, type Identity, importIdentity } from './keys.ts';
import { Signalling } from './signalling.ts';

const HEIR = 'heir ';

export class Membership {
  readonly invitation: Invitation;
  readonly #connections: Connections;
  readonly #signalling: Signalling;
  /** The invitation's own identity, which the first host has and hands to its successors. */
  #founder?: Identity;
  /** Under which it stands by. */
  #own?: Identity;
  #isStandingBy = false;
  #isHosting: boolean;

  constructor(
    invitation: Invitation,
    key: CryptoKey,
    connections: Connections,
    maxConnections: number,
    founder?: Identity,
  ) {
    this.invitation = invitation;
    this.#connections = connections;
    this.#founder = founder;
    this.#isHosting = founder !== undefined;
    this.#signalling = new Signalling(invitation.rendezvous, key, {
      identityFor: (keyName) =>
        [this.#own, this.#hostIdentity].find((one) => one?.contact.keyName === keyName),
      acceptLine: () => (connections.incomingCount < maxConnections ? connections.add() : undefined),
    });
  }

  get roomStatus(): Status {
    const identity = this.#hostIdentity;
    return identity ? this.#signalling.rendezvous.statusOf(identity) : 'notConnected';
  }

  get #hostIdentity(): Identity | undefined {
    return this.#isHosting ? this.#founder : undefined;
  }

  /** Of the first claim. Undefined while it is worth waiting. */
  openingStatus(isLate: boolean): Status | undefined {
    const status = this.roomStatus;
    if (status === 'notConnected' || status === 'rendezvousUnreachable') {
      return isLate ? 'rendezvousUnreachable' : undefined;
    }
    return status;
  }

  /** Gives a function that tells how the call has ended, if it has. */
  callHost(): () => Status | undefined {
    let failure: Status | undefined;
    const line = this.#connections.add((reason) => (failure = reason));
    this.#signalling.call(this.invitation.contact, line, false);
    return () => (line.isOpen() ? 'ok' : failure);
  }

  tick(now: number): void {
    for (const identity of [this.#own, this.#hostIdentity]) {
      if (identity) {
        this.#signalling.rendezvous.claim(identity);
      }
    }
    this.#signalling.tick(now);
  }

  close(): void {
    this.#signalling.rendezvous.close();
  }

  // The rest is what a match asks of a redialler.

  redial(contact: Uint8Array | undefined): number | Status {
    if (contact && contact.length !== CONTACT_SIZE) {
      return 'badAddress';
    }
    const line = this.#connections.add((reason, connection) => {
      this.#connections.raise({ kind: 'disconnected', connection, reason });
    });
    this.#signalling.call(contact ? new Contact(contact) : this.invitation.contact, line, true);
    return line.name;
  }

  /** Others learn the contact only once its room is held, or they would take it to be lost. */
  standBy(): Uint8Array | Status {
    if (!this.#isStandingBy) {
      this.#isStandingBy = true;
      void createIdentity().then((identity) => (this.#own = identity));
    }
    const own = this.#own;
    return own && this.#signalling.rendezvous.statusOf(own) === 'ok' ? own.contact.bytes : 'notAnswered';
  }

  /** Gives a successor the invitation's keys, so that the link outlives this host. */
  endorse(connection: number, contact: Uint8Array): Uint8Array | Status {
    if (contact.length !== CONTACT_SIZE) {
      return 'badAddress';
    }
    const keys = this.#founder && HEIR + toBase64(this.#founder.keys);
    return !keys || this.#connections.send(connection, 'reliable', keys) ? contact : 'notConnected';
  }

  /** Takes a text message of the transport's own. Any but the invitation's keys is passed over. */
  inherit(text: string): void {
    const keys = text.startsWith(HEIR) && !this.#founder && fromBase64(text.slice(HEIR.length));
    const { room, keyName } = this.invitation.contact;
    if (keys) {
      importIdentity(keys).then(
        (heir) => {
          if (heir.contact.room === room && heir.contact.keyName === keyName) {
            this.#founder ??= heir;
          }
        },
        () => undefined,
      );
    }
  }

  setHosting(isHosting: boolean): void {
    this.#isHosting = isHosting;
    if (!isHosting && this.#founder) {
      this.#signalling.rendezvous.release(this.#founder);
    }
  }
}
