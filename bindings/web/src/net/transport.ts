import type { Later } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import { toBytes, u32 } from '../boundary/values.ts';
import { MAX_HOST_CONTACT_SIZE, TRANSPORT_MESSAGE_LIMIT } from '../generated/constants.ts';
import { Channel, Status, TransportEventKind } from '../generated/enums.ts';
import type { Address, Hooks } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';

export interface TransportEvent {
  /** 'disconnected' also means that a connection could not be made. 'rejected' is a bad message. */
  kind: TransportEventKind;

  /** The transport's own name for the connection, which is not 0. */
  connection: number;

  /** Of a disconnection. */
  reason?: Status;

  /** Of a received message. */
  channel?: Channel;
  data?: Uint8Array;

  /** A connection could not be made, and the transport is trying again. */
  retrying?: boolean;
}

/**
 * How a match reaches other machines, as in retick/transport.h. It carries messages of 1 to
 * TRANSPORT_MESSAGE_LIMIT bytes, whole. Its methods are called only during calls on the host or the
 * client that uses it, and must not call those in turn.
 */
export interface Transport {
  /** The next event, if there is one. It is copied at once, so its object may be used again. */
  poll(now: number): TransportEvent | undefined;

  /** `data` is only lent, so copy it to keep it. A failure on the reliable channel is fatal. */
  send(connection: number, channel: Channel, data: Uint8Array): Status | undefined;

  /** The other side gets the reliable messages sent so far, and then the disconnection. */
  disconnect(connection: number): void;

  /** Called at the end of each update. */
  flush?(): void;

  /** For the game to call, after it has destroyed the host or the client. */
  destroy?(): void;

  // With redial() a client can reconnect, and with standBy() too a match can outlive its host. A
  // contact is up to MAX_HOST_CONTACT_SIZE bytes that say how to reach a machine.

  /** Starts one more connection, by default to whoever hosts now, and returns its name. */
  redial?(contact: Uint8Array | undefined): number | Status;

  /** Accepts connections from now on, and gives this machine's contact. 'notAnswered': not yet. */
  standBy?(): Uint8Array | Status;

  /** On a host, completes a successor's contact before the others get it. 'notAnswered' likewise. */
  endorse?(connection: number, contact: Uint8Array): Uint8Array | Status;

  /** This machine has become the host. The contact is its own, as it was endorsed. */
  takeOver?(contact: Uint8Array): void;

  /** This machine is the host no longer. */
  stepDown?(): void;
}

const { TransportEvent: { offsets: EVENT }, HostContact: { offsets: CONTACT } } = structs;

/** Answers the library's calls by calling a transport. */
class Bridge implements Partial<Hooks> {
  readonly #module: Module;
  readonly #transport: Transport;
  readonly #inbox: Address;

  // A message is lent as one of these, which share their bytes and differ in length.
  readonly #outbox = new Uint8Array(TRANSPORT_MESSAGE_LIMIT);
  readonly #messages = new Array<Uint8Array | undefined>(TRANSPORT_MESSAGE_LIMIT + 1).fill(undefined);

  constructor(module: Module, transport: Transport, inbox: Address) {
    this.#module = module;
    this.#transport = transport;
    this.#inbox = inbox;
  }

  transportPoll(_: Address, at: Address): number {
    const m = this.#module;
    const event = this.#transport.poll(m.now ?? 0);
    if (event === undefined) {
      return 0;
    }
    const kind = event.kind === 'received' ? this.#receive(event, at) : event.kind;
    m.setWord(at + EVENT.kind, TransportEventKind.code(kind, 'event', 'kind'));
    m.setWord(at + EVENT.connection, u32(event.connection, 'event', 'connection'));
    m.setWord(at + EVENT.reason, Status.code(event.reason ?? 'ok', 'event', 'reason'));
    m.setWord(at + EVENT.retrying, event.retrying ? 1 : 0);
    return 1;
  }

