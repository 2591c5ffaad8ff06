// An online game for four: shove the other balls off the table. docs/web-starter.md explains it.
import { arrayOf, box, defineGame, keepTicking, load, sphere, vec3, WebRtcTransport } from 'retick';
import * as THREE from 'three';

const RENDEZVOUS = String(import.meta.env.VITE_RENDEZVOUS ?? 'ws://127.0.0.1:28418');
const COLORS = ['tomato', 'dodgerblue', 'gold', 'springgreen'];

// The rules, which every machine runs.

const game = defineGame({
  id: 1,
  seats: 4,
  state: { players: arrayOf({ ball: 'id', falls: 'u32' }, 4) },
  input: { x: 'i8', z: 'i8' },
  setup(world) {
    world.createBody({ type: 'static', shape: box(vec3(6, 0.5, 6)), position: vec3(0, -0.5, 0) });
  },
  tick(world, state, frame) {
    state.players.forEach((player, seat) => {
      const input = frame.input(seat);
      if (player.ball && (!input || world.getPosition(player.ball).y < -5)) {
        world.destroyBody(player.ball);
        player.ball = 0;
        player.falls = input ? player.falls + 1 : 0;
      }
      if (input) {
        const shape = sphere(0.5, { restitution: 0.75 });
        player.ball ||= world.createBody({ shape, owner: seat, position: vec3(2 * seat - 3, 2, 0) });
        world.addForce(player.ball, vec3(12 * Math.sign(input.x), 0, 12 * Math.sign(input.z)));
      }
    });
  },
});

// The match. A page with an invitation in its address joins, and any other hosts.

const keys = new Set<string>();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));
addEventListener('blur', () => keys.clear());

function readInput(input: { x: number; z: number }): void {
  input.x = Number(keys.has('ArrowRight')) - Number(keys.has('ArrowLeft'));
  input.z = Number(keys.has('ArrowDown')) - Number(keys.has('ArrowUp'));
}

const [status, invitation] = ['status', 'invitation'].map((id) => document.getElementById(id) as HTMLElement);
addEventListener('error', ({ error }) => (status.textContent = (error as Error).message));

const retick = await load();
const transport = new WebRtcTransport();
const isGuest = location.hash !== '';
await (isGuest ? transport.join(location.href) : transport.host({ rendezvous: RENDEZVOUS }));
invitation.setAttribute('href', await transport.invitation());
invitation.textContent = 'This link invites a friend.';

const host = isGuest ? undefined : retick.createHost({ game, transport, startPlayers: 1, migrate: true });
const player = { readInput, timeoutUs: 30_000_000 };
const client = host?.join(player) ?? retick.createClient({ game, transport, ...player });
client.standBy();

function update(): void {
  host?.update();
  client.update();
  const { phase, reason, taken } = client.info;
  const falls = taken.map((seat) => `${COLORS[seat]} ${client.state.players[seat].falls}`);
  status.textContent = phase === 'closed' ? retick.explain(reason) : `Falls: ${falls.join(', ')}`;
}
keepTicking(16, update);

// The picture.

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
const camera = new THREE.PerspectiveCamera(45).rotateX(-0.8).translateZ(18);
const scene = new THREE.Scene();
scene.add(new THREE.HemisphereLight('white', 'navy', 2), new THREE.DirectionalLight('white', 1));
document.body.append(renderer.domElement);

const view = client.createView();
const models = { box: new THREE.BoxGeometry(), sphere: new THREE.SphereGeometry() };
const batches = (['box', 'sphere'] as const).map((kind) => {
  const instances = view.instances({ kind, capacity: 4 });
  const mesh = new THREE.InstancedMesh(models[kind], new THREE.MeshLambertMaterial(), 4);
  mesh.instanceMatrix = new THREE.InstancedBufferAttribute(instances.matrices, 16);
  const colors = (mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(12), 3));
  mesh.frustumCulled = false;
  scene.add(mesh);
  return { instances, mesh, colors };
});

const color = new THREE.Color();
renderer.setAnimationLoop(() => {
  update();
  for (const { instances, mesh, colors } of batches) {
    instances.owners.forEach((seat, i) => mesh.setColorAt(i, color.set(COLORS[seat] ?? 'lavender')));
    mesh.count = instances.count;
    mesh.instanceMatrix.needsUpdate = colors.needsUpdate = true;
  }
  renderer.render(scene, camera);
});

function fit(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(camera.aspect / 1.1, 1);
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();
