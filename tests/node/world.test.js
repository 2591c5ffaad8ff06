import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import {
  Draw, HOLE, Lock, box, capsule, carWheels, cylinder, fx, humanoid, load, makeId, quat, sphere, vec3,
} from 'retick';

import { addGround, repeat } from './support.js';

const retick = await load();
const DOWN = vec3(0, -1, 0);

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
}

const play = (world, frames) => repeat(frames, () => world.step());
const weightless = () => retick.createWorld({ gravity: vec3() });

describe('bodies', () => {
  test('fall by g t² / 2', () => {
    const world = retick.createWorld({ gravity: vec3(0, -8, 0), hz: 120 });
    const ball = world.createBody({ shape: sphere(0.5), position: vec3(1, 10, 2) });
    play(world, 120);
    near(world.getPosition(ball).y, 6, 0.02);
    near(world.getVelocity(ball).y, -8, 0.001);
    assert.equal(world.frame, 120);
  });

  test('take forces and impulses in SI units', () => {
    const world = weightless();
    const ball = world.createBody({ shape: sphere(1), mass: 100_000 });
    world.addImpulse(ball, vec3(-200_000, 0, 0));
    world.addForce(ball, vec3(0, 6_000_000, 0));
    world.addAngularImpulse(ball, vec3(0, 0, 40_000)); // I = 2/5 m r²
    world.step();
    near(world.getVelocity(ball).x, -2, 0.001);
    near(world.getVelocity(ball).y, 1, 0.001);
    near(world.getSpin(ball).z, 1, 0.001);
    near(world.getVelocityAt(ball, vec3.add(world.getPosition(ball), vec3(1, 0, 0))).y, 2, 0.002);
    world.addTorque(ball, vec3(0, 0, -2_400_000));
    world.step();
    near(world.getSpin(ball).z, 0, 0.001);
  });

  test('change only the members that are given', () => {
    const world = weightless();
    const rotation = quat.fromAxisAngle(vec3(0, 1, 0), 1);
    const body = world.createBody({
      shape: box(vec3(1, 2, 3), { friction: 0.25, tag: 5 }), shapes: [capsule(1, 1)], mass: 3,
      tag: 2n ** 64n - 1n, locks: Lock.x, rotation, spin: vec3(0, 1, 0),
    });
    world.setProperties(body, { linearDamping: 0.5 });
    world.setShape(body, 0, { restitution: 1 });
    world.setVelocity(body, vec3(0, 0, 2));
    world.teleport(body, vec3(5, 6, 7));
    const { mass, linearDamping, tag, locks } = world.getProperties(body);
    assert.deepEqual([mass, linearDamping, tag, locks], [3, 0.5, 2n ** 64n - 1n, Lock.x]);
    const { friction, restitution, geometry } = world.getShape(body);
    assert.deepEqual([friction, restitution, geometry.halfExtents], [0.25, 1, vec3(1, 2, 3)]);
    near(world.getSpin(body).y, 1, 0.001);
    near(quat.angle(world.getPose(body).rotation), 1, 0.001);
    assert.equal(world.addShape(body, cylinder(1, 1)), 2);
    world.removeShape(body, 1);
    assert.deepEqual([world.getShapeCount(body), world.getShape(body, 1).geometry.kind], [3, 'none']);
  });

  test('are unchanged by writing back what was read', () => {
    const world = retick.createWorld();
    const body = world.createBody({ shape: box(vec3(1, 2, 3)), spin: vec3(1, 2, 3) });
    play(world, 7);
    const hash = world.hash();
    world.setState(body, world.getState(body));
    assert.equal(world.hash(), hash);
  });

  test('have ids that are numbers, in the order that C has them', () => {
    const world = weightless();
    const ids = [63, 0, -1].map((owner) => world.createBody({ owner }));
    const own = world.createBody({ id: makeId(65535, 2 ** 37 - 1) });
    assert.deepEqual(ids, [makeId(64, 1), makeId(1, 1), 1]);
    assert.deepEqual(world.bodies(), [...ids.reverse(), own]);
    assert.equal(world.nextId(0), makeId(1, 2));
    world.destroyBody(own);
    assert.equal(world.hasBody(own), false);
  });

  test('are all listed, however many, while memory grows', () => {
    const world = weightless();
    const { byteLength } = retick.memory.buffer;
    repeat(20_000, (i) => world.createBody({ shape: sphere(0.25), position: vec3(i, 0, 0) }));
    assert.ok(retick.memory.buffer.byteLength > byteLength);
    assert.equal(world.bodies().length, 20_000);
    assert.equal(world.castRayAll({ origin: vec3(-1, 0, 0), direction: vec3(1, 0, 0), length: 500.5 })
      .length, 500);
    world.destroy();
  });

  test('that are kinematic arrive on time', () => {
    const world = weightless();
    const lift = world.createBody({ type: 'kinematic', shape: box(vec3(1, 1, 1)) });
    world.moveTo(lift, 30, vec3(0, 3, 0));
    play(world, 40);
    near(world.getPosition(lift).y, 3, 0.001);
  });
});

