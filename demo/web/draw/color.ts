import { MathUtils } from 'three';

/** 0xRRGGBBAA, in sRGB. */
export type Rgba = number;

export const WHITE = 0xffffffff;
export const ACCENT = 0xffc93cff;

export function isOpaque(color: Rgba): boolean {
  return (color & 0xff) === 0xff;
}

export function fade(color: Rgba, opacity: number): Rgba {
  return ((color & 0xffffff00) | ((color & 0xff) * opacity)) >>> 0;
}

export function mix(from: Rgba, to: Rgba, share: number): Rgba {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const channel = MathUtils.lerp((from >>> shift) & 0xff, (to >>> shift) & 0xff, share);
    mixed |= Math.round(channel) << shift;
  }
  return mixed >>> 0;
}

export function toCss(color: Rgba): string {
  return `#${color.toString(16).padStart(8, '0')}`;
}
