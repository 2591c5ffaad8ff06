import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { WebRtcTransport, fx, load, vec3 } from 'retick';

const WASM = new URL(import.meta.resolve('retick/retick.wasm'));
const bytes = readFileSync(WASM);

test('before load(), constants can be made, and the maths says what it lacks', () => {
  assert.equal(fx(0.1), 6554 / 65536);
  assert.throws(() => vec3.normalize(vec3(1, 2, 3)), /await load\(\) first/);
});

test('the module comes from a URL, a path, its bytes, or already compiled', async () => {
  for (const source of [WASM, WASM.href, WASM.pathname, bytes, new WebAssembly.Module(bytes)]) {
    assert.match((await load(source)).version, /^\d+\.\d+\.\d+$/);
  }
});

test('what is not the module is refused in plain words', async () => {
  const empty = bytes.subarray(0, 8);
  await assert.rejects(load('nowhere.wasm'), { status: 'ioFailed', message: /^nowhere\.wasm: / });
  await assert.rejects(load(Buffer.from('<!doctype html>')), /is not a WebAssembly module/);
  await assert.rejects(load(bytes.subarray(0, 9999)), /is not a WebAssembly module/);
  await assert.rejects(load(empty), /not one of this version of Retick/);
});

test('a module of another version is refused', async () => {
  const { version } = await load();
  const other = Buffer.from(bytes);
  other.write('9', other.indexOf(`${version}\0`));
  await assert.rejects(load(other), { status: 'versionDiffers', message: /from Retick 9\./ });
});

test('a browser without SIMD is told which to use', async (t) => {
  t.mock.method(WebAssembly, 'validate', () => false);
  await assert.rejects(load(), { status: 'unsupported', message: /SIMD.*Chrome 91/ });
});

test('where there is no WebRTC, hosting and joining say so', async () => {
  const hosting = new WebRtcTransport().host({ rendezvous: 'ws://127.0.0.1:1' });
  await assert.rejects(hosting, { status: 'unsupported' });
  await assert.rejects(new WebRtcTransport().join('ws://127.0.0.1:1#r1'), { status: 'unsupported' });
});
