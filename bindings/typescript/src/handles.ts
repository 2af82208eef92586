// Why solvers and worlds need no freeing. Each keeps its own definition in JavaScript, and its C handle is
// only a cache: all are destroyed now and then, and made again when next used. A FinalizationRegistry would
// free nothing during a long loop.
import { allocate, callDepth } from './memory.js';
import { check } from './result.js';
import { heap } from './wasm.js';

/** Bytes of new handles between two sweeps: some 4,000 solvers, which take about a millisecond to destroy. */
const sweepEvery = 1 << 22;
/** Bytes: roughly what a handle takes beyond its lists. */
const overhead = 1024;

/** One for each live handle. */
let destroyers: (() => void)[] = [];
let sweeps = 0;
let bytesUntilSweep = sweepEvery;

/** Destroys every cached handle; or, if a call may be using one, has that done soon. */
export function sweep(): void {
  bytesUntilSweep = 0;
  if (callDepth() > 0) return;
  for (const destroy of destroyers) destroy();
  destroyers = [];
  sweeps++;
  bytesUntilSweep = sweepEvery;
}

/** For constructors to call before all else. */
export function sweepIfDue(): void {
  if (bytesUntilSweep <= 0) sweep();
}

/** Runs one of the C interface's `create` functions, which gets the address for the handle. */
export function createHandle(create: (handle: number) => number): number {
  const handle = allocate(Uint32Array.BYTES_PER_ELEMENT);
  check(create(handle));
  return heap.getInt32(handle, true);
}

/** Apart from the class, so that the closure holds no definition. */
function destroyAtSweep(destroy: (id: number) => number, id: number): void {
  destroyers.push(() => destroy(id));
}

export class CachedHandle {
  private id = 0;
  private madeAfterSweep = -1;

  constructor(
    private readonly create: (handle: number) => number,
    private readonly destroy: (id: number) => number,
    private readonly listBytes: number,
  ) {
    this.make();
    bytesUntilSweep -= overhead + listBytes;
  }

  /** It is valid until the outermost call ends. */
  get(): number {
    if (this.madeAfterSweep !== sweeps) {
      this.make();
      bytesUntilSweep += overhead + this.listBytes; // The more there is in use, the rarer the sweeps.
    }
    return this.id;
  }

  private make(): void {
    this.id = createHandle(this.create);
    this.madeAfterSweep = sweeps;
    destroyAtSweep(this.destroy, this.id);
  }
}
