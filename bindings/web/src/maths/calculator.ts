// The maths is the library's own, so it matches C bit for bit. It has no state, and any instance of
// the module will do.

import type { Module } from '../boundary/module.ts';
import { RetickError } from '../error.ts';

const latest: { module?: Module } = {};

export function calculateWith(module: Module): void {
  latest.module = module;
}

/** The module, ready for a call. */
export function calculator(): Module {
  if (latest.module === undefined) {
    throw new RetickError('badState', 'this needs the module: await load() first');
  }
  return latest.module.begin();
}
