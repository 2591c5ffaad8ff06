/** Transports in JavaScript, joined in memory with no delay. The first is the host's. */
export class Pipes {
  #ends = [];
  #lastConnection = 0;

  /** Its contact is its number. */
  open() {
    const end = new PipeEnd(this, this.#ends.length);
    this.#ends.push(end);
    if (end.number > 0) {
      this.connect(end, this.hosting ?? 0);
    }
    return end;
  }

  connect(from, number) {
    const connection = ++this.#lastConnection;
    const to = this.#ends[number];
    if (to.isDead) {
      from.inbox.push({ kind: 'disconnected', connection, reason: 'hostLost' });
      return connection;
    }
    for (const [end, other] of [[from, to], [to, from]]) {
      end.others.set(connection, other);
      end.inbox.push({ kind: 'connected', connection });
    }
    return connection;
  }
}

class PipeEnd {
  inbox = [];
  others = new Map();
  isDead = false;

  constructor(pipes, number) {
    this.pipes = pipes;
    this.number = number;
  }

  poll() {
    return this.inbox.shift();
  }

  send(connection, channel, data) {
    if (!this.others.has(connection)) {
      return 'notConnected';
    }
    if (!this.isDead) {
      this.others.get(connection).inbox.push({ kind: 'received', connection, channel, data: data.slice() });
    }
  }

  disconnect(connection) {
    const other = this.others.get(connection);
    this.others.delete(connection);
    if (!this.isDead && other?.others.delete(connection)) {
      other.inbox.push({ kind: 'disconnected', connection });
    }
  }

  redial(contact) {
    return this.pipes.connect(this, contact?.[0] ?? this.pipes.hosting ?? 0);
  }

  standBy() {
    return Uint8Array.of(this.number);
  }

  takeOver([number]) {
    this.pipes.hosting = number;
  }
}
