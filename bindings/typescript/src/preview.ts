// The line to draw before a shot.
import { asChoice, asInteger, asNumber, asObject, number, readInteger, writeInteger } from './fields.js';
import { allocate } from './memory.js';
import { failure, type Result } from './result.js';
import { heap } from './wasm.js';

/** How a line's points are spaced. The default is `{ count: 64 }`. */
export type Spacing =
  /** So many points, evenly in time unless `evenIn` says otherwise. */
  | { count: number; evenIn?: 'time' | 'length' }
  /** A point every so many seconds. */
  | { interval: number }
  /** A point every so far along the curve. */
  | { distance: number }
  /** As few points as keep the lines between them within this distance of the curve. */
  | { sag: number };

export interface Line<End> {
  /** The x, y and z of each point, from the muzzle to exactly the end. */
  points: Float64Array<ArrayBuffer>;
  end: End;
}

/** In the order of the C interface's codes. */
const gaps = ['interval', 'distance', 'sag'] as const;
/** A longer line is traced twice. */
const usualPoints = 4096;
/** 24 MB, and more than any screen can show. */
const mostPoints = 1_000_000;

/** Gives the room that the line is first tried with. */
function writeSpacing(line: number, spacing: Spacing): number {
  const given = asObject(spacing, 'spacing');
  const keys = Object.keys(given).filter((key) => given[key] !== undefined);
  const [key = '', ...more] = keys.filter((each) => each !== 'evenIn' || !keys.includes('count'));
  if (more.length > 0) throw new TypeError('spacing must have only one of: count, interval, distance, sag.');
  if (key === 'count') {
    const { evenIn = 'time' } = given;
    const count = asInteger(given.count, 'spacing.count');
    if (count < 2 || count > mostPoints)
      throw new RangeError(`spacing.count must be from 2 to ${mostPoints}.`);
    writeInteger(line + c.line.spacing, asChoice(evenIn, ['time', 'length'], 'spacing.evenIn'));
    number(line + c.line.gap, 0, 'spacing');
    return count;
  }
  writeInteger(line + c.line.spacing, asChoice(key, [...gaps, 'count'], "spacing's field"));
  const gap = asNumber(given[key], `spacing.${key}`);
  if (!(gap > 0)) throw new RangeError(`spacing.${key} must be more than 0.`);
  number(line + c.line.gap, gap, 'spacing');
  return usualPoints;
}

/** @internal `trace` calls the C interface with an `arcshot_line`, which `readEnd` gets too. */
export function traceLine<End>(
  spacing: Spacing = { count: 64 },
  trace: (line: number) => number,
  readEnd: (line: number) => End,
): Result<Line<End>> {
  const line = allocate(c.line.sizeof);
  let capacity = writeSpacing(line, spacing);
  for (;;) {
    const buffer = allocate(capacity * c.vec3.sizeof);
    writeInteger(line + c.line.points, buffer);
    writeInteger(line + c.line.capacity, capacity);
    const code = trace(line);
    const count = readInteger(line + c.line.count);
    if (code === 0)
      return {
        ok: true,
        points: new Float64Array(heap.buffer, buffer, 3 * count).slice(),
        end: readEnd(line),
      };
    if (count <= capacity) return failure(code);
    if (count > mostPoints) throw new RangeError(`That spacing needs over ${mostPoints} points; widen it.`);
    capacity = count;
  }
}
