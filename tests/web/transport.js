// Several WebRtcTransports in one page, for test_transport.py. Each function tells what it saw.
import { load, WebRtcTransport } from '/retick.js';

const RENDEZVOUS = 'ws://127.0.0.1:28418';

// A call has 8 s, which an overloaded machine may overrun. A player would then try again.
const TIMEOUTS = ['unreachable', 'noPath'];
const CALLS = 4;

await load();

async function until(look) {
  for (;;) {
    const found = look();
    if (found) {
      return found;
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

const nextEvent = (transport) => until(() => transport.poll());

async function openRoom(options) {
  const host = new WebRtcTransport(options);
  return { host, link: await host.host({ rendezvous: RENDEZVOUS }) };
}

/** Gives the guest, and each side's name for the connection. */
async function connect(host, link) {
  const guest = new WebRtcTransport();
  await tryJoining(link, guest);
  const [toHost, toGuest] = [await nextEvent(guest), await nextEvent(host)];
  return { guest, toHost: toHost.connection, toGuest: toGuest.connection };
}

export async function tryJoining(link, guest = new WebRtcTransport()) {
  for (let call = 1; ; call++) {
    const status = await guest.join(link).then(() => 'ok', (error) => error.status);
    if (call === CALLS || !TIMEOUTS.includes(status)) {
      return status;
    }
  }
}

export async function exchangeMessages(count) {
  const { host, link } = await openRoom();
  const { guest, toHost, toGuest } = await connect(host, `See https://example.org/#news, and come: ${link} Bye!`);
  guest.send(toHost, 'unreliable', new Uint8Array(1201));
  const tooLong = await nextEvent(host);
  host.send(toGuest, 'unreliable', Uint8Array.of(7, 8));
  const { channel, data } = await nextEvent(guest);
  await until(() => guest.path);
  const { path } = guest;

  for (let i = 0; i < count; i++) {
    guest.send(toHost, 'reliable', new Uint8Array(1200).fill(i));
  }
  guest.destroy();
  const reliable = [];
  for (let event; (event = await nextEvent(host)).kind !== 'disconnected'; ) {
    reliable.push(event.data[1199]);
  }
  return { tooLong: tooLong.kind, unreliable: [channel, ...data], path, reliable };
}

export async function overfillRoom() {
  const { host, link } = await openRoom({ maxConnections: 1 });
  const { toGuest } = await connect(host, link);
  const whileFull = await tryJoining(link);
  host.disconnect(toGuest);
  return [whileFull, await tryJoining(link)];
}

export async function handOver() {
  const { host, link } = await openRoom();
  const { guest: heir, toGuest } = await connect(host, link);
  const contact = await until(() => heir.standBy() !== 'notAnswered' && heir.standBy());
  host.endorse(toGuest, contact);
  host.destroy();
  await nextEvent(heir);

  let event;
  do {
    heir.redial(undefined);
  } while (TIMEOUTS.includes((event = await nextEvent(heir)).reason));
  const meanwhile = await tryJoining(link);
  heir.takeOver(contact);
  await until(() => heir.roomStatus === 'ok');
  return [event.reason, meanwhile, await tryJoining(link)];
}

// The rest are the steps of one test, which stops and starts the rendezvous between them.
let room;

export async function startMatch() {
  room = await openRoom();
  Object.assign(room, await connect(room.host, room.link));
  return room.link;
}

export async function sendOnceRoomIs(status) {
  await until(() => room.host.roomStatus === status);
  room.guest.send(room.toHost, 'reliable', Uint8Array.of(1));
  return (await nextEvent(room.host)).kind;
}
