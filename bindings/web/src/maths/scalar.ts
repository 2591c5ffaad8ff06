import type { Module } from '../boundary/module.ts';
import { FIX_ONE, fix, readWide, show } from '../boundary/values.ts';
import { HALF_PI, PI, TWO_PI } from '../generated/constants.ts';
import type { Address } from '../generated/functions.ts';
import { calculator } from './calculator.ts';

function round(value: number): number {
  if (!Number.isFinite(value)) {
    throw new RangeError(`fx() needs a finite number, not ${show(value)}`);
  }
  // A tie goes away from zero, as in C. Adding 0 makes -0 into 0.
  return (Math.sign(value) * Math.round(Math.abs(value) * FIX_ONE)) / FIX_ONE + 0;
}

const fixMaths = {
  PI: PI / FIX_ONE,
  HALF_PI: HALF_PI / FIX_ONE,
  TWO_PI: TWO_PI / FIX_ONE,

  /** Degrees as radians, like RTK_DEGREES(). */
  degrees: (degrees: number): number => round((104348 * degrees) / (33215 * 180)),

  /** The product, rounded. It saturates at ±32,768, like fix16_smul(). */
  mul: (a: number, b: number): number => calculator().c.multiply(fix(a, 'a'), fix(b, 'b')) / FIX_ONE,

  /** The quotient, likewise, as fix16_sdiv() gives it. */
  div: (a: number, b: number): number => calculator().c.divide(fix(a, 'a'), fix(b, 'b')) / FIX_ONE,

  sqrt: (value: number): number => calculator().c.square_root(fix(value, 'value')) / FIX_ONE,

  /** from + (to - from) * t. */
  lerp: (from: number, to: number, t: number): number =>
    calculator().c.lerp(fix(from, 'from'), fix(to, 'to'), fix(t, 't')) / FIX_ONE,

  sin: (angle: number): number => calculator().c.sin(fix(angle, 'angle')) / FIX_ONE,
  cos: (angle: number): number => calculator().c.cos(fix(angle, 'angle')) / FIX_ONE,
  asin: (sine: number): number => calculator().c.asin(fix(sine, 'sine')) / FIX_ONE,
  acos: (cosine: number): number => calculator().c.acos(fix(cosine, 'cosine')) / FIX_ONE,
  atan2: (y: number, x: number): number => calculator().c.atan2(fix(y, 'y'), fix(x, 'x')) / FIX_ONE,
};

/**
 * Fixed-point numbers are the multiples of 1/65,536. `fx(0.1)` is the nearest one to 0.1, and works
 * before load(). They add, subtract and compare exactly with the usual operators.
 */
export const fx = /* @__PURE__ */ Object.assign(round, fixMaths);

type Operation = (a: Address, b: Address, result: Address) => void;

function operate(m: Module, operation: Operation, a: Address, b: Address): Address {
  const result = m.take(8);
  operation(a, b, result);
  return result;
}

/** The same for masses, forces and impulses, which may be as large as 2^37. */
export const wide = {
  mul(a: number, b: number): number {
    const m = calculator();
    return readWide(m.view, operate(m, m.c.wide_mul, m.wide(a, 'a'), m.wide(b, 'b')));
  },

  div(a: number, b: number): number {
    const m = calculator();
    return readWide(m.view, operate(m, m.c.wide_div, m.wide(a, 'a'), m.wide(b, 'b')));
  },

  sqrt(value: number): number {
    const m = calculator();
    const result = m.take(8);
    m.c.wide_sqrt(m.wide(value, 'value'), result);
    return readWide(m.view, result);
  },
};
