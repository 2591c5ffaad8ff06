import { Handle } from '../boundary/handle.ts';
import { IdItem, Listing, Recycler } from '../boundary/lists.ts';
import { FIX_ONE, type Id, type Patch, show, u32 } from '../boundary/values.ts';
import { type InstanceOptions, Instances } from '../engine/instances.ts';
import * as constants from '../generated/constants.ts';
import { Pose, ViewChange, ViewDef } from '../generated/structs.ts';

/** Bits of a change's `flags`, as retick/view.h explains them. */
export const Change = {
  appeared: constants.VIEW_APPEARED,
  vanished: constants.VIEW_VANISHED,
  replaced: constants.VIEW_REPLACED,
  corrected: constants.VIEW_CORRECTED,
  teleported: constants.VIEW_TELEPORTED,
  resimulated: constants.VIEW_RESIMULATED,
  disabled: constants.VIEW_DISABLED,
  enabled: constants.VIEW_ENABLED,
  redefined: constants.VIEW_REDEFINED,
};

/** The poses to draw: between the last two frames, and with corrections smoothed away. */
export class View extends Handle {
  readonly #world: Handle;
  readonly #instances: Instances[] = [];
  readonly #changes = new Recycler(ViewChange);
  readonly #ids = new Listing(this.module, IdItem);

  /** @internal */
  constructor(timeline: Handle, world: Handle, options: Patch<ViewDef>) {
    const m = timeline.module.begin();
    const view = m.take(4);
    const def = m.define(ViewDef, m.c.view_defaults, options, 'view');
    m.check(m.c.view_create(timeline.exclusive, def, view));
    super(m, m.word(view), 'view', m.c.view_destroy);
    this.#world = world;
  }

  /**
   * Call it for each rendered frame, after running the timeline. `fraction` is how far that frame
   * lies from the last state but one to the present. `now` is a steady clock in milliseconds.
   */
  update(fraction = 1, now: number = performance.now()): void {
    if (!Number.isFinite(fraction)) {
      throw new RangeError(`fraction must be a number from 0 to 1, not ${show(fraction)}`);
    }
    this.updateExactly(Math.round(Math.min(Math.max(fraction, 0), 1) * FIX_ONE), now);
  }

  /** @internal */
  updateExactly(fractionBits: number, now: number): void {
    const m = this.module.begin();
    m.check(m.c.view_update(this.exclusive, fractionBits, m.instant(now)));
    for (let i = 0; i < this.#instances.length; i++) {
      this.#instances[i].update();
    }
  }

  /** Poses for an instanced mesh, which each update of the view brings up to date. */
  instances(options: InstanceOptions = {}): Instances {
    const instances = new Instances(this.#world, this, options);
    this.#instances.push(instances);
    instances.afterRelease(() => this.#instances.splice(this.#instances.indexOf(instances), 1));
    return instances;
  }

  /** Where to draw a body, if it is in the view. */
  pose(id: Id, out?: Pose): Pose | undefined {
    const m = this.module.begin();
    const pose = m.take(Pose.size);
    const status = m.c.view_get_pose(this.address, m.id(id), pose);
    return m.checkUnless('unknownBody', status) ? m.get(Pose, pose, out) : undefined;
  }

  /** Where to draw a wheel of a vehicle, in the world. Its axle lies along its x. */
  wheelPose(id: Id, wheel: number, out?: Pose): Pose | undefined {
    const m = this.module.begin();
    const pose = m.take(Pose.size);
    const status = m.c.view_get_wheel_pose(this.address, m.id(id), u32(wheel, 'wheel'), pose);
    return m.checkUnless('unknownBody', status) ? m.get(Pose, pose, out) : undefined;
  }

  /** The ids of the bodies in the view, in order. */
  bodies(out?: Id[]): Id[] {
    const m = this.module.begin();
    const list = this.#ids.start();
    do {
      m.setWord(list.count, m.c.view_bodies(this.address, list.items, list.capacity));
    } while (list.outgrown());
    return list.read(out);
  }

  /** What happened between the last two updates. The array and its objects are used again. */
  get changes(): readonly ViewChange[] {
    const m = this.module.begin();
    const count = m.take(4);
    const first = m.c.view_changes(this.address, count);
    return this.#changes.read(m, first, m.word(count));
  }

  /** Changes the time over which a correction fades. */
  setSmoothing(microseconds: number): void {
    this.module.c.view_set_smoothing(this.address, u32(microseconds, 'microseconds'));
  }
}
