// One RTCPeerConnection with its two data channels.
import { TRANSPORT_MESSAGE_LIMIT } from '../generated/constants.ts';
import type { Channel } from '../generated/enums.ts';
import type { Message } from './bytes.ts';

const STALE_BACKLOG = 1 << 16; // bytes, behind which an unreliable message would be old news

export interface PeerListener {
  onOpen(): void;
  onMessage(channel: Channel, data: Uint8Array): void;
  onText(text: string): void;
  onRejected(): void;
  /** Not after close(). */
  onLost(): void;
}

function isRelay(candidate: Message | undefined): boolean {
  return candidate?.candidateType === 'relay' || candidate?.relayProtocol !== undefined;
}

export class Peer {
  isOpen = false;

  readonly #connection: RTCPeerConnection;
  readonly #channels: Record<Channel, RTCDataChannel>;
  readonly #listener: PeerListener;
  readonly #closing = new AbortController();
  readonly #heldCandidates: string[] = [];
  #sendCandidate = (candidate: string): void => void this.#heldCandidates.push(candidate);

  /** Throws if the browser dislikes the configuration. */
  constructor(configuration: RTCConfiguration, listener: PeerListener) {
    const connection = new RTCPeerConnection(configuration);
    const lossy = { ordered: false, maxRetransmits: 0 };
    this.#connection = connection;
    this.#listener = listener;
    this.#channels = {
      unreliable: connection.createDataChannel('unreliable', { negotiated: true, id: 0, ...lossy }),
      reliable: connection.createDataChannel('reliable', { negotiated: true, id: 1 }),
    };
    this.#listen();
  }

  async offer(): Promise<string> {
    const offer = await this.#connection.createOffer();
    await this.#connection.setLocalDescription(offer);
    return offer.sdp ?? '';
  }

  async answer(offer: string): Promise<string> {
    await this.#connection.setRemoteDescription({ type: 'offer', sdp: offer });
    const answer = await this.#connection.createAnswer();
    await this.#connection.setLocalDescription(answer);
    return answer.sdp ?? '';
  }

  accept(answer: string): Promise<void> {
    return this.#connection.setRemoteDescription({ type: 'answer', sdp: answer });
  }

  /** Hands over the ICE candidates found so far, and each later one. */
  trickle(send: (candidate: string) => void): void {
    this.#sendCandidate = send;
    this.#heldCandidates.splice(0).forEach(send);
  }

  /** One that cannot be used is passed over, since another may do. */
  addCandidate(candidate: string): void {
    this.#connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => undefined);
  }

  /** False if a reliable message could not be queued. */
  send(channel: Channel, data: Uint8Array | string): boolean {
    const target = this.#channels[channel];
    if (channel === 'unreliable' && target.bufferedAmount > STALE_BACKLOG) {
      return true;
    }
    try {
      // The browser copies the bytes at once. Its types have an overload for each kind of data.
      target.send(data as Uint8Array<ArrayBuffer>);
      return true;
    } catch {
      return channel === 'unreliable';
    }
  }

  /** Whether the pair of candidates in use goes through a TURN server. */
  async isRelayed(): Promise<boolean> {
    const stats = new Map<unknown, Message>();
    (await this.#connection.getStats()).forEach((entry: Message) => stats.set(entry.id, entry));
    const entries = [...stats.values()];
    const pair =
      stats.get(entries.find(({ type }) => type === 'transport')?.selectedCandidatePairId) ??
      entries.find(({ selected }) => selected === true); // as Firefox tells it
    return [pair?.localCandidateId, pair?.remoteCandidateId].some((id) => isRelay(stats.get(id)));
  }

  close(): void {
    this.#closing.abort();
    this.#connection.close();
  }

  #listen(): void {
    const options = { signal: this.#closing.signal };
    const onCandidate = ({ candidate }: RTCPeerConnectionIceEvent) => {
      if (candidate?.candidate) {
        this.#sendCandidate(candidate.candidate);
      }
    };
    // A failure before the channels open is not final, because a later candidate may still work.
    const onChange = () => {
      if (this.isOpen && this.#connection.connectionState === 'failed') {
        this.#listener.onLost();
      }
    };
    this.#connection.addEventListener('icecandidate', onCandidate, options);
    this.#connection.addEventListener('connectionstatechange', onChange, options);
    this.#channels.reliable.addEventListener('open', () => this.#open(), options);
    this.#channels.reliable.addEventListener('close', () => this.#listener.onLost(), options);
    for (const name of ['unreliable', 'reliable'] as const) {
      this.#channels[name].binaryType = 'arraybuffer';
      this.#channels[name].addEventListener('message', ({ data }) => this.#receive(name, data), options);
    }
  }

  #open(): void {
    if (!this.isOpen && this.#channels.reliable.readyState === 'open') {
      this.isOpen = true;
      this.#listener.onOpen();
    }
  }

  #receive(channel: Channel, data: unknown): void {
    this.#open();
    if (!this.isOpen) {
      return;
    }
    if (data instanceof ArrayBuffer && data.byteLength > 0 && data.byteLength <= TRANSPORT_MESSAGE_LIMIT) {
      this.#listener.onMessage(channel, new Uint8Array(data));
    } else if (typeof data === 'string' && channel === 'reliable') {
      this.#listener.onText(data);
    } else {
      this.#listener.onRejected();
    }
  }
}