describe('a refusal', () => {
  const world = retick.createWorld();
  const ball = world.createBody({ shape: sphere(1) });
  const gone = retick.createWorld();
  gone.destroy();
  const cases = [
    [() => world.createBody({ shape: sphere(0.1) }), /geometry\.radius is 0\.1, .*fx\(\)/],
    [() => world.createBody({ position: vec3(0, 1 / 3, 0) }), /position\.y is 0\.333/],
    [() => world.createBody({ mass: 0.3 }), /mass is 0\.3,/],
    [() => world.addForce(ball, vec3(fx(0.1) * fx(0.1), 0, 0)), /force\.x is 0\.01/],
    [() => world.addForce(ball, vec3(NaN, 0, 0)), /force\.x must lie between/],
    [() => world.teleport(ball, vec3(65536, 0, 0)), /position\.x must lie between -32768 and/],
    [() => world.teleport(ball, { x: 1, y: 2 }), /position\.z must be a number, not undefined/],
    [() => world.teleport(ball, vec3('1', 0, 0)), /position\.x must be a number, not '1'/],
    [() => world.teleport(ball, [1, 2, 3]), /position\.x must be a number/],
    [() => world.createBody({ shape: sphere(1, { frction: 1 }) }), /no member 'frction'/],
    [() => world.createBody({ type: 'Static' }), /one of 'static', 'kinematic', 'dynamic'/],
    [() => world.createBody({ enabled: 0 }), /enabled must be true or false/],
    [() => world.wake(1.5), /id must be an id, not 1\.5/],
    [() => world.wake(99), { name: 'RetickError', status: 'unknownBody' }],
    [() => world.createBody({ shape: sphere(60) }), { status: 'badSize' }],
    [() => world.restore(new Uint8Array(99)), { status: 'foreignData' }],
    [() => gone.step(), /the world has been destroyed/],
    [() => retick.bakeHull([vec3(), vec3(1, 0, 0)]), { status: 'badGeometry' }],
    [() => retick.bakeMesh({ vertices: new Float32Array(10) }), /not a multiple of 3/],
    [() => retick.bakeMesh({ vertices: new Float32Array(9), materialIndices: [] }), /1 items/],
    [() => retick.parseScene('sphere raduis=1', { name: 'a.scene' }), /a\.scene:1: .*'radius'/],
    [() => retick.parseScene('mesh file=a.baked'), /scene:1: .*a\.baked/],
  ];
  for (const [call, expected] of cases) {
    test(`names the fault and changes nothing: ${call}`, () => {
      const hash = world.hash();
      assert.throws(call, expected);
      assert.equal(world.hash(), hash);
    });
  }

  test('meets what another instance made', async () => {
    const other = await load();
    assert.throws(() => other.createWorld().differenceFrom(world), /made by this Retick/);
  });
});

