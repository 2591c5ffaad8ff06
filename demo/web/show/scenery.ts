// What is only there to be looked at: the rock under the deck, far islands, and warnings.
import { Vector3 } from 'three';

import { fade, mix } from '../draw/color.ts';
import type { Shot } from '../draw/shot.ts';
import { Pattern, Solid } from '../draw/solids.ts';

export const DECK_COLOR = 0xfaf3e8ff;

const ISLETS = 14;
const ROCK_LAYERS = 4;
const GOLDEN_ANGLE = 2.39996;
const UP = new Vector3(0, 1, 0);

const center = new Vector3();
const strip = new Solid();

/** Hangs below a square whose middle is at x, y, z. */
export function drawRock(shot: Shot, x: number, y: number, z: number, half: number): void {
  const height = Math.min(0.25 * half, 0.9);
  for (let layer = 0; layer < ROCK_LAYERS; layer++) {
    const depth = layer / ROCK_LAYERS;
    const width = half * (0.97 - 0.7 * depth * depth) - 0.3 * depth;
    center.set(x, y - height * (2 * layer + 1), z);
    shot.addSlab(center, width, height, mix(0xe08a7cff, 0x8f6bc0ff, depth));
  }
}

export function drawIslets(shot: Shot, seconds: number): void {
  for (let i = 0; i < ISLETS; i++) {
    const angle = GOLDEN_ANGLE * i;
    const distance = 24 + 1.3 * i;
    const half = 0.75 * (1 + (i % 3));
    const x = distance * Math.cos(angle);
    const y = -12 - ((i * 5) % 8) + 0.35 * Math.sin(0.7 * seconds + angle);
    const z = distance * Math.sin(angle) - 9;
    shot.addSlab(center.set(x, y, z), half, 0.2, DECK_COLOR);
    drawRock(shot, x, y - 0.2, z, half);
  }
}

/** Four strips that cover the outer ring of tiles, laid like a pinwheel. */
export function drawWarning(shot: Shot, deckHalf: number, tile: number, seconds: number): void {
  const middle = deckHalf - tile / 2;
  strip.size.set(middle, 0.01, tile / 2);
  strip.color = fade(0xff3040ff, 0.58 + 0.2 * Math.sin(14 * seconds));
  strip.pattern = Pattern.glow;
  for (let side = 0; side < 4; side++) {
    strip.rotation.setFromAxisAngle(UP, (side * Math.PI) / 2);
    strip.position.set(tile / 2, 0.01, middle).applyQuaternion(strip.rotation);
    shot.add(strip);
  }
}
