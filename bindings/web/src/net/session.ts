// What hosts and clients have in common.

import type { Module } from '../boundary/module.ts';
import type { Address } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';

/** Which members a kind fills in is in retick/session.h. */
export interface NetEvent extends Omit<structs.NetEvent, 'size'> {
  /** A message, a join payload, or the reason for a refusal. */
  bytes: Uint8Array;
}

const NO_EVENTS: readonly NetEvent[] = [];

function readEvent(m: Module, at: Address): NetEvent {
  const { size, ...event } = m.get(structs.NetEvent, at);
  return { ...event, bytes: m.copyOf(m.word(at + structs.NetEvent.offsets.bytes), size) };
}

function readEvents(m: Module, first: Address, count: number): NetEvent[] {
  return Array.from({ length: count }, (_, i) => readEvent(m, first + i * structs.NetEvent.size));
}

/** @internal They are rare, so unlike those of a step they are new objects, which may be kept. */
export function eventsOf(
  module: Module, list: (owner: Address, count: Address) => Address, owner: Address,
): readonly NetEvent[] {
  const m = module.begin();
  const count = m.take(4);
  const first = list(owner, count);
  return m.word(count) === 0 ? NO_EVENTS : readEvents(m, first, m.word(count));
}
