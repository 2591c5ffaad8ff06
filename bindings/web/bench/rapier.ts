// Plays a scene of spheres and boxes on Rapier, with its default solver and no continuous collision.

import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import type { Id, Retick, World } from 'retick';

import { type Contender, DEPTH, type Script } from './contender.ts';

const STICK_RANGE = 127;

interface Player {
  handle: RAPIER.RigidBodyHandle;

  /** Newtons for each unit of the stick. */
  push: number;
}

function copyBody(source: World, id: Id, target: RAPIER.World): RAPIER.RigidBodyHandle {
  const { geometry: { kind, radius, halfExtents: half }, friction, restitution } = source.getShape(id);
  const { position, rotation } = source.getPose(id);
  const isStatic = source.getProperties(id).type === 'static';
  if ((kind !== 'sphere' && kind !== 'box') || source.getShapeCount(id) !== 1) {
    throw new Error('each body must be one sphere or one box');
  }
  const { RigidBodyDesc, ColliderDesc, CoefficientCombineRule } = RAPIER;
  const body = target.createRigidBody((isStatic ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic())
    .setTranslation(position.x, position.y, position.z)
    .setRotation(rotation)
    .setCanSleep(source.getSettings().sleep));
  const shape =
    kind === 'sphere' ? ColliderDesc.ball(radius) : ColliderDesc.cuboid(half.x, half.y, half.z);
  shape.setMass(source.getMass(id)).setFriction(friction).setRestitution(restitution)
    .setRestitutionCombineRule(CoefficientCombineRule.Max);
  target.createCollider(shape, body);
  return body.handle;
}

export class RapierContender implements Contender {
  readonly #script: Script;
  readonly #players: Player[] = [];
  readonly #snapshots = new Map<number, Uint8Array>();
  #world: RAPIER.World;
  #frame = 0;

  constructor(retick: Retick, text: string, script: Script) {
    const scene = retick.parseScene(text);
    const source = scene.createWorld();
    const { gravity, hz } = source.getSettings();
    this.#script = script;
    this.#world = new RAPIER.World(gravity);
    this.#world.timestep = 1 / hz;
    const handles = new Map(source.bodies().map((id) => [id, copyBody(source, id, this.#world)]));
    for (const { id, player, drive } of scene.items().filter((item) => item.player >= 0)) {
      this.#players[player] = { handle: handles.get(id) as number, push: drive / STICK_RANGE };
    }
    source.destroy();
    scene.destroy();
  }

  step(script: Script = this.#script): void {
    this.#players.forEach(({ handle, push }, seat) => {
      const { x, z } = script[this.#frame][seat];
      const body = this.#world.getRigidBody(handle);
      body.resetForces(false);
      body.addForce({ x: push * x, y: 0, z: push * z }, true);
    });
    this.#world.step();
    this.#frame++;
  }

  stepAndSave(script: Script = this.#script): void {
    this.step(script);
    this.#snapshots.set(this.#frame, this.#world.takeSnapshot());
    this.#snapshots.delete(this.#frame - DEPTH - 1);
  }

  replay(script: Script): void {
    this.#frame -= DEPTH;
    this.#world.free();
    this.#world = RAPIER.World.restoreSnapshot(this.#snapshots.get(this.#frame) as Uint8Array);
    for (let i = 0; i < DEPTH; i++) {
      this.stepAndSave(script);
    }
  }

  fingerprint(): string {
    return JSON.stringify(this.#world.bodies.getAll().map((body) => body.translation()));
  }

  destroy(): void {
    this.#world.free();
  }
}
