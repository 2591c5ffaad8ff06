import assert from 'node:assert/strict';
import { test } from 'node:test';

import { PERCENT, arrayOf, load, sphere, vec3 } from 'retick';

import { Pipes } from './pipes.js';
import { Session, addGround, ballGame, repeat } from './support.js';

const retick = await load();
const game = ballGame();
const QUICK = { countdownUs: 200_000 };
const POOR = { roundTripUs: 120_000, jitterUs: 20_000, loss: 5 * PERCENT };

const text = ({ bytes }) => new TextDecoder().decode(bytes);

function playToTheEnd(session, clients) {
  session.runUntil(() => clients.every(({ phase }) => phase === 'ended'), (frame) =>
    clients.forEach((client, i) => client.setInput(0, retick.script(frame, i))));
}

function open(hostOptions, clientOptions) {
  const network = retick.createNetwork(POOR);
  const session = new Session(network);
  const host = session.add(retick.createHost(
    { game, transport: network.listen(), startPlayers: 2, ...QUICK, ...hostOptions }));
  const local = session.add(host.join({ inputDelay: 'matching' }));
  const guest = session.add(retick.createClient(
    { game: hostOptions.game ?? game, transport: network.dial(), ...clientOptions }));
  return { network, session, host, local, guest };
}

test('a match on a poor network ends on one hash, with a late joiner', () => {
  const { network, session, host, local, guest } = open({ lastFrame: 400 });
  const balls = guest.createView().instances({ kind: 'sphere' });
  const recorder = host.timeline.createRecorder();
  session.runUntil(() => host.info.frame > 100);
  const late = session.add(retick.createClient({
    game,
    transport: network.dial(),
    readInput: (input, frame, seat) => Object.assign(input, retick.script(frame, seat)),
  }));
  guest.sendCommand(0, 'ready');
  guest.sendMessage('héllo');
  playToTheEnd(session, [local, guest, late]);
  for (const client of [local, guest, late]) {
    assert.deepEqual([client.timeline.hash(), client.stats.desyncs], [host.timeline.hash(400), 0]);
  }
  assert.deepEqual([late.seat(), late.state.commands, host.info.taken], [2, 1, [0, 1, 2]]);
  assert.deepEqual(session.events(local, 'message').map(text), ['héllo']);
  assert.deepEqual([...balls.owners.subarray(0, balls.count)], [0, 1, 2]);
  assert.ok(guest.timeline.stats.rollbacks > 5);
  retick.openReplay(recorder.finish(), game).verify();
  network.destroy();
  assert.ok([host, local, guest, balls].every(({ destroyed }) => destroyed));
});

test('an update whose tick throws loses no event', () => {
  let fails = false;
  const failing = ballGame({}, () => assert.ok(!fails));
  const { session, host, local } = open({ game: failing });
  session.runUntil(() => host.info.frame > 30);
  host.sendMessage('still here');
  fails = true;
  assert.throws(() => local.update(session.now + 100));
  assert.deepEqual(local.events.filter(({ kind }) => kind === 'message').map(text), ['still here']);
});

test('a desync is repaired, and says where it was', () => {
  const { session, host, guest } = open({});
  session.runUntil(() => host.info.frame > 30);
  guest.corrupt(guest.state.balls[1], vec3(0, 0, 1));
  session.runUntil(() => session.events(guest, 'repaired').length > 0);
  const { own, host: authority } = guest.getDesync();
  assert.equal(retick.compare(own, authority, game).body, guest.state.balls[1]);
});

test('a host approves by the payload, and a refusal has its reason', () => {
  const { session, host, local, guest } = open({ approveJoins: true }, { payload: 'Mallory' });
  session.runUntil(() => session.events(host, 'joinRequested').length === 2);
  for (const request of session.events(host, 'joinRequested')) {
    if (text(request) === 'Mallory') {
      host.refuse(request.peer, 'not today');
    } else {
      host.admit(request.peer, [3]);
    }
  }
  session.runUntil(() => guest.phase === 'closed');
  const [closed] = session.events(guest, 'closed');
  assert.deepEqual([closed.reason, text(closed), local.seat()], ['refused', 'not today', 3]);
});

