import type { Cast, Vector } from 'arcshot';
import assert from 'node:assert/strict';

export const g = 9.80665;

export const v = (x: number, y: number, z: number) => ({ x, y, z });

export function near(actual: number, expected: number, tolerance = 1e-3) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export const distance = (a: Vector, b: Vector) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

export function nearPoint(actual: Vector, expected: Vector, tolerance = 2e-3) {
  assert.ok(
    distance(actual, expected) <= tolerance,
    `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`,
  );
}

/** A result that must have succeeded. */
export function value<R extends { ok: boolean }>(result: R) {
  assert.ok(result.ok, JSON.stringify(result));
  return result as Exclude<R, { ok: false }>;
}

/** One that must have failed, with this status. */
export function refused<R extends { ok: boolean }>(result: R, status: string) {
  assert.equal((result as { status?: string }).status, status);
  return result as Extract<R, { ok: false }>;
}

/** Level ground at z = 0, as a game's cast. */
export const ground: Cast<{ fraction: number; normal: Vector; name: string }> = (from, to, radius) =>
  from.z >= radius && to.z < radius
    ? { fraction: (from.z - radius) / (from.z - to.z), normal: v(0, 0, 1), name: 'grass' }
    : null;
