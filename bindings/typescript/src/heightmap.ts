// Terrain as a world.
import { readAxes, writeAxes, type Axes, type Point, type Vector } from './axes.js';
import {
  asNumber,
  choice,
  flag,
  flagged,
  integer,
  number,
  putVector,
  readNumber,
  readVector,
  struct,
  written,
  wrongType,
} from './fields.js';
import { createHandle, sweep } from './handles.js';
import { allocate, allocateDefault, call } from './memory.js';
import { failure, type Result } from './result.js';
import { heap, wasm } from './wasm.js';

/** Where a heightmap's samples are. Each row runs from west to east. */
export interface HeightmapLayout {
  /** Samples in a row; at least 2. */
  columns: number;
  rows: number;
  /** Between neighbouring samples. Default: 1. */
  cellSize?: number;
  /** Between rows, if that is not `cellSize`. */
  rowSpacing?: number;
  /** The east coordinate of the first column's samples. */
  west?: number;
  /** The north coordinate of the southernmost samples. */
  south?: number;
  /** height = sample × scale + offset */
  scale?: number;
  offset?: number;
  /** The sample that marks a hole. NaN always does. */
  noData?: number;
  /** As in images. */
  northRowFirst?: boolean;
  /** How each cell is split into two triangles. The first is the default. */
  diagonal?: 'north_west_to_south_east' | 'south_west_to_north_east';
  /** Samples from one row's start to the next, if that is not `columns`. */
  rowStride?: number;
  /** The environment's. A solver with another up refuses the map. */
  axes?: Axes;
}

const writeLayout = struct<HeightmapLayout>({
  columns: [c.layout.columns, integer, 'required'],
  rows: [c.layout.rows, integer, 'required'],
  cellSize: [c.layout.cell_size, number],
  rowSpacing: [c.layout.row_spacing, number],
  west: [c.layout.west, number],
  south: [c.layout.south, number],
  scale: [c.layout.scale, number],
  offset: [c.layout.offset, number],
  // Rounded as the samples are, so that it still matches them.
  noData: flagged(
    c.layout.no_data,
    (at, value, name) => number(at, Math.fround(asNumber(value, name)), name),
    c.layout.has_no_data,
  ),
  northRowFirst: [c.layout.north_row_first, flag],
  diagonal: [c.layout.splits_from_south_west, choice('north_west_to_south_east', 'south_west_to_north_east')],
  rowStride: [c.layout.row_stride, integer],
  axes: [c.layout.axes, writeAxes],
});

/** A copy of any array of numbers, typed or not. */
function putSamples(samples: ArrayLike<number>): { at: number; count: number } {
  const isTyped = ArrayBuffer.isView(samples) && 'length' in samples;
  if (!isTyped && !Array.isArray(samples)) throw wrongType('samples', 'an array of numbers', samples);
  const numbers = isTyped ? samples : Array.from(samples, (sample) => asNumber(sample, 'Each sample'));
  const count = numbers.length;
  const at = allocate(count * Float32Array.BYTES_PER_ELEMENT);
  new Float32Array(heap.buffer, at, count).set(numbers);
  return { at, count };
}

export interface Ground {
  position: Point;
  /** Upward, and of unit length. */
  normal: Point;
  /** A coordinate along the up axis. */
  height: number;
}

function release(id: number): void {
  wasm.arcshot_heightmap_destroy(id);
  sweep(); // The handles of worlds keep the samples too.
}

const unreachable = new FinalizationRegistry(release);

/** A world that is solid below its triangles, and empty off the map and in its holes. */
export class Heightmap {
  /** Those of its layout. */
  readonly axes: Axes;
  #id: number;

  /** It copies the samples, as 32-bit floats. */
  constructor(samples: ArrayLike<number>, layout: HeightmapLayout) {
    [this.#id, this.axes] = call(() => {
      const place = written(
        allocateDefault(c.layout.sizeof, wasm.arcshot_default_layout),
        writeLayout,
        layout,
        'layout',
      );
      const { at, count } = putSamples(samples);
      const id = createHandle((map) => wasm.arcshot_heightmap_create(at, count, place, map));
      return [id, readAxes(place + c.layout.axes)] as const;
    });
    unreachable.register(this, this.#id, this);
  }

  /** The ground straight below or above a point. It is `out_of_range` off the map and in a hole. */
  ground(point: Vector): Result<Ground> {
    return call(() => {
      const at = allocate(c.ground.sizeof);
      const place = putVector(point, 'point');
      const code = wasm.arcshot_heightmap_ground(this.id, place, at);
      if (code !== 0) return failure(code);
      return {
        ok: true,
        position: readVector(at + c.ground.position),
        normal: readVector(at + c.ground.normal),
        height: readNumber(at + c.ground.height),
      };
    });
  }

  /**
   * Frees the samples now. The garbage collector does so too, but only between tasks, so call this if one loop
   * makes gigabytes of maps. After it, a call with this map or with a world that has it throws.
   */
  dispose(): void {
    if (unreachable.unregister(this)) release(this.#id);
    this.#id = 0;
  }

  /** @internal */
  get id(): number {
    this.checkLive();
    return this.#id;
  }

  /** @internal */
  checkLive(): void {
    if (this.#id === 0) throw new TypeError('The heightmap has been disposed of.');
  }
}
