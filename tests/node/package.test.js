// The tarball, as a user gets it. scripts/node.sh writes it.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ROOT, run, scratchFolder } from './support.js';

const project = scratchFolder();
const inProject = { cwd: project };
const { version } = JSON.parse(readFileSync(join(ROOT, 'bindings/web/package.json')));

writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
run('npm', ['install', '--offline', '--no-audit', join(ROOT, `build-web/retick-${version}.tgz`)], inProject);

/** The examples of a page that import the package. Each is a program, and says what it prints. */
function examplesOf(page) {
  const blocks = readFileSync(page, 'utf8').matchAll(/```ts\n(import [^`]*)```/g);
  return Array.from(blocks, ([, code]) => code);
}

test('it brings no other package', () => {
  assert.deepEqual(readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.'), ['retick']);
});

test('the examples in its README and the manual pass its types, and print what they say', () => {
  const programs = [
    ...examplesOf(join(project, 'node_modules/retick/README.md')),
    ...examplesOf(join(ROOT, 'docs/browser.md')),
  ];
  const names = programs.map((code, i) => {
    writeFileSync(join(project, `example${i}.ts`), code);
    return `example${i}.ts`;
  });
  assert.ok(programs.some((code) => code.includes('createHost')));
  run('tsc', ['--strict', '--target', 'es2022', '--module', 'nodenext', '--skipDefaultLibCheck', ...names],
    inProject);
  programs.forEach((code, i) => {
    const promised = Array.from(code.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, line]) => `${line}\n`);
    assert.ok(promised.length > 0);
    assert.equal(run(process.execPath, [`example${i}.js`], inProject), promised.join(''));
  });
});
