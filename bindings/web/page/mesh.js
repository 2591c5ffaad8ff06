// The meshes that draw shapes. Each vertex is a normal, then a corner that the shape's size scales.

const STEPS = 3; // from the middle of a face to its edge
const CYLINDER_SLICES = 48;

// Places across a face, each with the side that it is on. The middle comes twice.
const half = Array.from({ length: STEPS + 1 }, (_, i) => Math.tan((i / STEPS) * (Math.PI / 4)));
const ACROSS = [...half.map((t) => [-t, -1]).reverse(), ...half.map((t) => [t, 1])];

function vertex(axis, facing, row, column) {
  const [u, uSide] = ACROSS[row];
  const [v, vSide] = ACROSS[column];
  const place = (a, b, c) => [a * facing, b, c, a * facing, b].slice(axis, axis + 3);
  const length = Math.hypot(u, v, 1);
  const normal = place(u / length, v / length, facing / length);
  return [...normal, ...place(uSide, vSide, facing)];
}

/**
 * For spheres, capsules and boxes: a ball cut into eight parts, which the vertex shader pulls apart
 * to the corners of a box.
 */
export function roundedBox() {
  const size = ACROSS.length;
  const vertices = [];
  const indices = [];
  for (let face = 0; face < 6; face++) {
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const here = vertices.push(vertex(face % 3, face < 3 ? 1 : -1, row, column)) - 1;
        if (row > 0 && column > 0) {
          indices.push(here - size - 1, here - 1, here, here - size - 1, here, here - size);
        }
      }
    }
  }
  return { vertices: new Float32Array(vertices.flat()), indices: new Uint32Array(indices) };
}

/** Three bands, each between two rings: the top, the side and the bottom. */
export function cylinder() {
  const rings = [[0, 1, 1], [1, 1, 1], [1, 1, 0], [1, -1, 0], [1, -1, -1], [0, -1, -1]];
  const size = CYLINDER_SLICES + 1;
  const vertices = [];
  const indices = [];
  rings.forEach(([radius, height, up], ring) => {
    for (let slice = 0; slice < size; slice++) {
      const angle = (2 * Math.PI * slice) / CYLINDER_SLICES;
      const [x, z] = [Math.cos(angle), Math.sin(angle)];
      const normal = up === 0 ? [x, 0, z] : [0, up, 0];
      const here = vertices.push([...normal, radius * x, height, radius * z]) - 1;
      if (ring % 2 === 1 && slice > 0) {
        indices.push(here - size - 1, here - size, here, here - size - 1, here, here - 1);
      }
    }
  });
  return { vertices: new Float32Array(vertices.flat()), indices: new Uint32Array(indices) };
}

/** For baked geometry: each triangle has vertices of its own, so that it looks as flat as it is. */
export function flatShaded(triangles) {
  const vertices = new Float32Array(2 * triangles.length);
  for (let first = 0; first < triangles.length; first += 9) {
    const [a, b, c] = [0, 3, 6].map((i) => triangles.subarray(first + i, first + i + 3));
    const area = (i, k) => (b[i] - a[i]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[i] - a[i]);
    const normal = [area(1, 2), area(2, 0), area(0, 1)];
    vertices.set([a, b, c].flatMap((corner) => [...normal, ...corner]), 2 * first);
  }
  return { vertices, indices: Uint32Array.from({ length: triangles.length / 3 }, (_, i) => i) };
}