describe('geometry', () => {
  const heightAt = (world, x, z) => world.castRay({ origin: vec3(x, 9, z), direction: DOWN, length: 20 });

  test('of a hull has its volume, and goes to a file and back', () => {
    const corners = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1, 0.1, 0.1);
    const hull = retick.bakeHull(corners);
    const world = weightless();
    const body = world.createBody({ shape: hull.shape({ scale: vec3(1, 2, 3) }), mass: 0 });
    near(world.getMass(body), 1000, 0.1);
    assert.equal(hull.triangles().length, 4 * 9);
    assert.equal(world.getShape(body).geometry.baked, hull);
    assert.equal(retick.loadBaked(hull.save()).name, hull.name);
    hull.destroy();
    assert.equal(world.getShape(body).geometry.baked.kind, 'hull');
  });

  test('of a mesh has its materials', () => {
    const mesh = retick.bakeMesh({
      vertices: [vec3(0, 1, 0), vec3(0, 1, 4), vec3(4, 1, 4), vec3(4, 1, 0)],
      indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
      materials: [{ number: 3 }, { number: 4, friction: 0.125 }],
      materialIndices: [0, 1],
    });
    const world = weightless();
    world.createBody({ type: 'static', shape: mesh.shape({ friction: 0.5 }) });
    const materials = [heightAt(world, 1, 3), heightAt(world, 3, 1)]
      .map(({ shape }) => world.getMaterial(shape));
    assert.deepEqual(materials.map(({ number, friction }) => [number, friction]), [[3, 0.5], [4, 0.125]]);
  });

  test('of a height field has its slope and its holes', () => {
    const field = retick.bakeHeightField(
      { heights: [0, 1, 2, 0, 1, 2], columns: 3, spacingX: 2, materialIndices: [0, HOLE] });
    const world = weightless();
    world.createBody({ type: 'static', shape: field.shape() });
    near(heightAt(world, 1, 0.5).point.y, 0.5, 0.001);
    assert.equal(heightAt(world, 3, 0.5), undefined);
    assert.equal(field.triangles().length, 2 * 9);
  });
});

test('queries find shapes, and filters hide them', () => {
  const world = weightless();
  const ground = addGround(world);
  const ball = world.createBody({ shape: sphere(1), position: vec3(0, 3, 0) });
  const ray = { origin: vec3(0, 10, 0), direction: DOWN, length: 20 };
  near(world.castRay(ray).distance, 6, 0.001);
  assert.equal(world.castRay(ray, { ignore: ball }).shape.body, ground);
  near(world.castShape(sphere(2), ray).distance, 4, 0.01);
  assert.deepEqual(world.castShapeAll(sphere(2), ray).map((hit) => hit.shape.body), [ball, ground]);
  assert.deepEqual(world.overlap(sphere(1), { position: vec3(0, 4, 0) }).map(({ body }) => body), [ball]);
  world.blast({ center: vec3(0, 1, 0), radius: 2, speed: 10 });
  near(world.getVelocity(ball).y, 5, 0.01);
  world.setFilter(ball, 2, 2);
  assert.equal(world.castRay(ray, { mask: 1 }).shape.body, ground);
});

test('events, sensors and contacts tell of a ball that lands', () => {
  const world = retick.createWorld();
  const ground = addGround(world);
  const zone = world.createBody({ type: 'static', shape: sphere(1, { sensor: true }), tag: 9 });
  const ball = world.createBody({ shape: sphere(0.5), position: vec3(0, 5.5, 0), mass: 2 });
  const events = [];
  repeat(150, () => {
    world.step();
    events.push(...structuredClone(world.events()));
  });
  const first = (kind) => events.find((event) => event.kind === kind);
  near(first('hit').speed, 10, 0.2);
  assert.deepEqual([first('sensorEnter').a.bodyTag, first('bodySlept').a.body], [9, ball]);
  assert.deepEqual(world.visitors(zone).map(({ body }) => body), [ball]);
  const [contact] = world.contacts(ball);
  assert.equal(contact.other.body, ground);
  near(contact.force, 20, 0.2);
});

