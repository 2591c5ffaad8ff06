// Plays a scene of spheres and boxes on Rapier, with its default solver and no continuous collision.

import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import type { Id, Scene, World } from 'retick';

import { type Contender, DEPTH, type Player, type Script, playersOf } from './contender.ts';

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
  readonly #players: Player[]; // with Rapier's handles for bodies
  readonly #snapshots = new Map<number, Uint8Array>();
  #world: RAPIER.World;
  #frame = 0;

  constructor(scene: Scene, script: Script) {
    const source = scene.createWorld();
    const { gravity, hz } = source.getSettings();
    this.#script = script;
    this.#world = new RAPIER.World(gravity);
    this.#world.timestep = 1 / hz;
    const handles = new Map(source.bodies().map((id) => [id, copyBody(source, id, this.#world)]));
    this.#players = playersOf(scene).map(({ body, push }) => ({ body: handles.get(body) as number, push }));
    source.destroy();
  }

  step(script: Script = this.#script): void {
    this.#players.forEach(({ body: handle, push }, seat) => {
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
