// The cryptography of signalling: a host's identity (ECDSA on P-256), and the seal (AES-256-GCM)
// that keeps signals from the rendezvous.
import { type Bytes, fromBase64, join, type Message, parseMessage } from './bytes.ts';
import { randomBytes, sha256, toBase64 } from './bytes.ts';

export const NAME_SIZE = 16;
export const CONTACT_SIZE = 2 * NAME_SIZE;

const NUMBER_SIZE = 32; // a private key, or one coordinate of a public one
const NONCE_SIZE = 12;
const CURVE = { name: 'ECDSA', namedCurve: 'P-256' };
const SIGNING = { name: 'ECDSA', hash: 'SHA-256' };

async function nameOf(...parts: (Uint8Array | string)[]): Promise<Bytes> {
  return (await sha256(...parts)).slice(0, NAME_SIZE);
}

async function signedPart(offer: string, answer: string): Promise<Bytes> {
  return join('Retick answer', await sha256(offer), await sha256(answer));
}

/** Where to call a host, and how to recognise it. */
export class Contact {
  readonly bytes: Uint8Array;
  readonly room: string;
  readonly keyName: string;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes.slice();
    this.room = toBase64(bytes.subarray(0, NAME_SIZE));
    this.keyName = toBase64(bytes.subarray(NAME_SIZE));
  }

  /** Whether this host gave that answer to this offer. */
  async hasSigned(offer: string, answer: string, key: unknown, signature: unknown): Promise<boolean> {
    const [point, proof] = [key, signature].map((text) => fromBase64(String(text)));
    if (!point || !proof || toBase64(await nameOf(point)) !== this.keyName) {
      return false;
    }
    const publicKey = await crypto.subtle.importKey('raw', point, CURVE, false, ['verify']);
    return crypto.subtle.verify(SIGNING, publicKey, proof, await signedPart(offer, answer));
  }
}

/** The key pair of whoever takes calls, and what follows from it. */
export interface Identity {
  /** The private key and then the public one, as an heir gets them. */
  readonly keys: Bytes;
  readonly publicKey: string;
  readonly token: string;
  readonly contact: Contact;
  readonly secret: Bytes;
  sign(offer: string, answer: string): Promise<string>;
}

/** Rejects unless the bytes are a key pair. */
export async function importIdentity(keys: Bytes): Promise<Identity> {
  const privateKey = keys.subarray(0, NUMBER_SIZE);
  const point = keys.subarray(NUMBER_SIZE); // a byte for its form, x and y
  const [x, y] = [point.subarray(1, 1 + NUMBER_SIZE), point.subarray(1 + NUMBER_SIZE)].map(toBase64);
  const jwk = { kty: 'EC', crv: CURVE.namedCurve, d: toBase64(privateKey), x, y };
  const signer = await crypto.subtle.importKey('jwk', jwk, CURVE, false, ['sign']);
  const token = await nameOf('Retick token', privateKey);
  return {
    keys,
    publicKey: toBase64(point),
    token: toBase64(token),
    contact: new Contact(join(await nameOf(token), await nameOf(point))),
    secret: await nameOf('Retick secret', privateKey),
    async sign(offer, answer) {
      const signature = await crypto.subtle.sign(SIGNING, signer, await signedPart(offer, answer));
      return toBase64(new Uint8Array(signature));
    },
  };
}

export async function createIdentity(): Promise<Identity> {
  const pair = await crypto.subtle.generateKey(CURVE, true, ['sign']);
  const { d = '' } = await crypto.subtle.exportKey('jwk', pair.privateKey);
  const point = new Uint8Array(await crypto.subtle.exportKey('raw', pair.publicKey));
  return importIdentity(join(fromBase64(d) ?? '', point));
}

export async function sealingKey(secret: Uint8Array): Promise<CryptoKey> {
  const key = await sha256('Retick signalling', secret);
  return crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

export async function seal(key: CryptoKey, signal: Message): Promise<string> {
  const iv = randomBytes(NONCE_SIZE);
  const sealed = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, join(JSON.stringify(signal)));
  return toBase64(join(iv, new Uint8Array(sealed)));
}

/** Undefined unless it was sealed with this key. */
export async function unseal(key: CryptoKey, data: string): Promise<Message | undefined> {
  const bytes = fromBase64(data) ?? new Uint8Array();
  const cipher = { name: 'AES-GCM', iv: bytes.subarray(0, NONCE_SIZE) };
  try {
    const opened = await crypto.subtle.decrypt(cipher, key, bytes.subarray(NONCE_SIZE));
    return parseMessage(new TextDecoder().decode(opened));
  } catch {
    return undefined;
  }
}
