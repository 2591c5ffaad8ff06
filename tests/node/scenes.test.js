import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { load } from 'retick';

import { ROOT, native, openMatch, playScript, scratchFolder } from './support.js';

const FRAMES = 90;
const retick = await load();

for (const name of readdirSync(join(ROOT, 'scenes')).filter((file) => file.endsWith('.scene'))) {
  test(`${name} has the native hash`, () => {
    const path = join(ROOT, 'scenes', name);
    const match = openMatch(retick, path, { depth: 0 });
    playScript(retick, match, FRAMES);
    assert.equal(match.hash(), native('run', path, '--frames', FRAMES).hash);
    match.destroy();
  });
}

test('a native recording plays to its hash', () => {
  const path = join(scratchFolder(), 'party.replay');
  const { hash } = native('run', join(ROOT, 'scenes/party.scene'), '--frames', FRAMES, '--record', path);
  const replay = retick.openReplay(readFileSync(path), retick.matchGame(4));
  replay.verify();
  assert.equal(replay.timeline.hash(), hash);
});
