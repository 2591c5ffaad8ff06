import { Handle, type Later, construct } from '../boundary/handle.ts';
import { Listing } from '../boundary/lists.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { type World, lentWorld } from '../engine/world.ts';
import { RetickError } from '../error.ts';
import { rulesOf } from '../game/define.ts';
import { Loan } from '../game/live.ts';
import type { Game, Rules, StartOptions } from '../game/rules.ts';
import { EventKind, Phase } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { HostDef, HostInfo, Interest, PeerInfo } from '../generated/structs.ts';
import { Timeline } from '../rollback/timeline.ts';
import type { JoinOptions } from './client-options.ts';
import { type Client, makeClient } from './client.ts';
import { Endpoint, connect } from './network.ts';
import { type NetEvent, eventsOf } from './session.ts';
import type { Transport } from './transport.ts';

/** What state mode sends to each client. */
export interface InterestOptions<State> extends values.Patch<Omit<Interest, 'mutedKinds'>> {
  /** Events of the physics that are not sent. */
  mutedKinds?: readonly EventKind[];

  /** The game's own rule for whether the client in these seats gets a body. */
  isRelevant?: (
    world: World, state: State, viewer: readonly number[], body: values.Id, byDefault: boolean,
  ) => boolean;
}

export interface HostOptions<State, Input>
  extends StartOptions<State, Input>, values.Patch<Omit<HostDef, 'game' | 'sharing' | 'interest'>> {
  game: Game<State, Input>;

  /** Without one, only local players can join. */
  transport?: Transport | Endpoint;

  interest?: InterestOptions<State>;
}

/** The authority of a match, as in retick/host.h. With join(), it plays too. */
export class Host<State = unknown, Input = unknown> extends Handle {
  /** The confirmed match, for its hash, a recorder, a ledger or the sync test. */
  readonly timeline: Timeline<State, Input>;

  readonly #peers = new Listing(this.module, PeerInfo);

  /** @internal */
  constructor(
    module: Module, address: Address, rules: Rules<State, Input>, world?: World,
    free?: (address: Address) => void,
  ) {
    super(module, address, 'host', free);
    this.timeline = this.adopt(new Timeline(module, module.c.host_timeline(address), rules, world));
  }

  /** As it is confirmed. */
  get world(): World {
    return this.timeline.world;
  }

  get state(): State {
    return this.timeline.state;
  }

  /** Makes a client on this machine. Update it like any other, after the host. */
  join(options: JoinOptions<Input> = {}): Client<State, Input> {
    const { module } = this;
    return this.adopt(makeClient(module, this.timeline.rules, options, (def, client) =>
      module.c.host_join(this.exclusive, def, client)));
  }

  /** Receives, confirms and sends. Call it at least once a tick, with a clock in milliseconds. */
  update(now: number = performance.now()): readonly NetEvent[] {
    if (this.isLent) {
      throw new RetickError('badState', 'the client that took over updates this host');
    }
    const m = this.module.begin();
    m.now = now;
    m.check(m.c.host_update(this.exclusive, m.instant(now)));
    return this.events;
  }

  /** Those of the last update, and of the calls since the one before. */
  get events(): readonly NetEvent[] {
    return eventsOf(this.module, this.module.c.host_events, this.address);
  }

