// An invitation is the URL BASE#r1.BODY.CHECK, as docs/signalling.md specifies it.
import { fromBase64, join, sha256, toBase64 } from './bytes.ts';
import { Contact, CONTACT_SIZE, NAME_SIZE } from './keys.ts';

export interface Invitation {
  rendezvous: string;
  contact: Contact;
  secret: Uint8Array;
}

export type Flaw = 'invitationMistyped' | 'invitationCut' | 'newerFormat';

const URL_LIMIT = 255;
const INVITATION_LIMIT = 1023;
const KEYS_SIZE = CONTACT_SIZE + NAME_SIZE;
const CHECK_SIZE = 4;

const WHOLE_FRAGMENT = /^r1\.([\w-]+)\.([0-9a-f]{8})/;
const CUT_FRAGMENT = /^(r|r1|r1\.[\w-]*|r1\.[\w-]+\.[0-9a-f]*)?$/;
const NEWER_FRAGMENT = /^r(?!1\.)\d+\./;

function isUrl(text: string, scheme: RegExp): boolean {
  return scheme.test(text) && text.length <= URL_LIMIT && /^[!"$-~]*$/.test(text);
}

export function isRendezvous(url: string): boolean {
  return isUrl(url, /^wss?:\/\//);
}

export function isPage(url: string): boolean {
  return isUrl(url, /^https?:\/\//);
}

async function checkOf({ contact, secret, rendezvous }: Invitation): Promise<string> {
  const check = (await sha256(contact.bytes, secret, rendezvous)).subarray(0, CHECK_SIZE);
  return Array.from(check, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** With a page, the link opens that page. */
export async function writeInvitation(invitation: Invitation, page?: string): Promise<string> {
  const { contact, secret, rendezvous } = invitation;
  const body = join(contact.bytes, secret, page === undefined ? '' : rendezvous);
  return `${page ?? rendezvous}#r1.${toBase64(body)}.${await checkOf(invitation)}`;
}

function readBody(base: string, text: string): Invitation | undefined {
  const body = fromBase64(text);
  if (!body || body.length < KEYS_SIZE || (isRendezvous(base) && body.length > KEYS_SIZE)) {
    return undefined;
  }
  const rendezvous = base.startsWith('http') ? new TextDecoder().decode(body.subarray(KEYS_SIZE)) : base;
  const contact = new Contact(body.subarray(0, CONTACT_SIZE));
  const secret = body.subarray(CONTACT_SIZE, KEYS_SIZE);
  return isRendezvous(rendezvous) ? { rendezvous, contact, secret } : undefined;
}

async function readUrl(url: string): Promise<Invitation | Flaw> {
  const [base, fragment = ''] = url.split('#');
  const whole = WHOLE_FRAGMENT.exec(fragment);
  if (whole) {
    const invitation = readBody(base, whole[1]);
    return invitation && (await checkOf(invitation)) === whole[2] ? invitation : 'invitationMistyped';
  }
  if (CUT_FRAGMENT.test(fragment)) {
    return 'invitationCut';
  }
  return NEWER_FRAGMENT.test(fragment) ? 'newerFormat' : 'invitationMistyped';
}

/** White space, text and links around it, and what was added to a page's URL are passed over. */
export async function readInvitation(text: string): Promise<Invitation | Flaw> {
  const joined = text.replace(/\s/g, '');
  let found: Invitation | Flaw = 'invitationMistyped';
  for (const { index } of joined.matchAll(/(wss?|https?):\/\//g)) {
    found = await readUrl(joined.slice(index, index + INVITATION_LIMIT));
    if (typeof found !== 'string') {
      break;
    }
  }
  return found;
}
