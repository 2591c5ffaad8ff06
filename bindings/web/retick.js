// Retick for browsers: the scene match on a timeline. See docs/browser.md.

const STICK_RANGE = 127;
const MAX_UINT32 = 2 ** 32 - 1;
const WASI_NOT_SUPPORTED = 52;

// The enums of body.h, and the size of web_shape in glue.h.
const SHAPE_KINDS =
  ['none', 'sphere', 'capsule', 'box', 'cylinder', 'hull', 'mesh', 'height_field'];
const BODY_TYPES = ['static', 'kinematic', 'dynamic'];
const SHAPE_WORDS = 22;
const SHAPE_BYTES = 4 * SHAPE_WORDS;
const TRIANGLE_FLOATS = 9;

/** A call that the library refused. Nothing has changed. */
export class RetickError extends Error {
  name = 'RetickError';
}

/** Loads retick.wasm: from beside this file, from another URL, or from its bytes. */
export async function load(source = new URL('retick.wasm', import.meta.url)) {
  if (typeof source === 'string' || source instanceof URL) {
    const response = await fetch(source);
    if (!response.ok) {
      throw new RetickError(`${source}: ${response.status} ${response.statusText}`);
    }
    source = await response.arrayBuffer();
  }
  // The C library asks for a few file functions, which Retick never calls here.
  const noFiles = new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED });
  const { instance } = await WebAssembly.instantiate(source, { wasi_snapshot_preview1: noFiles });
  instance.exports._initialize();
  return new Retick(instance.exports);
}

