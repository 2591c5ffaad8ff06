import { Handle, type Later, construct } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import type { World } from '../engine/world.ts';
import { rulesOf } from '../game/define.ts';
import type { Game, Rules } from '../game/rules.ts';
import { Phase } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { ClientDef, ClientInfo, Desync, NetStats, Vec3, type ViewDef } from '../generated/structs.ts';
import { Timeline } from '../rollback/timeline.ts';
import type { View } from '../rollback/view.ts';
import { type InputDelay, type JoinOptions, delayOf, putClientDef } from './client-options.ts';
import { Host } from './host.ts';
import { Endpoint, connect } from './network.ts';
import { type NetEvent, eventsOf } from './session.ts';
import type { Transport } from './transport.ts';

export interface ClientOptions<State, Input> extends JoinOptions<Input> {
  game: Game<State, Input>;
  transport: Transport | Endpoint;
}

/** Follows a host's match, and predicts ahead of it, as in retick/client.h. */
export class Client<State = unknown, Input = unknown> extends Handle {
  /** For views, a ledger and a recorder. It is empty until the event 'ready'. */
  readonly timeline: Timeline<State, Input>;

  readonly #views: View[] = [];
  #host: Host<State, Input> | undefined;

  /** @internal */
  constructor(module: Module, address: Address, rules: Rules<State, Input>) {
    super(module, address, 'client', module.c.client_destroy);
    this.timeline = this.adopt(new Timeline(module, module.c.client_timeline(address), rules));
  }

  /** As it is predicted now. */
  get world(): World {
    return this.timeline.world;
  }

  get state(): State {
    return this.timeline.state;
  }