  get phase(): Phase {
    return Phase.name(this.module.word(this.#info() + HostInfo.offsets.phase));
  }

  /** Where the match stands, as a new object. */
  get info(): HostInfo {
    return this.module.get(HostInfo, this.#info());
  }

  #info(): Address {
    const m = this.module.begin();
    const info = m.take(HostInfo.size);
    m.c.host_get_info(this.address, info);
    return info;
  }

  /** The clients, in order of connection. */
  peers(): PeerInfo[] {
    const m = this.module.begin();
    const list = this.#peers.start();
    do {
      m.setWord(list.count, m.c.host_peers(this.address, list.items, list.capacity));
    } while (list.outgrown());
    return list.read();
  }

  /** Starts the countdown with the players who are ready. Others join late. */
  start(): void {
    const m = this.module.begin();
    m.check(m.c.host_start(this.exclusive));
  }

  /** Makes the present frame the last. Go on updating until the phase is 'ended'. */
  end(): void {
    const m = this.module.begin();
    m.c.host_end(this.exclusive);
    m.check(0);
  }

  /** Says yes to 'joinRequested'. By default the client gets the lowest seats that are free. */
  admit(peer: number, seats: readonly number[] = []): void {
    const m = this.module.begin();
    const set = m.take(8);
    values.writeSeats(m.view, set, seats, 'a seat');
    m.check(m.c.host_admit(this.exclusive, values.u32(peer, 'peer'), set));
  }

  /** Says no. The client's 'closed' has the reason as its bytes. */
  refuse(peer: number, reason: values.Bytes | string = ''): void {
    const m = this.module.begin();
    const bytes = values.textOrBytes(reason, 'reason');
    m.check(m.c.host_refuse(
      this.exclusive, values.u32(peer, 'peer'), m.putBytes(bytes), bytes.length));
  }

  kick(peer: number): void {
    const m = this.module.begin();
    m.check(m.c.host_kick(this.exclusive, values.u32(peer, 'peer')));
  }

  /** Has bytes, or text as UTF-8, reach the tick once, from NO_SEAT. */
  sendCommand(command: values.Bytes | string): void {
    const m = this.module.begin();
    const bytes = values.textOrBytes(command, 'command');
    m.check(m.c.host_send_command(this.exclusive, m.putBytes(bytes), bytes.length));
  }

  /** Sends something that never reaches the tick to one client, or by default to all. */
  sendMessage(message: values.Bytes | string, peer = 0): void {
    const m = this.module.begin();
    const bytes = values.textOrBytes(message, 'message');
    m.check(m.c.host_send_message(
      this.exclusive, values.u32(peer, 'peer'), m.putBytes(bytes), bytes.length));
  }

  /** Copies a level and sends it out. All change to it on one frame, and to `state` if given. */
  replaceWorld(world: World, state?: values.Patch<State>): void {
    const m = this.module.begin();
    const level = m.addressOf(world, 'world');
    m.check(m.c.host_replace_world(this.exclusive, level, this.timeline.rules.putState(state)));
  }

  /** In state mode, sends a body to every client wherever it is. */
  setAlwaysRelevant(body: values.Id, always: boolean): void {
    const m = this.module.begin();
    m.check(m.c.host_set_always_relevant(this.exclusive, m.id(body), values.flag(always, 'always')));
  }

  /** In state mode, makes a body one of those from which a seat sees, or no longer one. */
  setViewpoint(seat: number, body: values.Id, isViewpoint: boolean): void {
    const m = this.module.begin();
    m.check(m.c.host_set_viewpoint(
      this.exclusive, values.i32(seat, 'seat'), m.id(body), values.flag(isViewpoint, 'isViewpoint')));
  }

  /** In state mode, lets a client also see what a seat sees, or with WHOLE_WORLD everything. */
  setWatchedSeat(peer: number, seat: number): void {
    const m = this.module.begin();
    m.check(m.c.host_set_watched_seat(this.exclusive, values.u32(peer, 'peer'),
      values.i32(seat, 'seat')));
  }
}

function writeInterest<State, Input>(
  m: Module, at: Address, rules: Rules<State, Input>, options: InterestOptions<State>, later: Later,
): void {
  const { isRelevant, mutedKinds = [], ...rest } = options;
  Interest.write(m, at, { ...rest, mutedKinds: EventKind.mask(mutedKinds, 'mutedKinds') }, 'interest');
  if (isRelevant === undefined) {
    return;
  }
  const world = lentWorld(m, 0);
  const state = new Loan<State>(m, rules.parts.state, 'state');
  const seats: number[] = [];
  const user = m.listen({
    interestIsRelevant(worldAt, stateAt, viewer, body, byDefault) {
      try {
        world.lend(worldAt);
        values.readSeats(m.view, viewer, seats);
        const id = values.readId(m.view, body);
        return Number(isRelevant(world, state.at(stateAt), seats, id, byDefault !== 0));
      } finally {
        world.lend(0);
        state.end();
      }
    },
  });
  later(() => m.forget(user));
  m.setWord(at + Interest.offsets.user, user);
  m.setHook(at + Interest.offsets.isRelevant, 'interestIsRelevant');
}

/** @internal */
export function createHost<State, Input>(
  module: Module, options: HostOptions<State, Input>,
): Host<State, Input> {
  const { game, world: given, state: first, transport, interest = {}, ...rest } = options;
  const { offsets } = HostDef;
  const rules = rulesOf(module, game);
  const host = construct((later) => {
    const { world, state } = rules.start({ world: given, state: first }, later);
    const m = module.begin();
    const def = m.define(HostDef, m.c.host_defaults, rest, 'host');
    rules.writeTo(def, offsets);
    m.setWord(def + offsets.world, world.address);
    m.setWord(def + offsets.state, state);
    writeInterest(m, def + offsets.interest, rules, interest, later);
    if (transport !== undefined) {
      connect(m, def + offsets.transport, transport, later);
    }
    const made = m.take(4);
    m.check(m.c.host_create(def, made));
    return world.adopt(new Host(m, m.word(made), rules, world, m.c.host_destroy));
  });
  return transport instanceof Endpoint ? transport.adopt(host) : host;
}
