import { Handle } from '../boundary/handle.ts';
import type { Module } from '../boundary/module.ts';
import * as values from '../boundary/values.ts';
import { RetickError } from '../error.ts';
import { ERROR_CAPACITY } from '../generated/constants.ts';
import { Status } from '../generated/enums.ts';
import type { Address, Hooks } from '../generated/functions.ts';
import * as structs from '../generated/structs.ts';
import { type World, ownWorld } from './world.ts';

export interface SceneOptions {
  /** Stands for the text in messages. */
  name?: string;

  /** The bytes of each baked file, under the path that the scene gives. */
  files?: Readonly<Record<string, values.Bytes>>;
}

/** One line of a scene. */
export interface SceneItem extends Omit<structs.SceneItem, 'propertyCount'> {
  /** Empty if it has none. */
  name: string;

  /** The keys with a dot in them, such as "game.color", whose meaning is the game's. */
  properties: Map<string, string>;
}

function readItem(m: Module, at: Address): SceneItem {
  const { SceneItem: { offsets }, SceneProperty } = structs;
  const { propertyCount, ...item } = m.get(structs.SceneItem, at);
  const properties = new Map(Array.from({ length: propertyCount }, (_, i) => {
    const property = m.word(at + offsets.properties) + i * SceneProperty.size;
    const textOf = (offset: number) => m.text(m.word(property + offset));
    return [textOf(SceneProperty.offsets.key), textOf(SceneProperty.offsets.value)];
  }));
  return { ...item, name: m.text(m.word(at + offsets.name)), properties };
}

/** A world described in text, as in retick/scene.h. It can make any number of worlds. */
export class Scene extends Handle {
  /** With the scene's settings, but for those that are given. */
  createWorld(settings: values.Patch<structs.WorldSettings> = {}): World {
    const m = this.module.begin();
    const defaults = (at: Address) => m.c.scene_world_def(this.address, at);
    const def = m.define(structs.WorldDef, defaults, { settings }, 'world');
    const world = m.take(4);
    m.check(m.c.scene_create_world(this.address, def, world));
    return ownWorld(m, m.word(world));
  }

  /** Adds its bodies and joints to a world. Returns what was added to each item's id. */
  fill(world: World): number {
    const m = this.module.begin();
    const offset = m.take(8);
    m.addressOf(world, 'world');
    m.check(m.c.scene_fill(this.address, world.writable, offset));
    return values.readId(m.view, offset);
  }

  /** Every item, in the order of the text. */
  items(): SceneItem[] {
    const m = this.module.begin();
    const count = m.take(4);
    const first = m.c.scene_items(this.address, count);
    const { size } = structs.SceneItem;
    return Array.from({ length: m.word(count) }, (_, i) => readItem(m, first + i * size));
  }

  find(name: string): SceneItem | undefined {
    const m = this.module.begin();
    const item = m.c.scene_find(this.address, m.putText(name, 'name'));
    return item === 0 ? undefined : readItem(m, item);
  }
}

// Answers as the library's reader does, so that its message gains the scene's name and line.
function fail(m: Module, report: Address, { status, message }: RetickError): number {
  const { Error: { offsets } } = structs;
  const room = m.bytes.subarray(report + offsets.message, report + offsets.message + ERROR_CAPACITY);
  room[new TextEncoder().encodeInto(message, room.subarray(0, -1)).written] = 0;
  m.setWord(report + offsets.status, Status.code(status, 'status'));
  return Status.code(status, 'status');
}

function fileFinder(m: Module, files: ReadonlyMap<string, Uint8Array>): Hooks['sceneFilesFind'] {
  return (path, baked, report) => {
    const file = files.get(m.text(path));
    if (file === undefined) {
      const message = `'${m.text(path)}' is not among the files given`;
      return fail(m, report, new RetickError('notFound', message));
    }
    try {
      return m.c.baked_load(m.begin().putBytes(file), file.length, 0, baked, report);
    } catch (error) {
      return fail(m, report, error as RetickError); // there was no room for the copy
    }
  };
}

/** @internal */
export function parseScene(
  module: Module, text: string | values.Bytes, options: SceneOptions,
): Scene {
  values.needKeys(options, ['name', 'files'], 'options');
  const { name = 'scene', files = {} } = options;
  const { SceneFiles } = structs;
  const bytes = values.textOrBytes(text, 'a scene that is not text');
  const found = Object.entries(files).map(([path, data]) =>
    [path, values.toBytes(data, path)] as const);
  const m = module.begin();
  const [source, scene, report] = [m.take(SceneFiles.size), m.take(4), m.report()];
  const user = m.listen({ sceneFilesFind: fileFinder(m, new Map(found)) });
  m.setHook(source + SceneFiles.offsets.find, 'sceneFilesFind');
  m.setWord(source + SceneFiles.offsets.user, user);
  try {
    m.check(m.c.scene_parse_with_files(
      m.putBytes(bytes), bytes.length, m.putText(name, 'name'), source, 0, scene, report), report);
  } finally {
    m.forget(user);
  }
  return new Scene(m, m.word(scene), 'scene', m.c.scene_destroy);
}
