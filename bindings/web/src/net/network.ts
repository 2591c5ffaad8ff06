import { Handle, type Later, construct } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import type { Bits, Patch } from '../boundary/values.ts';
import { SimnetFault } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { Conditions, SimnetDef, Transport as Table } from '../generated/structs.ts';
import { type Transport, writeTransport } from './transport.ts';

/** What happens to each message. Chances are in parts per million: 5 * PERCENT is 5%. */
export type NetworkOptions = Patch<Conditions> & { readonly seed?: Bits };

/** One end of a simulated network, to give to a host or a client as its transport. */
export class Endpoint extends Handle {}

/** A seeded network in memory, for tests, or added trouble around a real transport. */
export class SimulatedNetwork extends Handle {
  /** @internal */
  constructor(module: Module, { seed, ...conditions }: NetworkOptions) {
    const m = module.begin();
    const network = m.take(4);
    const def = m.define(SimnetDef, m.c.simnet_defaults, { seed, conditions }, 'network');
    m.check(m.c.simnet_create(def, network));
    super(m, m.word(network), 'network', m.c.simnet_destroy);
  }

  /** Moves its clock, in milliseconds. Call it before each round of host and client updates. */
  update(now: number): void {
    const m = this.module.begin();
    m.now = now;
    m.c.simnet_update(this.exclusive, m.instant(now));
    m.check(0);
  }

  /** For the messages sent from now on, over all of it or over one end. Those not given are 0. */
  setConditions(conditions: Patch<Conditions>, end?: Endpoint): void {
    const m = this.module.begin();
    const given = m.put(Conditions, conditions, 'conditions');
    m.check(end === undefined
      ? m.c.simnet_set_conditions(this.exclusive, given)
      : m.c.simnet_set_link(this.exclusive, m.addressOf(end, 'end'), given));
  }

  /** Has a fault befall the machine at one end. The others are told nothing. */
  setFault(end: Endpoint, fault: SimnetFault): void {
    const m = this.module.begin();
    const code = SimnetFault.code(fault, 'fault');
    m.check(m.c.simnet_set_fault(this.exclusive, m.addressOf(end, 'end'), code));
  }

  /** The host's end. */
  listen(): Endpoint {
    return this.#open((table) => this.module.c.simnet_listen(this.exclusive, table));
  }

  /** A client's end. */
  dial(): Endpoint {
    return this.#open((table) => this.module.c.simnet_dial(this.exclusive, table));
  }

  /** Applies the conditions to a real transport in both directions, so wrap only one end. */
  wrap(transport: Transport): Endpoint {
    return this.#open((table, later) => {
      writeTransport(this.module, table, transport, later);
      return this.module.c.simnet_wrap(this.exclusive, table);
    });
  }

  #open(fill: (table: Address, later: Later) => number): Endpoint {
    return this.adopt(construct((later) => {
      const m = this.module.begin();
      const table = m.allocate(Table.size);
      later(() => m.c.release(table));
      m.check(fill(table, later));
      return new Endpoint(m, table, 'endpoint', m.c.transport_destroy);
    }));
  }
}

/** @internal Fills in the transport of a host's or a client's definition. */
export function connect(m: Module, at: Address, over: Transport | Endpoint, later: Later): void {
  if (over instanceof Endpoint) {
    m.copy(at, m.addressOf(over, 'transport'), Table.size);
  } else {
    writeTransport(m, at, over, later);
  }
}