test('another game is turned away in plain words', () => {
  const { session, guest } = open({}, { game: ballGame({ id: 8 }) });
  session.runUntil(() => guest.phase === 'closed');
  assert.equal(guest.info.reason, 'gameDiffers');
  assert.match(retick.explain(guest.info.reason), /game/);
});

test('a new level keeps what the game says', () => {
  const { session, host, guest } = open({ game: ballGame({ sharing: { kept: ['commands'] } }) });
  session.runUntil(() => host.info.frame > 10);
  host.sendCommand(Uint8Array.of(1));
  session.runUntil(() => host.state.commands === 1);
  const level = retick.createWorld({ gravity: vec3(0, -2, 0) });
  addGround(level);
  host.replaceWorld(level, { secret: 5 });
  level.destroy();
  session.runUntil(() => session.events(guest, 'worldReplaced').length > 0);
  assert.deepEqual([guest.world.getSettings().gravity.y, guest.state.commands, guest.state.secret],
    [-2, 1, 5]);
});

test('state mode keeps secrets, and sends the data of a body with it', () => {
  const CHEST = { gold: 'u16' };
  const secretive = ballGame({
    state: { balls: arrayOf('id', 4), commands: 'u32', secret: 'i32', chests: arrayOf(CHEST, 2) },
    setup(world, state) {
      repeat(2, (i) => world.createBody({ shape: sphere(1), position: vec3(0, 1, 5 + 5 * i), tag: i }));
      addGround(world);
      Object.assign(state, { secret: 42, chests: [{ gold: 10 }, { gold: 20 }] });
    },
    sharing: {
      shared: ['balls'],
      body: { schema: CHEST, find: (state, body) => state.chests[body - 1] },
    },
  });
  const isRelevant = (world, _, __, body, byDefault) => byDefault && world.getProperties(body).tag !== 1;
  const { session, host, guest } = open({ game: secretive, mode: 'state', interest: { isRelevant } });
  session.runUntil(() => host.info.frame > 90);
  assert.deepEqual(structuredClone(guest.state.chests), [{ gold: 10 }, { gold: 0 }]);
  assert.deepEqual([guest.world.hasBody(1), guest.world.hasBody(2), guest.state.secret], [true, false, 0]);
});

test('a transport in JavaScript carries a match, whatever lengths the other side sends', () => {
  const pipes = new Pipes();
  const network = retick.createNetwork(POOR);
  const session = new Session(network);
  const transport = pipes.open();
  const host = session.add(retick.createHost({ game, transport, startPlayers: 2, lastFrame: 200, ...QUICK }));
  const clients = [pipes.open(), network.wrap(pipes.open())].map((each) =>
    session.add(retick.createClient({ game, transport: each })));
  session.runUntil(() => host.phase === 'playing');
  const dropped = host.info.droppedPackets;
  for (const length of [0, 1201, 1 << 20]) {
    transport.inbox.push({ kind: 'received', connection: 1, channel: 'unreliable', data: new Uint8Array(length) });
  }
  session.advance();
  assert.equal(host.info.droppedPackets, dropped + 3);
  playToTheEnd(session, clients);
  assert.deepEqual(clients.map((client) => client.timeline.hash()), Array(2).fill(host.timeline.hash()));
  assert.ok(clients[0].info.ticket.bytes.some((byte) => byte !== 0));
});

test('an exception in a transport or a tick comes out of the update, and the match goes on', () => {
  const pipes = new Pipes();
  const session = new Session();
  let countdown = 0;
  const sometimes = () => {
    if (countdown > 0 && --countdown === 0) {
      throw new URIError();
    }
  };
  const faulty = ballGame({}, sometimes);
  const transport = Object.assign(pipes.open(), { flush: sometimes });
  const host = session.add(retick.createHost({ game: faulty, transport, startPlayers: 1, lastFrame: 200 }));
  const client = session.add(retick.createClient({ game: faulty, transport: pipes.open() }));
  session.runUntil(() => host.info.frame > 10);
  repeat(20, (i) => {
    countdown = 1 + i;
    assert.throws(() => session.runUntil(() => false), URIError);
  });
  playToTheEnd(session, [client]);
  assert.deepEqual([client.timeline.hash(), client.stats.desyncs], [host.timeline.hash(), 0]);
});
