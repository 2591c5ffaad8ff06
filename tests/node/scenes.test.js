import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from 'retick';

import { ROOT, native, openMatch, playScript, scratchFolder } from './support.js';

const FRAMES = 90;
const retick = await load();

function assertHasNativeHash(path) {
  const match = openMatch(retick, path, { depth: 0 });
  playScript(retick, match, FRAMES);
  assert.equal(match.hash(), native('run', path, '--frames', FRAMES).hash);
  match.destroy();
}

for (const name of readdirSync(join(ROOT, 'scenes')).filter((file) => file.endsWith('.scene'))) {
  test(`${name} has the native hash`, () => assertHasNativeHash(join(ROOT, 'scenes', name)));
}

test('so has a body with more contacts than there are colours', () => {
  const path = join(scratchFolder(), 'tray.scene');
  const balls = Array.from({ length: 49 }, (_, i) =>
    `sphere radius=0.4 pos=${(i % 7) - 3},${1 + i / 100},${Math.floor(i / 7) - 3}`);
  const tray = ['box half=9,1,9 pos=0,-1,0 type=static', 'box half=4,0.25,4 pos=0,0.25,0 mass=20'];
  writeFileSync(path, [...tray, ...balls].join('\n'));
  assertHasNativeHash(path);
});

test('a native recording plays to its hash', () => {
  const path = join(scratchFolder(), 'party.replay');
  const { hash } = native('run', join(ROOT, 'scenes/party.scene'), '--frames', FRAMES, '--record', path);
  const replay = retick.openReplay(readFileSync(path), retick.matchGame(4));
  replay.verify();
  assert.equal(replay.timeline.hash(), hash);
});
