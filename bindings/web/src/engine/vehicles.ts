import type { Module } from '../boundary/module.ts';
import { type Id, type Patch, u32 } from '../boundary/values.ts';
import { CAR_WHEELS } from '../generated/constants.ts';
import { Vec3, VehicleControls, VehicleSettings, Wheel, WheelState } from '../generated/structs.ts';
import { calculator } from '../maths/calculator.ts';
import type { Bodies } from './bodies.ts';

/** The wheels of a car whose chassis is a centred box: front left and right, then the rear. */
export function carWheels(halfExtents: Vec3): Wheel[] {
  const m = calculator();
  const wheels = m.take(CAR_WHEELS * Wheel.size);
  m.c.car_wheels(m.put(Vec3, halfExtents, 'halfExtents'), wheels);
  return m.getAll(Wheel, wheels, CAR_WHEELS);
}

/** Bodies on sprung wheels, as in retick/vehicle.h. On the body, +z is ahead and +x is left. */
export class Vehicles {
  readonly #world: Bodies;
  readonly #module: Module;

  /** @internal */
  constructor(world: Bodies) {
    this.#world = world;
    this.#module = world.module;
  }

  /** Makes a dynamic body a vehicle, or replaces its wheels and settings. */
  attach(id: Id, wheels: readonly Patch<Wheel>[], settings: Patch<VehicleSettings> = {}): void {
    const m = this.#module.begin();
    m.check(m.c.vehicle_attach(this.#world.writable, m.id(id),
      m.define(VehicleSettings, m.c.vehicle_defaults, settings, 'settings'),
      m.putAll(Wheel, wheels, 'wheel', m.c.wheel_defaults), wheels.length));
  }

  detach(id: Id): void {
    const m = this.#module.begin();
    m.check(m.c.vehicle_detach(this.#world.writable, m.id(id)));
  }

  /** 0 unless the body is a vehicle. */
  getWheelCount(id: Id): number {
    const m = this.#module.begin();
    return m.c.vehicle_wheel_count(this.#world.address, m.id(id));
  }

  getSettings(id: Id, out?: VehicleSettings): VehicleSettings {
    const m = this.#module.begin();
    const settings = m.take(VehicleSettings.size);
    m.check(m.c.vehicle_get_settings(this.#world.address, m.id(id), settings));
    return m.get(VehicleSettings, settings, out);
  }

  getWheel(id: Id, index: number, out?: Wheel): Wheel {
    const m = this.#module.begin();
    const wheel = m.take(Wheel.size);
    m.check(m.c.vehicle_get_wheel(this.#world.address, m.id(id), u32(index, 'index'), wheel));
    return m.get(Wheel, wheel, out);
  }

  /** They stay so until the next call. A control that is not given is let go. */
  drive(id: Id, controls: Patch<VehicleControls>): void {
    const m = this.#module.begin();
    const all = m.put(VehicleControls, controls, 'controls');
    m.check(m.c.vehicle_set_controls(this.#world.writable, m.id(id), all));
  }

  getControls(id: Id, out?: VehicleControls): VehicleControls {
    const m = this.#module.begin();
    const controls = m.take(VehicleControls.size);
    m.check(m.c.vehicle_get_controls(this.#world.address, m.id(id), controls));
    return m.get(VehicleControls, controls, out);
  }

  getWheelState(id: Id, index: number, out?: WheelState): WheelState {
    const m = this.#module.begin();
    const state = m.take(WheelState.size);
    m.check(m.c.vehicle_get_wheel_state(this.#world.address, m.id(id), u32(index, 'index'), state));
    return m.get(WheelState, state, out);
  }
}
