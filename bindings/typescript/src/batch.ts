// Many aims in one call, from typed arrays and into them.
import type { Vector } from './axes.js';
import { asObject, readInteger, readNumber, vectorOrZero, writeXyz, wrongType } from './fields.js';
import { allocate } from './memory.js';
import { putRequest, type AimRequest } from './request.js';
import { anyFailure, check, type Failure, type Status } from './result.js';
import { heap, wasm } from './wasm.js';

/** The x, y and z of each vector in turn. */
export type Vectors = Float64Array | Float32Array;

/** Any vector but `to` may be one for all the aims. */
export interface BatchRequest extends Pick<AimRequest, 'arc' | 'delay' | 'targetLifetime'> {
  to: Vectors;
  from?: Vector | Vectors;
  targetVelocity?: Vector | Vectors;
  targetAcceleration?: Vector | Vectors;
  shooterVelocity?: Vector | Vectors;
}

/** The fields of `Shot`, with the x, y and z of each vector in turn. Those of an aim that has failed are NaN. */
export interface Batch {
  /** 1 for each aim that has a shot, and else 0. */
  ok: Uint8Array<ArrayBuffer>;
  time: Float64Array<ArrayBuffer>;
  direction: Float64Array<ArrayBuffer>;
  velocity: Float64Array<ArrayBuffer>;
  impactVelocity: Float64Array<ArrayBuffer>;
  aimPoint: Float64Array<ArrayBuffer>;
  /** By index. A bad number in one request fails only that one. */
  failures: Map<number, Failure<Status | 'invalid_input'>>;
}

const inputs = [
  ['from', c.request.from],
  ['to', c.request.to],
  ['targetVelocity', c.request.target_velocity],
  ['targetAcceleration', c.request.target_acceleration],
  ['shooterVelocity', c.request.shooter_velocity],
] as const;

/** Requests and answers of 20 kB each, which stay in the processor's cache. */
const atOnce = 128;

function isVectors(value: unknown): value is Vectors {
  return value instanceof Float64Array || value instanceof Float32Array;
}

/** The vectors that differ between the aims, and a request that holds the rest. */
function split(request: BatchRequest): {
  columns: { offset: number; vectors: Vectors }[];
  shared: object;
  count: number;
} {
  const shared = { ...asObject(request, 'request') };
  if (!isVectors(shared.to)) throw wrongType('request.to', 'a Float64Array or a Float32Array', shared.to);
  const count = Math.floor(shared.to.length / 3);
  const columns = [];
  for (const [key, offset] of inputs) {
    const vectors = shared[key];
    if (!isVectors(vectors)) continue;
    if (vectors.length !== 3 * count)
      throw new RangeError(`request.${key} must have three numbers for each aim.`);
    columns.push({ offset, vectors });
    shared[key] = undefined;
  }
  return { columns, shared, count };
}

function emptyBatch(count: number): Batch {
  const vectors = (): Float64Array<ArrayBuffer> => new Float64Array(3 * count);
  return {
    ok: new Uint8Array(count),
    time: new Float64Array(count),
    direction: vectors(),
    velocity: vectors(),
    impactVelocity: vectors(),
    aimPoint: vectors(),
    failures: new Map(),
  };
}

function copyVector(from: number, to: Float64Array, index: number): void {
  to[3 * index] = readNumber(from + c.vec3.x);
  to[3 * index + 1] = readNumber(from + c.vec3.y);
  to[3 * index + 2] = readNumber(from + c.vec3.z);
}

function readAnswer(at: number, batch: Batch, index: number): void {
  const [code, shot] = [readInteger(at + c.answer.status), at + c.answer.shot];
  if (code === 0) {
    batch.ok[index] = 1;
  } else {
    batch.failures.set(index, anyFailure(code, readInteger(at + c.answer.message)));
    for (let field = shot; field < shot + c.solution.sizeof; field += 8) heap.setFloat64(field, NaN, true);
  }
  batch.time[index] = readNumber(shot + c.solution.time);
  copyVector(shot + c.solution.direction, batch.direction, index);
  copyVector(shot + c.solution.velocity, batch.velocity, index);
  copyVector(shot + c.solution.impact_velocity, batch.impactVelocity, index);
  copyVector(shot + c.solution.aim_point, batch.aimPoint, index);
}

/** @internal */
export function aimBatch(solver: number, request: BatchRequest): Batch {
  const { columns, shared, count } = split(request);
  const pattern = putRequest(shared, vectorOrZero);
  const [requests, answers] = [allocate(atOnce * c.request.sizeof), allocate(atOnce * c.answer.sizeof)];
  const bytes = new Uint8Array(heap.buffer);
  for (let index = 0; index < Math.min(count, atOnce); index++)
    bytes.copyWithin(requests + index * c.request.sizeof, pattern, pattern + c.request.sizeof);

  const batch = emptyBatch(count);
  for (let first = 0; first < count; first += atOnce) {
    const size = Math.min(atOnce, count - first);
    for (const { offset, vectors } of columns)
      for (let index = 0, x = 3 * first; index < size; index++, x += 3)
        writeXyz(
          requests + index * c.request.sizeof + offset,
          vectors[x] ?? NaN,
          vectors[x + 1] ?? NaN,
          vectors[x + 2] ?? NaN,
        );
    check(wasm.arcshot_aim_batch(solver, requests, size, answers));
    for (let index = 0; index < size; index++)
      readAnswer(answers + index * c.answer.sizeof, batch, first + index);
  }
  return batch;
}
