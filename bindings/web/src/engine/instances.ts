import { Handle } from '../boundary/handle.ts';
import * as values from '../boundary/values.ts';
import { BodyType, ShapeKind } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import type { Baked } from './baked.ts';

/** Which things to draw with one mesh. */
export interface InstanceOptions {
  /** One instance for each shape of this kind. Without it or `baked`, one for each body. */
  kind?: ShapeKind;

  /** One for each shape of this geometry. */
  baked?: Baked;

  /** Only bodies with this tag. */
  tag?: values.Bits;

  /** Only bodies of this type. */
  type?: BodyType;

  /** Sensors in place of solid shapes. */
  sensors?: boolean;

  /** Makes the arrays this long for good, and more instances an error. Otherwise they grow. */
  capacity?: number;
}

const KEYS = ['kind', 'baked', 'tag', 'type', 'sensors', 'capacity'];

// The layouts of instance_query and instance in glue/instances.c.
const QUERY = {
  size: 32, tag: 0, world: 8, view: 12, baked: 16, kind: 20, types: 24, byTag: 28, sensors: 29,
};
const INSTANCE = { size: 96, body: 0, tag: 8, owner: 16, sizes: 20, matrix: 32 };

const MATRIX_FLOATS = 16;
const FIRST_CAPACITY = 64;

function writeQuery(world: Handle, at: Address, options: InstanceOptions): void {
  const { kind = options.baked?.kind ?? 'none', baked, tag, type, sensors = false } = options;
  const m = world.module;
  m.setWord(at + QUERY.world, world.address);
  m.setWord(at + QUERY.baked, m.addressOf(baked, 'baked'));
  m.setWord(at + QUERY.kind, ShapeKind.code(kind, 'kind'));
  m.setWord(at + QUERY.types, type === undefined ? ~0 : BodyType.mask([type], 'type'));
  values.writeBits(m.view, at + QUERY.tag, tag ?? 0, 'tag');
  values.writeBool(m.view, at + QUERY.byTag, tag !== undefined, 'tag');
  values.writeBool(m.view, at + QUERY.sensors, sensors, 'sensors');
}

/**
 * The poses of enabled bodies or of their shapes, in order of id, ready for an instanced mesh. Only
 * the first `count` items of each array are in use.
 */
export class Instances extends Handle {
  count = 0;

  /**
   * Sixteen floats each, column by column. They stretch a sphere of radius 1, a cube of side 1, a
   * cylinder of radius and height 1, or baked triangles, to the shape's size. A capsule would be
   * distorted, so its matrix, like a body's, has no scale.
   */
  matrices = new Float32Array();

  /** Three floats each: half the shape's size along each axis, or the scale of baked geometry. */
  sizes = new Float32Array();

  bodies = new Float64Array();

  /** The tags of the bodies, which are exact below 2^53. */
  tags = new Float64Array();

  /** The seats that own them, or NO_SEAT. */
  owners = new Int32Array();

  readonly #options: InstanceOptions; // keeps its geometry from the garbage collector
  #records: Address = 0;

  /** @internal */
  constructor(world: Handle, view: Handle | undefined, options: InstanceOptions) {
    const { module } = world;
    values.needKeys(options, KEYS, 'instances');
    const capacity = values.integer(options.capacity ?? FIRST_CAPACITY, 0, 2 ** 24, 'capacity');
    const query = module.begin().zeroed(QUERY.size);
    writeQuery(world, query, options);
    module.setWord(query + QUERY.view, view?.address ?? 0);
    super(module, module.allocate(QUERY.size), 'set of instances', module.c.release);
    module.copy(this.address, query, QUERY.size);
    this.#options = { ...options };
    this.afterRelease(() => module.c.release(this.#records));
    (view ?? world).adopt(this);
    this.#reserve(capacity);
  }

  /** Reads the poses again. A view does this for its own. */
  update(): void {
    const m = this.module.begin();
    const count = m.take(4);
    m.check(m.c.instances(this.address, this.#records, this.bodies.length, count));
    if (m.word(count) > this.bodies.length) {
      this.#grow(m.word(count));
      this.update();
      return;
    }
    this.count = m.word(count);
    this.#unpack(m.view);
  }

  #unpack(view: DataView): void {
    const { matrices, sizes, bodies, tags, owners } = this;
    for (let i = 0, at = this.#records; i < this.count; i++, at += INSTANCE.size) {
      bodies[i] = values.readId(view, at + INSTANCE.body);
      tags[i] = view.getFloat64(at + INSTANCE.tag, true);
      owners[i] = view.getInt32(at + INSTANCE.owner, true);
      for (let k = 0; k < 3; k++) {
        sizes[3 * i + k] = view.getFloat32(at + INSTANCE.sizes + 4 * k, true);
      }
      for (let k = 0; k < MATRIX_FLOATS; k++) {
        matrices[MATRIX_FLOATS * i + k] = view.getFloat32(at + INSTANCE.matrix + 4 * k, true);
      }
    }
  }

  #grow(count: number): void {
    if (this.#options.capacity !== undefined) {
      throw new RangeError(`there are ${count} instances, and capacity for ${this.bodies.length}`);
    }
    this.#reserve(2 * count);
  }

  #reserve(capacity: number): void {
    const records = this.module.allocate(capacity * INSTANCE.size);
    this.module.c.release(this.#records);
    this.#records = records;
    this.matrices = new Float32Array(MATRIX_FLOATS * capacity);
    this.sizes = new Float32Array(3 * capacity);
    this.bodies = new Float64Array(capacity);
    this.tags = new Float64Array(capacity);
    this.owners = new Int32Array(capacity);
  }
}
