import assert from 'node:assert/strict';
import { test } from 'node:test';

import { load } from 'retick';

import { Pipes } from './pipes.js';
import { Session, ballGame } from './support.js';

const retick = await load();
const game = ballGame();
const readInput = (input, frame, seat) => Object.assign(input, retick.script(frame, seat));

/** A host who plays, and two guests who stand by, some way into a match. */
function open(network, [transport, ...others]) {
  const session = new Session(network);
  const host = session.add(
    retick.createHost({ game, transport, migrate: true, startPlayers: 3, lastFrame: 600 }));
  const local = session.add(host.join({ readInput }));
  const guests = others.map((each) =>
    session.add(retick.createClient({ game, transport: each, readInput })));
  guests.forEach((guest) => guest.standBy());
  session.runUntil(() => host.info.frame > 100);
  assert.ok(guests.every((guest) => guest.host === undefined));
  return { session, host, local, guests };
}

function assertEndsUnderASuccessor(session, clients) {
  const seats = clients.map((client) => client.seat());
  session.runUntil(() => clients.every(({ phase }) => phase === 'ended'));
  const successors = clients.filter(({ host }) => host !== undefined);
  assert.equal(successors.length, 1);
  const [{ host }] = successors;
  for (const client of clients) {
    assert.deepEqual([client.timeline.hash(600), client.stats.desyncs], [host.timeline.hash(600), 0]);
  }
  assert.deepEqual(clients.map((client) => client.seat()), seats);
  return successors[0];
}

function simulated() {
  const network = retick.createNetwork({ roundTripUs: 60_000 });
  const ends = [network.listen(), network.dial(), network.dial()];
  return { network, ends, ...open(network, ends) };
}

test('a guest takes over from a host that crashes', () => {
  const { network, ends, session, guests } = simulated();
  network.setFault(ends[0], 'crash');
  const successor = assertEndsUnderASuccessor(session, guests);
  const { host } = successor;
  assert.deepEqual(guests.map((guest) => session.events(guest, 'hostChanged').length), [1, 1]);
  assert.throws(() => host.update(), /the client that took over/);
  assert.throws(() => host.destroy(), /only lent/);
  const view = host.timeline.createView();
  successor.destroy();
  assert.ok(host.destroyed && view.destroyed);
});

test('a host that was only cut off comes back as a player', () => {
  const { network, ends, session, host, local, guests } = simulated();
  network.setFault(ends[0], 'outage');
  session.runUntil(() => guests.some((guest) => guest.host !== undefined));
  network.setFault(ends[0], 'none');
  assertEndsUnderASuccessor(session, [local, ...guests]);
  assert.equal(session.events(host, 'deposed').length, 1);
});

test('over a transport in JavaScript, a host that quits hands the match on', () => {
  const pipes = new Pipes();
  const ends = [pipes.open(), pipes.open(), pipes.open()];
  const { session, host, guests } = open(undefined, ends);
  host.destroy();
  ends[0].isDead = true;
  const successor = assertEndsUnderASuccessor(session, guests);
  assert.equal(pipes.hosting, 1 + guests.indexOf(successor));
});

test('a transport that cannot stand by is refused', () => {
  const transport = { poll() {}, send() {}, disconnect() {} };
  assert.throws(() => retick.createHost({ game, transport, migrate: true }), { status: 'cannotMigrate' });
  assert.throws(() => retick.createClient({ game, transport }).standBy(), { status: 'cannotMigrate' });
});