  // The length is the other side's doing, so a wrong one is counted and not thrown.
  #receive({ channel, data }: TransportEvent, at: Address): TransportEventKind {
    const m = this.#module;
    const bytes = toBytes(data as Uint8Array, 'event.data');
    if (bytes.length === 0 || bytes.length > TRANSPORT_MESSAGE_LIMIT) {
      return 'rejected';
    }
    m.bytes.set(bytes, this.#inbox);
    m.setWord(at + EVENT.channel, Channel.code(channel as Channel, 'event', 'channel'));
    m.setWord(at + EVENT.data, this.#inbox);
    m.setWord(at + EVENT.size, bytes.length);
    return 'received';
  }

  transportSend(connection: number, channel: number, data: Address, size: number): number {
    try {
      const message = (this.#messages[size] ??= this.#outbox.subarray(0, size));
      const { bytes } = this.#module;
      for (let i = 0; i < size; i++) {
        message[i] = bytes[data + i];
      }
      const status = this.#transport.send(connection >>> 0, Channel.name(channel), message);
      return Status.code(status ?? 'ok', 'what send() returns');
    } catch (exception) {
      return this.#failed(exception);
    }
  }

  transportDisconnect(connection: number): void {
    this.#transport.disconnect(connection >>> 0);
  }

  transportFlush(): void {
    this.#transport.flush?.();
  }

  rediallerRedial(contact: Address, connection: Address): number {
    return this.#answer(
      () => this.#transport.redial?.(contact === 0 ? undefined : this.#contactAt(contact)),
      (name) => this.#module.setWord(connection, u32(name, 'a connection')));
  }

  rediallerStandBy(contact: Address): number {
    return this.#answer(() => this.#transport.standBy?.(), (own) => this.#setContact(contact, own));
  }

  rediallerEndorse(connection: number, contact: Address): number {
    return this.#answer(
      () => this.#transport.endorse?.(connection >>> 0, this.#contactAt(contact)),
      (endorsed) => this.#setContact(contact, endorsed));
  }

  rediallerTakeOver(contact: Address): void {
    this.#transport.takeOver?.(this.#contactAt(contact));
  }

  rediallerStepDown(): void {
    this.#transport.stepDown?.();
  }

  #answer<T>(ask: () => T | Status | undefined, take: (answer: T) => void): number {
    try {
      const answer = ask();
      if (typeof answer === 'string') {
        return Status.code(answer as Status, 'a status');
      }
      take(answer as T);
      return Status.code('ok', 'a status');
    } catch (exception) {
      return this.#failed(exception);
    }
  }

  #failed(exception: unknown): number {
    this.#module.defer(exception);
    return Status.code('notConnected', 'a status');
  }

  #contactAt(at: Address): Uint8Array {
    return this.#module.copyOf(at + CONTACT.bytes, this.#module.word(at + CONTACT.size));
  }

  #setContact(at: Address, contact: Uint8Array): void {
    if (toBytes(contact, 'a contact').length > MAX_HOST_CONTACT_SIZE) {
      throw new RangeError(`a contact has at most ${MAX_HOST_CONTACT_SIZE} bytes, not ${contact.length}`);
    }
    this.#module.setWord(at + CONTACT.size, contact.length);
    this.#module.bytes.set(contact, at + CONTACT.bytes);
  }
}

function writeRedialler(m: Module, at: Address, transport: Transport, self: number): void {
  const { offsets } = structs.Redialler;
  const hooks = {
    redial: 'rediallerRedial',
    standBy: 'rediallerStandBy',
    endorse: 'rediallerEndorse',
    takeOver: 'rediallerTakeOver',
    stepDown: 'rediallerStepDown',
  } as const;
  m.setWord(at + offsets.self, self);
  for (const method of Object.keys(hooks) as (keyof typeof hooks)[]) {
    if (transport[method] !== undefined) {
      m.setHook(at + offsets[method], hooks[method]);
    }
  }
}

/** @internal Fills in a zeroed rtk_transport that calls this one. */
export function writeTransport(m: Module, at: Address, transport: Transport, later: Later): void {
  for (const method of ['poll', 'send', 'disconnect'] as const) {
    if (typeof transport[method] !== 'function') {
      throw new TypeError(`a transport must have a method ${method}()`);
    }
  }
  const { offsets } = structs.Transport;
  const redialler = m.allocate(structs.Redialler.size + TRANSPORT_MESSAGE_LIMIT);
  const self = m.listen(new Bridge(m, transport, redialler + structs.Redialler.size));
  later(() => {
    m.forget(self);
    m.c.release(redialler);
  });
  m.setWord(at + offsets.self, self);
  m.setHook(at + offsets.poll, 'transportPoll');
  m.setHook(at + offsets.send, 'transportSend');
  m.setHook(at + offsets.disconnect, 'transportDisconnect');
  m.setHook(at + offsets.flush, 'transportFlush');
  if (transport.redial !== undefined) {
    writeRedialler(m, redialler, transport, self);
    m.setWord(at + offsets.redialler, redialler);
  }
}
