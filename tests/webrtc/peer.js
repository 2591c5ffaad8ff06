// usage: peer.js host RENDEZVOUS | peer.js join INVITATION
//
// A peer that follows docs/signalling.md, and shares no code with Retick: ICE, DTLS and SCTP are
// node-datachannel's. It takes one call, on loopback, and sends every message back.
import crypto from 'node:crypto';
import { PeerConnection, WebSocket } from 'node-datachannel';

const LIFETIME_MS = 300_000;
const [role, url] = process.argv.slice(2);

const encode = (bytes) => bytes.toString('base64url');
const decode = (text) => Buffer.from(text, 'base64url');
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const sha256 = (...parts) => crypto.createHash('sha256').update(join(...parts)).digest();
const tag = (...parts) => sha256(...parts).subarray(0, 16);
const signedPart = (offer, answer) => join('Retick answer', sha256(offer), sha256(answer));

function seal(secret, signal) {
  const nonce = crypto.randomBytes(12);
  const cipher = crypto.createCipheriv('aes-256-gcm', sha256('Retick signalling', secret), nonce);
  return encode(join(nonce, cipher.update(JSON.stringify(signal)), cipher.final(), cipher.getAuthTag()));
}

function unseal(secret, data) {
  const bytes = decode(data);
  const key = sha256('Retick signalling', secret);
  const cipher = crypto.createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12));
  cipher.setAuthTag(bytes.subarray(-16));
  return JSON.parse(join(cipher.update(bytes.subarray(12, -16)), cipher.final()));
}

const socket = new WebSocket();
const connection = new PeerConnection(role, {
  iceServers: [],
  bindAddress: '127.0.0.1',
  disableAutoNegotiation: true,
});
const unreliable = connection.createDataChannel('', { negotiated: true, id: 0, unordered: true, maxRetransmits: 0 });
const reliable = connection.createDataChannel('', { negotiated: true, id: 1 });

function echo() {
  unreliable.onMessage((message) => unreliable.sendMessageBinary(Buffer.from(message)));
  reliable.onMessage((message) => {
    const bytes = Buffer.from(message);
    return bytes.equals(Buffer.of(0)) ? reliable.sendMessage('bye') : reliable.sendMessageBinary(bytes);
  });
  reliable.onOpen(() => {
    reliable.sendMessageBinary(Buffer.alloc(1201));
    reliable.sendMessageBinary(Buffer.alloc(50_000));
    reliable.sendMessage('heir to nothing');
  });
}

const send = (message) => socket.sendMessage(JSON.stringify(message));

// Handlers are named after the server's messages, and after the signals within them.
function meet(rendezvous, secret, handlers) {
  socket.onOpen(() => send({ type: 'hello', version: 1 }));
  socket.onMessage((text) => {
    const notice = JSON.parse(text);
    const message = notice.type === 'message' ? unseal(secret, notice.data) : notice;
    if (message.type === 'candidate') {
      connection.addRemoteCandidate(message.candidate, '0');
    } else {
      handlers[message.type](message, notice.from);
    }
  });
  socket.open(rendezvous);
}

function host() {
  const { privateKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { d, x, y } = privateKey.export({ format: 'jwk' });
  const key = join([4], decode(x), decode(y));
  const [token, secret] = [tag('Retick token', decode(d)), tag('Retick secret', decode(d))];
  const body = join(tag(token), tag(key), secret);
  let answered = false;
  meet(url, secret, {
    welcome: () => send({ type: 'claim', token: encode(token) }),
    claimed: () => console.log(`${url}#r1.${encode(body)}.${sha256(body, url).toString('hex', 0, 4)}`),
    offer({ call, sdp: offer }, to) {
      if (answered) {
        return;
      }
      answered = true;
      const signal = (members) => send({ type: 'send', to, data: seal(secret, { call, ...members }) });
      connection.onLocalDescription((sdp) => {
        const signer = { key: privateKey, dsaEncoding: 'ieee-p1363' };
        const signature = encode(crypto.sign('sha256', signedPart(offer, sdp), signer));
        signal({ type: 'answer', sdp, key: encode(key), signature });
      });
      connection.onLocalCandidate((line) => signal({ type: 'candidate', candidate: line.replace(/^a=/, '') }));
      connection.setRemoteDescription(offer, 'offer');
      connection.setLocalDescription('answer');
    },
  });
}

function isGenuine(keyName, offer, { sdp, key, signature }) {
  const point = decode(key);
  const jwk = { kty: 'EC', crv: 'P-256', x: encode(point.subarray(1, 33)), y: encode(point.subarray(33)) };
  const verifier = { key: jwk, format: 'jwk', dsaEncoding: 'ieee-p1363' };
  return tag(point).equals(keyName) && crypto.verify('sha256', signedPart(offer, sdp), verifier, decode(signature));
}

// It tells none of its candidates, so the host must learn its address from its probes.
function call() {
  const [rendezvous, fragment] = url.split('#');
  const body = decode(fragment.split('.')[1]);
  const [room, keyName, secret] = [0, 16, 32].map((start) => body.subarray(start, start + 16));
  let offer;
  connection.onLocalDescription((sdp) => {
    offer = sdp;
    const signal = { type: 'offer', call: encode(crypto.randomBytes(16)), host: encode(keyName), sdp };
    send({ type: 'send', to: encode(room), data: seal(secret, signal) });
  });
  meet(rendezvous, secret, {
    welcome: () => connection.setLocalDescription('offer'),
    answer(answer) {
      if (!isGenuine(keyName, offer, answer)) {
        throw new Error('the host has not signed its answer');
      }
      connection.setRemoteDescription(answer.sdp, 'answer');
    },
  });
}

setTimeout(() => process.exit(1), LIFETIME_MS);
echo();
(role === 'host' ? host : call)();