describe('joints', () => {
  function hang() {
    const world = retick.createWorld();
    const bodyA = world.createBody({ type: 'static' });
    const bodyB = world.createBody({ shape: sphere(0.25), position: vec3(0, -2, 0), mass: 3 });
    return [world, { bodyA, bodyB }];
  }

  test('bear the weight that hangs from them', () => {
    const [world, bodies] = hang();
    const rod = world.joints.create({ ...bodies, anchorA: vec3(), anchorB: vec3(0, -2, 0) });
    play(world, 20);
    near(world.joints.getState(rod).force.y, 30, 0.3);
    assert.deepEqual([world.joints.get(rod).kind, world.joints.all()], ['distance', [rod]]);
    world.joints.destroy(rod);
    assert.equal(world.joints.has(rod), false);
  });

  test('drive to a limit, which holds because it is given', () => {
    const [world, bodies] = hang();
    const hinge = world.joints.create({
      ...bodies, kind: 'hinge', anchor: vec3(), axis: vec3(0, 0, 1), limit: { lower: -1, upper: 0.5 },
    });
    world.joints.set(hinge, { motor: { speed: 2, maxForce: 500 } });
    play(world, 60);
    near(world.joints.getState(hinge).position, 0.5, 0.02);
  });

  test('that are general hold the axes that are set', () => {
    const [world, bodies] = hang();
    const joint = world.joints.create({ ...bodies, kind: 'general', anchor: vec3(0, -2, 0) });
    world.joints.setAxis(joint, 'y', { limit: { lower: -1, upper: 1 } });
    play(world, 60);
    near(world.joints.measureAxis(joint, 'y').position, -1, 0.02);
    assert.equal(world.joints.getAxis(joint, 'y').limit.enabled, true);
  });
});

test('a character walks, jumps, and stays down under a roof', () => {
  const world = retick.createWorld();
  addGround(world);
  const { characters } = world;
  const hero = characters.create({ position: vec3(0, 1, 0), settings: { acceleration: 100 } });
  characters.walk(hero, vec3(3, 0, 0));
  play(world, 30);
  near(world.getVelocity(hero).x, 3, 0.01);
  characters.walk(hero, vec3());
  characters.jump(hero, 5);
  play(world, 30);
  assert.equal(characters.getState(hero).footing, 'air');
  near(world.getPosition(hero).y, 0.9 + 1.25, 0.05);
  play(world, 60);
  assert.ok(characters.setHeight(hero, 1));
  world.createBody({ type: 'static', shape: box(vec3(20, 0.25, 20)), position: vec3(0, 1.5, 0) });
  assert.equal(characters.setHeight(hero, 1.75), false);
});

test('a vehicle gains the speed that its engine gives', () => {
  const world = retick.createWorld();
  addGround(world);
  const half = vec3(1, 0.25, 2);
  const car = world.createBody({ shape: box(half), position: vec3(0, 1, 0), mass: 1000 });
  world.vehicles.attach(car, carWheels(half), { acceleration: 4 });
  play(world, 120);
  const loads = [0, 1, 2, 3].map((wheel) => world.vehicles.getWheelState(car, wheel).load);
  near(loads.reduce((sum, each) => sum + each), 10_000, 200);
  world.vehicles.drive(car, { throttle: 1 });
  play(world, 60);
  near(world.getVelocity(car).z, 4, 0.4);
  assert.equal(world.vehicles.getControls(car).throttle, 1);
});

test('a ragdoll has its mass, falls limp, and takes a posture again', () => {
  const world = retick.createWorld();
  addGround(world);
  const { ragdolls } = world;
  const doll = ragdolls.create({ bones: humanoid(2, 90), position: vec3(0, 0.125, 0) });
  const standing = ragdolls.getPosture(doll);
  const head = () => world.getPosition(ragdolls.body(doll, 'head')).y;
  near(world.bodies().reduce((sum, body) => sum + world.getMass(body), 0), 90, 0.1);
  ragdolls.setVelocity(doll, vec3(1, 0, 1));
  play(world, 180);
  assert.ok(head() < 1);
  ragdolls.setPosture(doll, ragdolls.blend(doll, standing, undefined, 0));
  near(head(), standing[3].position.y, 0.01);
  ragdolls.drive(doll, standing, { hertz: 8 });
  assert.ok(world.joints.get(ragdolls.joint(doll, 'head')).spring.hertz > 0);
  assert.throws(() => ragdolls.drive(doll, standing.slice(1)), /must have 14 poses/);
});