// WebAssembly would turn a wrong number into some other number without a word.
function integer(name, value, least = 0, most = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be an integer from ${least} to ${most}, not ${value}`);
  }
  return value;
}

const uint32 = (name, value) => integer(name, value, 0, MAX_UINT32);
const frameNumber = (value) => BigInt(integer('frame', value));
const stickAxis = (name, value) => integer(name, value, -STICK_RANGE, STICK_RANGE);
const utf8 = (text) => new TextEncoder().encode(text);

// All the paths and their bytes in one array, and a web_file of glue.h for each.
function packFiles(files) {
  const pieces = Object.entries(files).map(([path, data]) => {
    if (!(data instanceof Uint8Array || data instanceof ArrayBuffer)) {
      throw new TypeError(`${path} must be a Uint8Array or an ArrayBuffer`);
    }
    return [utf8(`${path}\0`), new Uint8Array(data)];
  });
  const pack = new Uint8Array(pieces.flat().reduce((size, piece) => size + piece.length, 0));
  let end = 0;
  const append = (piece) => {
    pack.set(piece, end);
    end += piece.length;
    return end - piece.length;
  };
  const table = pieces.flatMap(([path, data]) => [append(path), append(data), data.length]);
  return [pack, Uint32Array.from(table)];
}

// The module's memory. It moves when it grows, so no view of it is kept across a call.
class Heap {
  constructor(c) {
    this.c = c;
  }

  view(Type, address, length) {
    return new Type(this.c.memory.buffer, address >>> 0, length);
  }

  text(address) {
    const rest = this.view(Uint8Array, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  // Lends `size` bytes to `use`.
  lend(size, use) {
    const address = this.c.malloc(uint32('size', size || 1));
    if (address === 0) {
      throw new RetickError('out of memory');
    }
    try {
      return use(address);
    } finally {
      this.c.free(address);
    }
  }

  // Lends a copy of a typed array to `use`.
  pass(array, use) {
    return this.lend(array.byteLength, (address) => {
      this.view(array.constructor, address, array.length).set(array);
      return use(address);
    });
  }

  // The same for several, whose addresses are its arguments.
  passAll([first, ...rest], use) {
    return this.pass(first, (address) =>
      rest.length === 0 ? use(address) : this.passAll(rest, (...more) => use(address, ...more)));
  }

  // The values that `write` puts at the address that it is given.
  receive(Type, length, write) {
    return this.lend(length * Type.BYTES_PER_ELEMENT, (address) => {
      write(address);
      return this.view(Type, address, length).slice();
    });
  }
}

class Retick {
  #c;
  #heap;

  constructor(c) {
    this.#c = c;
    this.#heap = new Heap(c);
    this.version = this.#heap.text(c.rtk_version_string());
  }

  /**
   * A match at frame 0. `name` stands for the scene text in messages, and `files` has the bytes of
   * each baked file under the path that the scene gives.
   */
  createMatch(scene, { name = 'scene', depth = 32, files = {} } = {}) {
    if (typeof scene !== 'string') {
      throw new TypeError('the scene must be text');
    }
    const text = utf8(scene);
    const arrays = [text, utf8(`${name}\0`), ...packFiles(files)];
    const handle = this.#heap.passAll(arrays, (textAddress, nameAddress, pack, table) =>
      this.#c.rtk_web_create(textAddress, text.length, nameAddress, uint32('depth', depth),
        pack, table, Object.keys(files).length));
    if (handle === 0) {
      throw new RetickError(this.#heap.text(this.#c.rtk_web_error()));
    }
    return new Match(this.#c, this.#heap, handle);
  }

  /** The stick that `retick run` plays for a seat in a frame. */
  script(frame, seat, seed = 1) {
    const key = [uint32('seed', seed), uint32('seat', seat), frameNumber(frame)];
    const [x, z] = this.#heap.receive(Int8Array, 2, (to) => this.#c.rtk_web_script(...key, to));
    return { x, z };
  }
}

/** Each method is the call of the same name in retick/timeline.h, or else says what it does. */
class Match {
  #c;
  #heap;
  #handle;
  #shapeCount = 0;
  #triangles = new Map(); // by geometry

  constructor(c, heap, handle) {
    this.#c = c;
    this.#heap = heap;
    this.#handle = handle;
  }

  /** Frees the match, which the garbage collector cannot. */
  destroy() {
    this.#c.rtk_web_destroy(this.#handle);
    this.#handle = 0;
  }

  get seats() {
    return this.#c.rtk_web_seats(this.#match);
  }

  get hz() {
    return this.#c.rtk_web_hz(this.#match);
  }

  get frames() {
    const [oldest, confirmed, settled, present] = this.#counters(this.#c.rtk_web_frames);
    return { oldest, confirmed, settled, present };
  }

  get stats() {
    const [rollbacks, resimulatedFrames, simulatedBodies, reusedBodies] =
      this.#counters(this.#c.rtk_web_stats);
    return { rollbacks, resimulatedFrames, simulatedBodies, reusedBodies };
  }

  /** Each axis of the stick is an integer from -127 to 127. */
  setInput(frame, seat, { x, z }) {
    this.#heap.pass(Int8Array.of(stickAxis('x', x), stickAxis('z', z)), (stick) =>
      this.#call(this.#c.rtk_timeline_set_input, frameNumber(frame), uint32('seat', seat), stick));
  }

  advance() {
    this.#call(this.#c.rtk_timeline_advance);
  }

  resimulate() {
    this.#call(this.#c.rtk_timeline_resimulate, MAX_UINT32, 0);
  }

  confirm(frame) {
    this.#call(this.#c.rtk_timeline_confirm, frameNumber(frame));
  }

  /** 16 hexadecimal digits, as the retick command prints them. */
  hash(frame = this.frames.confirmed) {
    const [hash] = this.#heap.receive(BigUint64Array, 1, (output) =>
      this.#call(this.#c.rtk_timeline_hash, frameNumber(frame), output));
    return hash.toString(16).padStart(16, '0');
  }

  /** A checkpoint, as a Uint8Array. */
  save(frame = this.frames.confirmed) {
    const number = frameNumber(frame);
    this.hash(frame); // throws for a frame that is not held, which measuring could not tell
    const [size] = this.#heap.receive(Uint32Array, 1, (output) =>
      this.#c.rtk_timeline_save(this.#timeline, number, 0, 0, output));
    return this.#heap.receive(Uint8Array, size, (buffer) =>
      this.#heap.lend(Uint32Array.BYTES_PER_ELEMENT, (written) =>
        this.#call(this.#c.rtk_timeline_save, number, buffer, size, written)));
  }

  restore(checkpoint) {
    const bytes = new Uint8Array(checkpoint);
    const status = this.#heap.pass(bytes, (data) =>
      this.#c.rtk_web_restore(this.#match, data, bytes.length));
    if (status !== 0) {
      throw new RetickError(this.#heap.text(this.#c.rtk_web_error()));
    }
  }

  /**
   * The shapes to draw, `fraction` of the way from the last frame but one to the present, and with
   * corrections smoothed. `now` is a steady clock in milliseconds.
   */
  picture(fraction = 1, now = performance.now()) {
    this.#check(this.#c.rtk_web_update_view(this.#match, fraction, BigInt(Math.round(now * 1000))));
    let words;
    do {
      words = this.#readShapes(this.#shapeCount);
    } while (words.length < this.#shapeCount * SHAPE_WORDS);
    return Array.from({ length: this.#shapeCount }, (_, i) =>
      shapeAt(words.buffer, i, (...shape) => this.#trianglesOf(...shape)));
  }

  #trianglesOf(geometry, body, index) {
    if (!this.#triangles.has(geometry)) {
      const read = (to, most) => this.#c.rtk_web_triangles(this.#match, body, index, to, most);
      const count = read(0, 0);
      const corners =
        this.#heap.receive(Float32Array, count * TRIANGLE_FLOATS, (to) => read(to, count));
      this.#triangles.set(geometry, corners);
    }
    return this.#triangles.get(geometry);
  }

  #readShapes(capacity) {
    return this.#heap.receive(Int32Array, capacity * SHAPE_WORDS, (shapes) => {
      [this.#shapeCount] = this.#heap.receive(Uint32Array, 1, (count) =>
        this.#check(this.#c.rtk_web_shapes(this.#match, shapes, capacity, count)));
    });
  }

  get #match() {
    if (this.#handle === 0) {
      throw new RetickError('the match has been destroyed');
    }
    return this.#handle;
  }

  get #timeline() {
    return this.#c.rtk_web_timeline(this.#match);
  }

  #counters(read) {
    return Array.from(this.#heap.receive(BigUint64Array, 4, (to) => read(this.#match, to)), Number);
  }

  #call(timelineFunction, ...values) {
    this.#check(timelineFunction(this.#timeline, ...values));
  }

  #check(status) {
    if (status !== 0) {
      throw new RetickError(this.#heap.text(this.#c.rtk_status_message(status)));
    }
  }
}

function shapeAt(buffer, number, trianglesOf) {
  const start = number * SHAPE_BYTES;
  const [body, geometry] = new BigUint64Array(buffer, start, 2);
  const floats = new Float32Array(buffer, start + 16, 11);
  const [kind, type, player, sensor, resimulated, index] = new Int32Array(buffer, start + 60, 6);
  const size = floats.subarray(7, 10);
  const baked = geometry !== 0n;
  return {
    body,
    kind: SHAPE_KINDS[kind],
    type: BODY_TYPES[type],
    player: player < 0 ? null : player,
    sensor: sensor !== 0,
    resimulated: resimulated !== 0,
    position: floats.subarray(0, 3),
    rotation: floats.subarray(3, 7),
    halfExtents: baked ? new Float32Array(3) : size,
    radius: floats[10],
    triangles: baked ? trianglesOf(geometry, body, index) : null,
    scale: baked ? size : null,
  };
}
