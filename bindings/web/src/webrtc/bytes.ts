// Bytes as the signalling protocol (docs/signalling.md) joins, hashes and spells them.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Text stands for its UTF-8. */
export function join(...parts: (Uint8Array | string)[]): Bytes {
  const encoder = new TextEncoder();
  return Uint8Array.from(
    parts.flatMap((part) => [...(typeof part === 'string' ? encoder.encode(part) : part)]),
  );
}

export async function sha256(...parts: (Uint8Array | string)[]): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', join(...parts)));
}

export function randomBytes(count: number): Bytes {
  return crypto.getRandomValues(new Uint8Array(count));
}

/** URL-safe base64 without padding. */
export function toBase64(bytes: Uint8Array): string {
  const standard = btoa(String.fromCharCode(...bytes));
  return standard.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Undefined unless `toBase64` could have written the text. */
export function fromBase64(text: string): Bytes | undefined {
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) {
    return undefined;
  }
  const standard = text.replaceAll('-', '+').replaceAll('_', '/');
  const bytes = Uint8Array.from(atob(standard), (letter) => letter.charCodeAt(0));
  return toBase64(bytes) === text ? bytes : undefined;
}

/** A JSON object from another machine, whose members have yet to be checked. */
export type Message = Partial<Record<string, unknown>>;

/** Anything but a JSON object reads as an empty one. */
export function parseMessage(text: string): Message {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : {};
  } catch {
    return {};
  }
}