test('contact rules make a conveyor, ice and a ghost', () => {
  const world = retick.createWorld();
  const { rules } = world;
  const belt = addGround(world);
  const [carried, slipping, ghost] = [0, 5, 10].map((z) =>
    world.createBody({ shape: box(vec3(0.5, 0.5, 0.5)), position: vec3(0, 0.5, z) }));
  rules.setSurface(belt, 0, { velocity: vec3(2, 0, 0), material: 1 });
  rules.setSurface(slipping, 0, { material: 2 });
  rules.setMaterialPair({ a: 1, b: 2, friction: 0, restitution: 0 });
  rules.setIgnored(ghost, belt, true);
  play(world, 60);
  near(world.getVelocity(carried).x, 2, 0.01);
  near(world.getVelocity(slipping).x, 0, 0.01);
  near(world.getVelocity(ghost).y, -10, 0.01);
  assert.deepEqual([rules.removeMaterialPair(2, 1), rules.getMaterialPair(1, 2)], [true, undefined]);
});

test('a snapshot goes on as the world that it is of', () => {
  const scene = retick.parseScene('sphere radius=1 name=ball pos=0,5,0 game.color=red');
  const [world, copy] = [scene.createWorld(), weightless()];
  const { id, properties } = scene.find('ball');
  assert.deepEqual([id, properties.get('game.color'), scene.items().length], [1, 'red', 1]);
  play(world, 10);
  copy.restore(world.save());
  [world, copy].forEach((each) => play(each, 10));
  assert.equal(copy.differenceFrom(world), undefined);
  copy.addImpulse(id, vec3(1, 0, 0));
  assert.match(copy.differenceFrom(world).message, /body 1/);
  assert.equal(scene.fill(copy), 1);
});

describe('drawing', () => {
  test('has instances that stretch unit meshes into place', () => {
    const world = weightless();
    const rotation = quat.fromAxisAngle(vec3(0, 1, 0), fx.HALF_PI);
    const shape = box(vec3(1, 2, 3), { pose: { position: vec3(0, 0, 1) } });
    const crate = world.createBody({ shape, position: vec3(5, 6, 7), rotation, tag: 3, owner: 2 });
    world.createBody({ shape: box(vec3(1, 1, 1), { sensor: true }), type: 'static' });
    world.createBody({ shape, enabled: false });
    const boxes = world.instances({ kind: 'box' });
    boxes.update();
    assert.deepEqual([boxes.count, boxes.bodies[0], boxes.tags[0], boxes.owners[0]], [1, crate, 3, 2]);
    [0, 0, -2, 0, 0, 4, 0, 0, 6, 0, 0, 0, 6, 6, 7, 1].forEach((n, i) => near(boxes.matrices[i], n, 0.001));
    assert.deepEqual([...boxes.sizes.subarray(0, 3)], [1, 2, 3]);
  });

  test('never drops an instance without a word', () => {
    const world = weightless();
    const [growing, fixed] = [world.instances(), world.instances({ capacity: 100 })];
    repeat(200, (x) => world.createBody({ position: vec3(x, 0, 0) }));
    growing.update();
    assert.deepEqual([growing.count, growing.matrices[16 * 199 + 12]], [200, 199]);
    assert.throws(() => fixed.update(), /200 instances, and capacity for 100/);
  });

  test('for debugging passes on what a drawer throws', () => {
    const world = weightless();
    world.createBody({ shape: sphere(2) });
    const radii = [];
    world.draw({ shape: (_, { radius }) => radii.push(radius) }, Draw.shapes);
    assert.deepEqual(radii, [2]);
    assert.throws(() => world.draw({ shape: () => world.destroy() }), /a callback cannot/);
  });

  test('for debugging keeps a drawer from changing the world under it', () => {
    const world = weightless();
    const ball = world.createBody({ shape: sphere(2) });
    assert.throws(() => world.draw({ shape: ({ body }) => world.destroyBody(body) }), /being drawn/);
    world.destroyBody(ball);
  });
});
