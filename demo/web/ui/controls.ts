// The keyboard, any controllers and the touch screen, which all steer the one player.
import { Vector2 } from 'three';

import { type Input, STICK_RANGE } from '../party.ts';
import { element, isDialogOpen } from './dom.ts';

type Press = 'jump' | 'dash';

/** By position, so that WASD is in the same place on any layout. */
const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
  jump: ['Space'],
  dash: ['ShiftLeft', 'ShiftRight', 'KeyE'],
};

/** In the Gamepad API's standard layout. */
const BUTTONS = { left: [14], right: [15], up: [12], down: [13], jump: [0], dash: [1, 2, 5] };

const PRESSES: Press[] = ['jump', 'dash'];
const DEAD_ZONE = 0.2;
const THUMB_REACH = 44; // pixels from where it landed, for a full tilt

function directionOf(isHeld: (way: keyof typeof KEYS) => boolean, result: Vector2): Vector2 {
  const x = Number(isHeld('right')) - Number(isHeld('left'));
  return result.set(x, Number(isHeld('down')) - Number(isHeld('up')));
}

/** The style sheet shows the hints or buttons of this one. */
function useDevice(device: 'keys' | 'pad' | 'touch'): void {
  document.body.dataset.device = device;
}

export class Controls {
  readonly #keys = new Set<string>();
  readonly #thumb = new Vector2();
  readonly #stick = new Vector2();
  readonly #part = new Vector2();
  /** Since the last read, so that a press shorter than a frame still counts. */
  readonly #pressed = { jump: false, dash: false };
  readonly #heldOnPad = { jump: false, dash: false };

  constructor() {
    useDevice(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keys');
    addEventListener('keydown', (event) => this.#pressKey(event));
    addEventListener('keyup', (event) => this.#keys.delete(event.code));
    addEventListener('blur', () => this.#keys.clear());
    addEventListener('touchstart', () => useDevice('touch'));
    for (const press of PRESSES) {
      element(`#touch-${press}`).addEventListener('pointerdown', () => (this.#pressed[press] = true));
    }
    this.#followThumb();
  }

  /** Call once for each frame of the match. */
  read(input: Input): void {
    const stick = directionOf((way) => KEYS[way].some((key) => this.#keys.has(key)), this.#stick);
    this.#readPads(stick);
    stick.add(this.#thumb).clampLength(0, 1).multiplyScalar(STICK_RANGE).round();
    input.x = stick.x;
    input.z = stick.y;
    for (const press of PRESSES) {
      input[press] = this.#pressed[press];
      this.#pressed[press] = false;
    }
  }

  #pressKey(event: KeyboardEvent): void {
    const isOurs = Object.values(KEYS).some((keys) => keys.includes(event.code));
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) {
      return;
    }
    event.preventDefault();
    useDevice('keys');
    this.#keys.add(event.code);
    for (const press of PRESSES) {
      this.#pressed[press] ||= !event.repeat && KEYS[press].includes(event.code);
    }
  }

  #readPads(stick: Vector2): void {
    const pads = isSecureContext ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const isHeld = (what: keyof typeof BUTTONS) =>
      pads.some((pad) => BUTTONS[what].some((button) => pad.buttons.at(button)?.pressed));
    const tilt = directionOf(isHeld, this.#part);
    for (const [x = 0, y = 0] of pads.map((pad) => pad.axes)) {
      if (Math.hypot(x, y) > DEAD_ZONE) {
        tilt.set(tilt.x + x, tilt.y + y);
      }
    }
    for (const press of PRESSES) {
      this.#pressed[press] ||= isHeld(press) && !this.#heldOnPad[press];
      this.#heldOnPad[press] = isHeld(press);
    }
    if (tilt.lengthSq() > 0) {
      useDevice('pad');
    }
    stick.add(tilt);
  }

  /** The stick's centre is wherever the thumb lands, so that nobody has to look for it. */
  #followThumb(): void {
    const [area, base, knob] = ['#stick-area', '#stick', '#knob'].map((id) => element(id));
    const landing = new Vector2();
    const tilt = (x: number, y: number) => {
      this.#thumb.set(x, y).divideScalar(THUMB_REACH).clampLength(0, 1);
      knob.style.translate = `${this.#thumb.x * THUMB_REACH}px ${this.#thumb.y * THUMB_REACH}px`;
    };
    area.addEventListener('pointerdown', ({ pointerId, x, y }) => {
      area.setPointerCapture(pointerId);
      landing.set(x, y);
      base.style.translate = '';
      const { left, top, width } = base.getBoundingClientRect();
      base.style.translate = `${x - left - width / 2}px ${y - top - width / 2}px`;
    });
    area.addEventListener('pointermove', ({ pointerId, x, y }) => {
      if (area.hasPointerCapture(pointerId)) {
        tilt(x - landing.x, y - landing.y);
      }
    });
    area.addEventListener('lostpointercapture', () => {
      base.style.translate = '';
      tilt(0, 0);
    });
  }
}