  /**
   * Receives, corrects, advances and sends. Call it for every rendered frame, with a steady clock
   * in milliseconds. Trouble with the host is among the events that it returns, and is not thrown.
   */
  update(now: number = performance.now()): readonly NetEvent[] {
    const m = this.module.begin();
    m.now = now;
    m.check(m.c.client_update(this.exclusive, m.instant(now)));
    const fraction = m.word(this.#info() + ClientInfo.offsets.fraction);
    for (let i = 0; i < this.#views.length; i++) {
      this.#views[i].updateExactly(fraction, now);
    }
    return this.events;
  }

  /** Those of the last update, even if that threw. */
  get events(): readonly NetEvent[] {
    return eventsOf(this.module, this.module.c.client_events, this.address);
  }

  /** A view that each update of the client brings up to date. */
  createView(options?: values.Patch<ViewDef>): View {
    const view = this.timeline.createView(options);
    this.#views.push(view);
    view.afterRelease(() => this.#views.splice(this.#views.indexOf(view), 1));
    return view;
  }

  /** Sets the input of a local player, counted from 0. The members not given are zero. */
  setInput(player: number, input: values.Patch<Input>): void {
    const m = this.module.begin();
    const given = this.timeline.rules.putInput(input);
    m.check(m.c.client_set_input(this.exclusive, values.u32(player, 'player'), given));
  }

  /** A local player's seat, or NO_SEAT before admission. */
  seat(player = 0): number {
    return this.module.c.client_seat(this.address, values.u32(player, 'player'));
  }

  get phase(): Phase {
    return Phase.name(this.module.word(this.#info() + ClientInfo.offsets.phase));
  }

  /** Where it stands in the match, as a new object. */
  get info(): ClientInfo {
    return this.module.get(ClientInfo, this.#info());
  }

  #info(): Address {
    const m = this.module.begin();
    const info = m.take(ClientInfo.size);
    m.c.client_get_info(this.address, info);
    return info;
  }

  /** Figures of its connection and its corrections, as a new object. */
  get stats(): NetStats {
    const m = this.module.begin();
    const stats = m.take(NetStats.size);
    m.c.client_get_stats(this.address, stats);
    return m.get(NetStats, stats);
  }

  /** Has bytes, or text as UTF-8, reach the tick once, on a frame that the host picks. */
  sendCommand(player: number, command: values.Bytes | string): void {
    const m = this.module.begin();
    const bytes = values.textOrBytes(command, 'command');
    m.check(m.c.client_send_command(
      this.exclusive, values.u32(player, 'player'), m.putBytes(bytes), bytes.length));
  }

  /** Sends something, such as chat, that never reaches the tick. */
  sendMessage(message: values.Bytes | string): void {
    const m = this.module.begin();
    const bytes = values.textOrBytes(message, 'message');
    m.check(m.c.client_send_message(this.exclusive, m.putBytes(bytes), bytes.length));
  }

  /** Offers this machine as a successor, in case the host has the option `migrate` and is lost. */
  standBy(): void {
    const m = this.module.begin();
    m.check(m.c.client_stand_by(this.exclusive));
  }

  /**
   * The host that it runs, while it has taken over. The client updates and destroys it: read its
   * `events` after each update of the client.
   */
  get host(): Host<State, Input> | undefined {
    const address = this.module.c.client_host(this.address);
    if (address === 0) {
      return undefined;
    }
    if (this.#host?.address !== address) {
      this.#host = this.adopt(new Host(this.module, address, this.timeline.rules));
    }
    return this.#host;
  }

  /** Gives up the seats, and closes. */
  leave(): void {
    const m = this.module.begin();
    m.c.client_leave(this.exclusive);
    m.check(0);
  }

  setInputDelay(delay: InputDelay): void {
    this.module.check(this.module.c.client_set_input_delay(this.exclusive, delayOf(delay)));
  }

  /** Without prediction only confirmed frames are shown, so input acts a round trip later. */
  setPrediction(predict: boolean): void {
    this.module.c.client_set_prediction(this.exclusive, values.flag(predict, 'predict'));
  }

  /** Both checkpoints at the last repair of a desync, for retick.compare(). */
  getDesync(): { frame: number; own: Uint8Array; host: Uint8Array } | undefined {
    const m = this.module.begin();
    const at = m.take(Desync.size);
    if (!m.checkUnless('notFound', m.c.client_get_desync(this.address, at))) {
      return undefined;
    }
    const { frame, ownSize, hostSize } = m.get(Desync, at);
    const own = m.copyOf(m.word(at + Desync.offsets.own), ownSize);
    return { frame, own, host: m.copyOf(m.word(at + Desync.offsets.host), hostSize) };
  }

  /** Shifts a body on this client alone, to watch the fault being put right. */
  corrupt(body: values.Id, shift: Vec3): void {
    const m = this.module.begin();
    m.check(m.c.client_corrupt(this.exclusive, m.id(body), m.put(Vec3, shift, 'shift')));
  }
}

/** @internal `create` is given a definition, and the place for the client. */
export function makeClient<State, Input>(
  module: Module, rules: Rules<State, Input>, { payload = '', ...options }: JoinOptions<Input>,
  create: (def: Address, client: Address, later: Later) => number,
): Client<State, Input> {
  const bytes = values.textOrBytes(payload, 'payload');
  return construct((later) => {
    const m = module.begin();
    const made = m.take(4);
    m.check(create(putClientDef(m, rules, options, later), made, later));
    const client = new Client(m, m.word(made), rules);
    later(() => client.release());
    m.check(m.c.client_set_join_payload(client.address, m.putBytes(bytes), bytes.length));
    return client;
  });
}

/** @internal */
export function createClient<State, Input>(
  m: Module, { game, transport, ...options }: ClientOptions<State, Input>,
): Client<State, Input> {
  values.needObject(transport, 'transport');
  const client = makeClient(m, rulesOf(m, game), options, (def, made, later) => {
    connect(m, def + ClientDef.offsets.transport, transport, later);
    return m.c.client_create(def, made);
  });
  return transport instanceof Endpoint ? transport.adopt(client) : client;
}
