// A camera that circles a point: drag to turn it, and scroll to come closer.

const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.001;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  yaw = 0.25;
  pitch = 0.7;
  zoom = 1;
  center = [0, 0, 0];

  /** Of a ball about `center` that holds all that matters. */
  radius = 1;

  constructor(canvas) {
    canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener('pointermove', (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) {
        this.yaw -= event.movementX * RADIANS_PER_PIXEL;
        this.pitch = clamp(this.pitch + event.movementY * RADIANS_PER_PIXEL, 0.05, 1.5);
      }
    });
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.zoom = clamp(this.zoom * Math.exp(event.deltaY * ZOOM_PER_PIXEL), 0.3, 2);
    });
  }

  /** Looks at the bodies that can move, and a little around them. */
  frame(shapes) {
    const moving = shapes.filter((shape) => shape.type !== 'static');
    const spans = [0, 1, 2].map((axis) => {
      const places = moving.map((shape) => shape.position[axis]);
      return [Math.min(0, ...places), Math.max(0, ...places)];
    });
    this.center = spans.map(([low, high], axis) => low + (high - low) / (axis === 1 ? 4 : 2));
    this.radius = Math.hypot(...spans.map(([low, high]) => (high - low) / 2)) + 4;
    this.zoom = 1;
  }

  /** Turns a direction on the screen into one on the ground. */
  toGround(right, down) {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    return { x: right * cos + down * sin, z: down * cos - right * sin };
  }
}
