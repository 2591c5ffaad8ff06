// Between struct types and the field tables of retick/fields.h. A table has C's names, such as
// "hit_count" for hitCount, so that a game in TypeScript can share a match with its twin in C.

import type { Module } from '../boundary/module.ts';
import { FieldKind } from '../generated/enums.ts';
import type { Address } from '../generated/functions.ts';
import { Field, Fields } from '../generated/structs.ts';
import { ArrayType, type Member, StructType, type Type } from './live.ts';
import { TYPES } from './schema.ts';

const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const camelCase = (name: string) =>
  name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

// A C game lists a pose as two fields, "start.position" and "start.rotation".
function fieldsOf({ key, offset, type }: Member): Member[] {
  if (type !== TYPES.pose || !(type instanceof StructType)) {
    return [{ key, offset, type }];
  }
  return type.members.map((part) =>
    ({ key: `${key}.${part.key}`, offset: offset + part.offset, type: part.type }));
}

function writeField(module: Module, at: Address, { key, offset, type }: Member): void {
  const isArray = type instanceof ArrayType && type.kind !== 'bytes';
  const element = isArray ? type.element : type;
  const name = new TextEncoder().encode(snakeCase(key));
  const text = module.allocate(name.length + 1);
  module.bytes.set(name, text);
  module.setWord(at + Field.offsets.name, text);
  module.setWord(at + Field.offsets.kind, FieldKind.code(type.kind, key));
  module.setWord(at + Field.offsets.offset, offset);
  module.setWord(at + Field.offsets.size, element.size);
  module.setWord(at + Field.offsets.length, isArray ? type.length : 0);
  if (element instanceof StructType && element.kind === 'struct') {
    module.setWord(at + Field.offsets.nested, writeTable(module, element));
  }
}

/** A table of all the members, or of some. It lasts as long as the module. */
export function writeTable(module: Module, type: StructType, members = type.members): Address {
  const fields = members.flatMap(fieldsOf);
  const table = module.allocate(Fields.size);
  const items = module.allocate(Field.size * fields.length);
  module.setWord(table + Fields.offsets.items, items);
  module.setWord(table + Fields.offsets.count, fields.length);
  module.setWord(table + Fields.offsets.size, type.size);
  fields.forEach((field, i) => writeField(module, items + i * Field.size, field));
  return table;
}

function readType(module: Module, at: Address): Type {
  const { kind, size, length } = module.get(Field, at);
  if (kind === 'bytes') {
    return new ArrayType(TYPES.u8, size * Math.max(length, 1), kind);
  }
  const element = kind === 'struct'
    ? readTable(module, module.word(at + Field.offsets.nested))
    : TYPES[kind === 'fix16' ? 'fix' : kind];
  return length === 0 ? element : new ArrayType(element, length);
}

// Makes a struct of the fields whose names start alike, such as those two of a pose.
function nest(fields: readonly Member[], size: number): StructType {
  const headOf = ({ key }: Member) => key.split('.')[0];
  const members = [...new Set(fields.map(headOf))].map((head) => {
    const group = fields.filter((field) => headOf(field) === head);
    if (group[0].key === head) {
      return group[0];
    }
    const parts = group.map((field) => ({ ...field, key: field.key.slice(head.length + 1) }));
    return { key: head, offset: 0, type: nest(parts, size) };
  });
  return new StructType({ kind: 'struct', size, alignment: 8 }, members);
}

/** The table must have passed rtk_fields_check(). A null one has no fields. */
export function readTable(module: Module, table: Address): StructType {
  if (table === 0) {
    return nest([], 0);
  }
  const { count, size } = module.get(Fields, table);
  const items = module.word(table + Fields.offsets.items);
  return nest(Array.from({ length: count }, (_, i) => {
    const at = items + i * Field.size;
    const key = camelCase(module.text(module.word(at + Field.offsets.name)));
    return { key, offset: module.word(at + Field.offsets.offset), type: readType(module, at) };
  }), size);
}
