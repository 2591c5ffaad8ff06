// The page: plays a scene whose inputs arrive late, and compares its hashes with native ones.

import { load } from '../retick.js';
import { Camera } from './camera.js';
import { LateMatch } from './late-match.js';
import { Painter } from './painter.js';
import { element, listHashes, showCounts, showHashes, showProblem } from './panel.js';
import { Renderer } from './renderer.js';

const STICK_RANGE = 127;
const LONGEST_STEP_MS = 500; // a longer gap between pictures is a pause
const DIRECTIONS = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };

const camera = new Camera(element('stage'));
const heldKeys = new Set();
let show = null;

// The visitor's stick: null until they first use it in this match.
function readStick() {
  if (heldKeys.size === 0) {
    return show.late.steeredFrom === Infinity ? null : { x: 0, z: 0 };
  }
  const sum = (axis) => [...heldKeys].reduce((total, key) => total + DIRECTIONS[key][axis], 0);
  const { x, z } = camera.toGround(sum(0), sum(1));
  const scale = STICK_RANGE / Math.max(Math.hypot(x, z), 1);
  return { x: Math.round(x * scale), z: Math.round(z * scale) };
}

function start(retick, scenes) {
  const name = element('scene').value;
  const { text, hashes } = scenes[name];
  const files = Object.fromEntries(
    Object.entries(scenes[name].files).map(([path, bytes]) => [path, Uint8Array.from(bytes)]));
  const match = retick.createMatch(text, { name: `${name}.scene`, files });
  show?.late.match.destroy();
  show = {
    late: new LateMatch(retick, match, Object.keys(hashes).map(Number)),
    painter: new Painter(),
    hashes,
    owedFrames: 0,
    last: performance.now(),
  };
  camera.frame(match.picture());
  listHashes(hashes);
}

function update(renderer) {
  const now = performance.now();
  const { late, painter } = show;
  show.owedFrames += (Math.min(now - show.last, LONGEST_STEP_MS) * late.match.hz) / 1000;
  show.last = now;
  late.lag = element('lag').valueAsNumber;
  for (; show.owedFrames >= 1; show.owedFrames--) {
    late.tick(readStick());
  }
  const shapes = late.match.picture(show.owedFrames, now);
  renderer?.draw(shapes.map((shape) => painter.paint(shape, now)), camera);
  showCounts(late);
  showHashes(late, show.hashes);
  requestAnimationFrame(() => update(renderer));
}

function listen(restart) {
  element('scene').addEventListener('change', restart);
  element('restart').addEventListener('click', restart);
  addEventListener('keydown', (event) => {
    if (event.code in DIRECTIONS && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault(); // or the list of scenes would take it for the start of a name
      heldKeys.add(event.code);
    }
  });
  addEventListener('keyup', (event) => heldKeys.delete(event.code));
  addEventListener('blur', () => heldKeys.clear());
}

function createRenderer() {
  const gl = element('stage').getContext('webgl2');
  if (gl === null) {
    showProblem('This browser has no WebGL 2, so the match runs without a picture.');
    return null;
  }
  return new Renderer(gl);
}

async function main() {
  const [retick, scenes] = await Promise.all([load(), fetch('scenes.json').then((r) => r.json())]);
  element('scene').append(...Object.keys(scenes).map((name) => new Option(name)));
  listen(() => start(retick, scenes));
  start(retick, scenes);
  update(createRenderer());
}

addEventListener('error', (event) => showProblem(event.message));
main().catch((error) => showProblem(error.message));
