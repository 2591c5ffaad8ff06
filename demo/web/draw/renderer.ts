// Draws a shot with three.js and the SDL demo's own shaders, so that the two games look alike:
// shadows first, and then the opaque solids, the sky and the clear solids.
import {
  BufferGeometry,
  type Camera,
  DepthTexture,
  GLSL3,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  Mesh,
  RawShaderMaterial,
  RedFormat,
  Scene,
  type ShaderMaterialParameters,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';

import common from '../../draw/shaders/common.glsl?raw';
import shadowFragment from '../../draw/shaders/shadow.frag?raw';
import skyFragment from '../../draw/shaders/sky.frag?raw';
import skyVertex from '../../draw/shaders/sky.vert?raw';
import solidFragment from '../../draw/shaders/solid.frag?raw';
import solidVertex from '../../draw/shaders/solid.vert?raw';
import { Shot, TO_SUN } from './shot.ts';
import type { Batch } from './solids.ts';

const SHADOW_SIDE = { fine: 2048, simple: 512 };
const MOST_PIXEL_RATIO = 2; // a phone's third pixel costs more than it shows
const MIST_LEVEL = -2; // below which things fade into the sky

// OpenGL ES has a version line of its own, which three.js writes, and no default precisions.
const PRELUDE = common.replace(
  /^#version.*/,
  'precision highp float; precision highp int; precision highp sampler2DShadow;',
);

function createMesh(
  geometry: BufferGeometry,
  vertex: string,
  fragment: string,
  parameters: ShaderMaterialParameters,
): Mesh {
  const sources = { vertexShader: PRELUDE + vertex, fragmentShader: PRELUDE + fragment };
  const material = new RawShaderMaterial({ glslVersion: GLSL3, ...sources, ...parameters });
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
}

function createShadowMap(side: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(side, side);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
  return new WebGLRenderTarget(side, side, { depthTexture, format: RedFormat });
}

function toClip(camera: Camera, result: Matrix4): void {
  result.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
}

export class Renderer {
  readonly shot = new Shot();
  readonly #gl: WebGLRenderer;
  readonly #shadowMap: WebGLRenderTarget;
  readonly #casters = new Scene();
  readonly #scene = new Scene();
  readonly #uniforms = {
    to_clip: { value: new Matrix4() },
    from_clip: { value: new Matrix4() },
    to_shadow: { value: new Matrix4() },
    to_sun: { value: TO_SUN },
    eye: { value: this.shot.camera.position },
    shadow_texel: { value: 0 },
    mist_level: { value: MIST_LEVEL },
  };

  /** Undefined without WebGL 2. `simple` drops anti-aliasing and fine shadows. */
  static create(canvas: HTMLCanvasElement, simple: boolean): Renderer | undefined {
    const context = canvas.getContext('webgl2', { antialias: !simple, alpha: false });
    return context ? new Renderer(new WebGLRenderer({ canvas, context }), simple) : undefined;
  }

  private constructor(gl: WebGLRenderer, simple: boolean) {
    this.#gl = gl;
    this.#gl.sortObjects = false;
    this.#shadowMap = createShadowMap(simple ? SHADOW_SIDE.simple : SHADOW_SIDE.fine);
    const sky = new BufferGeometry();
    sky.setDrawRange(0, 3);
    this.#casters.add(...this.shot.opaque.map((batch) => this.#createCaster(batch)));
    this.#scene.add(
      ...this.shot.opaque.map((batch) => this.#createSolids(batch, false)),
      createMesh(sky, skyVertex, skyFragment, { uniforms: this.#uniforms }),
      ...this.shot.clear.map((batch) => this.#createSolids(batch, true)),
    );
    this.#fit(simple);
    addEventListener('resize', () => this.#fit(simple));
  }

  draw(): void {
    const { camera, sun } = this.shot;
    const uniforms = this.#uniforms;
    toClip(camera, uniforms.to_clip.value);
    toClip(sun, uniforms.to_shadow.value);
    uniforms.from_clip.value.copy(uniforms.to_clip.value).invert();
    uniforms.shadow_texel.value = (sun.right - sun.left) / this.#shadowMap.width;
    this.#gl.setRenderTarget(this.#shadowMap);
    this.#gl.render(this.#casters, sun);
    this.#gl.setRenderTarget(null);
    this.#gl.render(this.#scene, camera);
  }

  #fit(simple: boolean): void {
    const { clientWidth, clientHeight } = this.#gl.domElement;
    const ratio = simple ? 1 : Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    this.#gl.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    this.shot.camera.aspect = clientWidth / clientHeight;
  }

  #createCaster({ geometry, kind }: Batch): Mesh {
    const uniforms = { to_clip: this.#uniforms.to_shadow, mesh_kind: { value: kind } };
    return createMesh(geometry, solidVertex, shadowFragment, { uniforms, colorWrite: false });
  }

  #createSolids({ geometry, kind }: Batch, transparent: boolean): Mesh {
    const shadows = { value: this.#shadowMap.depthTexture };
    const uniforms = { ...this.#uniforms, shadows, mesh_kind: { value: kind } };
    const parameters = { uniforms, transparent, depthWrite: !transparent };
    return createMesh(geometry, solidVertex, solidFragment, parameters);
  }
}
