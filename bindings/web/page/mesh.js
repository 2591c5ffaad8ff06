// The one mesh that draws every shape: a ball cut into eight parts, which the vertex shader pulls
// apart to the corners of a box.

const STEPS = 3; // from the middle of a face to its edge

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

/** Each vertex is a normal, then the corner of the box that it belongs to. */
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
  return { vertices: new Float32Array(vertices.flat()), indices: new Uint16Array(indices) };
}
