// Chooses how each shape looks. What a correction simulated again glows for a moment.

import { PATTERNS } from './shaders.js';

const rgba = (hex, opacity = 1) =>
  [hex >> 16, hex >> 8, hex].map((c) => (c & 255) / 255).concat(opacity);

const PLAYERS = [0xff4757, 0x2e9bff, 0xffc21f, 0x1fcf7c].map((hex) => rgba(hex));
const CRATES = [0xe9a15c, 0xdd8f4f, 0xf2b877].map((hex) => rgba(hex));
const GROUND = rgba(0xfaf1e6);
const MOVER = rgba(0x4cc6cf);
const GLASS = rgba(0xdfe6ff, 0.1);
const SENSOR = rgba(0x4be39b, 0.2);
const GLOW = rgba(0xc64bff);
const GLOW_MS = 250;

// A wall would hide the game.
function isWall({ type, halfExtents: [x, y, z] }) {
  return type === 'static' && y > Math.min(x, z) && Math.max(x, z) > 5;
}

function lookOf(shape) {
  if (shape.sensor || isWall(shape)) {
    return { color: shape.sensor ? SENSOR : GLASS, pattern: PATTERNS.plain };
  }
  if (shape.type === 'static') {
    return { color: GROUND, pattern: PATTERNS.tiles };
  }
  const pattern = ['sphere', 'cylinder'].includes(shape.kind) ? PATTERNS.band : PATTERNS.plain;
  if (shape.player !== null) {
    return { color: PLAYERS[shape.player % PLAYERS.length], pattern };
  }
  const crate = CRATES[shape.body % BigInt(CRATES.length)];
  return { color: shape.type === 'kinematic' ? MOVER : crate, pattern };
}

export class Painter {
  #resimulatedAt = new Map();

  /** The item for the renderer. Players keep their colours. */
  paint(shape, now) {
    if (shape.resimulated && shape.type === 'dynamic' && shape.player === null) {
      this.#resimulatedAt.set(shape.body, now);
    }
    const age = now - (this.#resimulatedAt.get(shape.body) ?? -Infinity);
    const glow = Math.max(0, 1 - age / GLOW_MS);
    const { color, pattern } = lookOf(shape);
    return { shape, pattern, color: color.map((c, i) => (i < 3 ? c + (GLOW[i] - c) * glow : c)) };
  }
}
