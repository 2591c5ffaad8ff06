// Vectors and quaternions are plain objects, but not literals. An engine lays out all literals with
// the same members alike, so one that held text, as a schema does, would have it box every fraction.

function Three(this: Record<string, number>, x: number, y: number, z: number): void {
  this.x = x;
  this.y = y;
  this.z = z;
}

function Four(this: Record<string, number>, x: number, y: number, z: number, w: number): void {
  Three.call(this, x, y, z);
  this.w = w;
}

Three.prototype = Four.prototype = Object.prototype;

type Maker<Axes extends string> = new (...components: number[]) => Record<Axes, number>;

export const Xyz = Three as unknown as Maker<'x' | 'y' | 'z'>;
export const Xyzw = Four as unknown as Maker<'x' | 'y' | 'z' | 'w'>;
