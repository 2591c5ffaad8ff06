// Draws shapes with WebGL 2: instanced meshes, a sun and its shadows.

import { cylinder, flatShaded, roundedBox } from './mesh.js';
import { DEPTH_ONLY, SHADED, VERTEX } from './shaders.js';

const SHADOW_SIZE = 2048;
const BEVEL = 0.04; // metres
const DISTANCE_IN_RADII = 3.1;

function link(gl, vertexSource, fragmentSource) {
  const program = gl.createProgram();
  const sources = [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]];
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const logs = gl.getAttachedShaders(program).map((shader) => gl.getShaderInfoLog(shader));
    throw new Error(logs.join('') + gl.getProgramInfoLog(program));
  }
  return program;
}

// Binds a buffer whose records are `count` vectors of `size` floats.
function bindAttributes(gl, buffer, { first, count, size, divisor }) {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  const bytes = size * Float32Array.BYTES_PER_ELEMENT;
  for (let i = 0; i < count; i++) {
    gl.enableVertexAttribArray(first + i);
    gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, count * bytes, i * bytes);
    gl.vertexAttribDivisor(first + i, divisor);
  }
}

function createMesh(gl, { vertices, indices }, instances) {
  const layout = gl.createVertexArray();
  gl.bindVertexArray(layout);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  bindAttributes(gl, gl.createBuffer(), { first: 0, count: 2, size: 3, divisor: 0 });
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
  bindAttributes(gl, instances, { first: 2, count: 4, size: 4, divisor: 1 });
  return { layout, indexCount: indices.length };
}

// Returns the framebuffer, and leaves its texture bound.
function createShadowMap(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}

function instance({ shape, color, pattern }) {
  const bevel = shape.kind === 'box' ? Math.min(BEVEL, ...shape.halfExtents) : 0;
  const box = shape.scale ?? shape.halfExtents.map((half) => half - bevel);
  return [...shape.position, shape.radius + bevel, ...shape.rotation, ...box, pattern, ...color];
}

export class Renderer {
  #gl;
  #depthOnly;
  #shaded;
  #shadowMap;
  #instances;
  #roundedBox;
  #cylinder;
  #baked = new WeakMap(); // meshes, by their triangles

  constructor(gl) {
    this.#gl = gl;
    this.#depthOnly = link(gl, VERTEX, DEPTH_ONLY);
    this.#shaded = link(gl, VERTEX, SHADED);
    this.#shadowMap = createShadowMap(gl);

    this.#instances = gl.createBuffer();
    this.#roundedBox = createMesh(gl, roundedBox(), this.#instances);
    this.#cylinder = createMesh(gl, cylinder(), this.#instances);

    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Each item is a shape, its colour with opacity, and a pattern. */
  draw(items, camera) {
    const gl = this.#gl;
    const solid = items.filter(({ color }) => color[3] === 1);
    const clear = items.filter(({ color }) => color[3] < 1);
    this.#fitCanvas();

    this.#begin(this.#depthOnly, this.#shadowMap, [SHADOW_SIZE, SHADOW_SIZE], camera);
    this.#drawItems(solid);

    this.#begin(this.#shaded, null, [gl.drawingBufferWidth, gl.drawingBufferHeight], camera);
    this.#drawItems(solid);
    gl.depthMask(false);
    this.#drawItems(clear);
    gl.depthMask(true);
  }

  #fitCanvas() {
    const { canvas } = this.#gl;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
  }

  #begin(program, framebuffer, [width, height], { center, radius, yaw, pitch, zoom }) {
    const gl = this.#gl;
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.useProgram(program);
    gl.uniform1i(uniform('from_sun'), program === this.#depthOnly);
    gl.uniform4f(uniform('stage'), ...center, radius);
    gl.uniform4f(uniform('view'), yaw, pitch, radius * zoom * DISTANCE_IN_RADII, width / height);
  }

  #meshFor({ kind, triangles }) {
    if (triangles === null) {
      return kind === 'cylinder' ? this.#cylinder : this.#roundedBox;
    }
    if (!this.#baked.has(triangles)) {
      this.#baked.set(triangles, createMesh(this.#gl, flatShaded(triangles), this.#instances));
    }
    return this.#baked.get(triangles);
  }

  // The buffer of instances is always the one that is bound.
  #drawItems(items) {
    const gl = this.#gl;
    const batches = Map.groupBy(items, ({ shape }) => this.#meshFor(shape));
    for (const [{ layout, indexCount }, batch] of batches) {
      gl.bindVertexArray(layout);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(batch.flatMap(instance)), gl.STREAM_DRAW);
      gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 0, batch.length);
    }
  }
}
