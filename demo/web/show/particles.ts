// Sparks, dust, confetti and falling tiles. They are for show: nothing rolls them back.
import { MathUtils, Quaternion, Vector3, type Vector3Like } from 'three';

import type { Rgba } from '../draw/color.ts';
import type { Shot } from '../draw/shot.ts';
import { Pattern, Solid } from '../draw/solids.ts';

const MOST_PARTICLES = 768;
const SHRINK_SECONDS = 0.3;

/** What the particles of one burst have in common. Each gets between half and all of the last three. */
export interface Burst {
  size: Vector3Like;
  pattern?: number;
  velocity?: Vector3Like;
  gravity?: number;
  drag?: number;
  /** In a direction of its own. */
  speed?: number;
  spin?: number;
  seconds: number;
}

class Particle extends Solid {
  readonly fullSize = new Vector3();
  readonly velocity = new Vector3();
  readonly axis = new Vector3();
  spin = 0;
  gravity = 0;
  drag = 0;
  life = 0;
}

const AT_REST = new Vector3();
const turn = new Quaternion();

function upTo(most = 0): number {
  return MathUtils.randFloat(most / 2, most);
}

function move(particle: Particle, seconds: number): void {
  particle.life -= seconds;
  particle.velocity.y -= particle.gravity * seconds;
  particle.velocity.multiplyScalar(Math.exp(-particle.drag * seconds));
  particle.position.addScaledVector(particle.velocity, seconds);
  particle.rotation.premultiply(turn.setFromAxisAngle(particle.axis, particle.spin * seconds));
  particle.size.copy(particle.fullSize).multiplyScalar(Math.min(particle.life / SHRINK_SECONDS, 1));
}

export class Particles {
  /** The first `count` are alive. */
  readonly #pool = Array.from({ length: MOST_PARTICLES }, () => new Particle());
  #count = 0;

  add(burst: Burst, count: number, point: Vector3Like, color: Rgba): void {
    for (let i = 0; i < count && this.#count < MOST_PARTICLES; i++) {
      const particle = this.#pool[this.#count++];
      particle.position.copy(point);
      particle.rotation.identity();
      particle.fullSize.copy(burst.size);
      particle.color = color;
      particle.pattern = burst.pattern ?? Pattern.glow;
      particle.velocity.randomDirection().multiplyScalar(upTo(burst.speed));
      particle.velocity.add(burst.velocity ?? AT_REST);
      particle.axis.randomDirection();
      particle.spin = upTo(burst.spin);
      particle.gravity = burst.gravity ?? 0;
      particle.drag = burst.drag ?? 0;
      particle.life = upTo(burst.seconds);
    }
  }

  /** Moves them on, and adds those that are left to the shot. */
  draw(shot: Shot, seconds: number): void {
    const pool = this.#pool;
    for (let i = this.#count - 1; i >= 0; i--) {
      const particle = pool[i];
      move(particle, seconds);
      if (particle.life > 0) {
        shot.add(particle);
      } else {
        pool[i] = pool[--this.#count];
        pool[this.#count] = particle;
      }
    }
  }
}
